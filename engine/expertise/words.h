#pragma once

#include <string>

namespace winnow {

/// Whether a word from the tokenizer is only grammar, a single letter or a number. No model sees these.
bool isStopWord(const std::string& word);

/// Whether a stem belongs to office life, small talk or the way that any lawyer's bio is written. A small firm's
/// text is too short to show that such a word is common, so one chance use would tie it to a practice.
bool isEverydayStem(const std::string& stem);

} // namespace winnow
