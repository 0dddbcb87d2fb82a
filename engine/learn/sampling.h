#pragma once

#include "engine/index/postings.h"

namespace winnow {

/// Up to `count` of the documents, each equally likely, in the order drawn. A seed gives the same draw everywhere.
std::vector<DocumentNumber> drawAtRandom(const DocumentSet& documents, size_t count, quint32 seed);

/// How many of a population are positive, at 95% confidence.
struct Interval {
    int low = 0;
    int high = 0;
};

/// The exact (hypergeometric) two-sided interval from `positives` among `drawn` documents, drawn without replacement.
Interval exactInterval(int positives, int drawn, int population);

} // namespace winnow
