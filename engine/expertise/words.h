#pragma once

#include <string>

namespace winnow {

/// Whether a stem belongs to office life, small talk or the way that any lawyer's bio is written. A small firm's
/// text is too short to show that such a word is common, so one chance use would tie it to a practice.
bool isEverydayStem(const std::string& stem);

} // namespace winnow
