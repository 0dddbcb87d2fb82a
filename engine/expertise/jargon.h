#pragma once

#include <string>
#include <vector>

namespace winnow {

/// Emails say "subpoena" and "plaintiff" where bios say "litigation". For the stem of such a term of art, this gives
/// the words by which firms name its field of law; for any other stem, none.
const std::vector<std::string>& fieldWordsOf(const std::string& stem);

} // namespace winnow
