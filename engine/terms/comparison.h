#pragma once

#include "engine/terms/report.h"

namespace winnow {

/// What changes between two versions of a list.
struct Comparison {
    DocumentSet gained;
    DocumentSet lost;
    QStringList added; ///< Terms that only the later version counts; a reworded term is in both lists.
    QStringList removed;
    QStringList failed; ///< Terms of either version that could not be run, and so hit nothing here.
};

Comparison compare(const TermReport& earlier, const TermReport& later);

} // namespace winnow
