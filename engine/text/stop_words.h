#pragma once

#include <string>

namespace winnow {

/// Whether a word from the tokenizer is only grammar, a single letter or a number. Such words are still searchable.
bool isStopWord(const std::string& word);

} // namespace winnow
