#pragma once

#include "engine/learn/sampling.h"
#include "engine/store/coding.h"
#include "engine/store/samples.h"

namespace winnow {

/// The documents that are coded each way in one field. A blank is in neither.
struct Judged {
    DocumentSet positive;
    DocumentSet negative;
    QString word; ///< What a positive document is: "responsive", "privileged".

    Judged(const Coding& coding, const CodingField& field, int size);

    DocumentSet coded() const { return positive | negative; }
};

/// What a random sample shows so far about its population.
struct Estimate {
    int drawn = 0;
    int coded = 0;
    int positive = 0;
    int population = 0;
    /// Documents not yet coded count against it at both ends, so it holds however they are coded.
    Interval interval;

    Estimate(const Sample& sample, const Judged& judged);

    bool isComplete() const { return coded == drawn; }
    /// "42% (33% to 52%)"; until every document is coded, "no estimate yet".
    QString summary() const;
};

/// "Sample 3, 100 of 1,204 documents, 60 coded so far: no estimate yet"
QString describe(const Sample& sample, const Estimate& estimate);

} // namespace winnow
