#pragma once

#include <string>
#include <string_view>

namespace winnow {

/// The English (Porter2) stem of a word from the tokenizer.
std::string stemOf(std::string_view word);

} // namespace winnow
