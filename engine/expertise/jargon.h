#pragma once

#include <string>
#include <vector>

namespace winnow {

/// Emails say "subpoena" and "plaintiff" where bios say "litigation". For such a term of art, in any ending, this gives
/// the words by which firms name its field of law; for any other word, none.
const std::vector<std::string>& fieldWordsOf(const std::string& word);

} // namespace winnow
