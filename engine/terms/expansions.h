#pragma once

#include "engine/terms/report.h"

namespace winnow {

/// A word that one of a term's wildcards, stems or fuzzy words stands for.
struct Expansion {
    QString word;
    std::vector<DocumentNumber> documents; ///< Where it is part of a hit, or would be if it were not excluded.
    qint64 occurrences = 0;
    bool isExcluded = false;
};

/// The words through which a term hits, commonest first, with those that it excludes. Throws QueryError.
std::vector<Expansion> expansionsOf(const QString& term, const Population& population,
                                    const std::stop_token& stop = {});

/// The term rewritten so that its wildcards leave out a word, or take it in again. The rest stays as it was typed.
/// An exclusion is written in the search language: privi* NOT W/0 privity.
QString withExclusion(const QString& term, const QString& word, bool excluded, const Population& population);

} // namespace winnow
