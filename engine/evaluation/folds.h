#pragma once

#include "engine/index/token.h"

namespace winnow {

inline constexpr int foldCount = 5;

/// A coded document, and what may tie it to others.
struct FoldMember {
    Tokens tokens;
    bool positive = false;
    DocumentNumber family = 0;
    QString subject;    ///< Of the top of its family, like the next.
    QString messageIds; ///< Its own and those that it answers.
};

/// Each document's fold, from 0. A family, a thread (by reply headers, or by the subject without "Re:" and "Fw:") and
/// a set of near-duplicates each stay within one fold. Positives, and then documents, are spread as evenly as that
/// allows. A seed gives the same folds everywhere.
std::vector<int> foldsOf(std::span<const FoldMember> documents, quint32 seed = 0);

} // namespace winnow
