#pragma once

#include "engine/terms/judged.h"
#include "engine/terms/report.h"

namespace winnow {

/// A change to a term list, and exactly what it does.
struct Suggestion {
    QString change;        ///< A term to add, or the clause that narrows one.
    QString term;          ///< The whole term, once it is applied.
    DocumentSet documents; ///< Those that the list gains, or that the term stops hitting.
};

/// Words and phrases that would find positive documents which the list misses, best first.
std::vector<Suggestion> suggestAdditions(const TermReport& report, const Judged& judged,
                                         const std::stop_token& stop = {});

/// Ways to narrow a term that shed hits coded negative and few or none coded positive: first words to exclude,
/// then words to require.
std::vector<Suggestion> suggestNarrowings(const TermRow& row, const Population& population, const Judged& judged,
                                          const std::stop_token& stop = {});

} // namespace winnow
