#pragma once

#include "engine/index/postings.h"

namespace winnow {

/// Up to `count` of the documents, each equally likely, in the order drawn. A seed gives the same draw everywhere.
std::vector<DocumentNumber> drawAtRandom(const DocumentSet& documents, size_t count, quint32 seed);

/// The chance of at most `found` positives among `drawn` documents, drawn without replacement from a population that
/// has `positives`.
double chanceOfAtMost(int found, int drawn, int positives, int population);

/// How many of a population are positive.
struct Interval {
    int low = 0;
    int high = 0;
};

/// The exact (hypergeometric) interval from `positives` among `drawn` documents. Each end is wrong with a chance of at
/// most `tail`, so the default gives 95% confidence.
Interval exactInterval(int positives, int drawn, int population, double tail = 0.025);

} // namespace winnow
