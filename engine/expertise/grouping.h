#pragma once

#include "engine/expertise/corpus.h"

/// Each way of grouping gives every practice the number of its group: that of one of the group's practices.
namespace winnow {

/// By the firm's own two levels.
std::vector<int> groupsByHierarchy(const Firm& firm);

/// As Basich and Chambers group them. A practice's important words are the tenth of its words with the highest sum,
/// over the other practices, of the log of how much likelier the word is in it. The practices whose important words
/// have the highest average cosine are joined until `groupCount` groups are left, or no two share any.
std::vector<int> groupsBySimilarity(const Corpus& corpus, const std::vector<PracticeExample>& examples, int groupCount);

} // namespace winnow
