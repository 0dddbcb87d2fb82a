#pragma once

#include "engine/index/families.h"
#include "engine/search/search.h"
#include "engine/store/term_lists.h"

namespace winnow {

/// What a term list is run against.
struct Population {
    std::shared_ptr<const Index> index;
    std::shared_ptr<const Families> families;
    QList<SearchField> fields;
    DocumentSet documents;

    /// Throws QueryError.
    Query parse(const QString& text) const;
    /// Each query's hits among `within`, in one pass.
    std::vector<Hits> hits(std::vector<Query> queries, const DocumentSet& within, const std::stop_token& stop) const;
};

struct TermRow {
    Term term;
    std::shared_ptr<const Query> query; ///< Null if the term is faulty.
    Hits hits;

    bool hasFailed() const { return !hits.error.isEmpty(); }
    /// Whether it counts toward the totals and other terms' unique hits.
    bool isCounted() const { return term.enabled && !hasFailed(); }
};

/// What each term of a list hits. A term that is switched off has its own counts but is in no total.
struct TermReport {
    Population population;
    std::vector<TermRow> rows;
    DocumentSet anyHit;
    DocumentSet hitTwice; ///< By two terms or more.
    qint64 occurrences = 0;

    DocumentSet noHit() const { return population.documents & ~anyHit; }
    /// The documents that no other term hits.
    DocumentSet uniqueTo(const TermRow& row) const
    {
        return row.hits.documents & ~(row.isCounted() ? hitTwice : anyHit);
    }
    /// The documents and the rest of their families, even where those lie outside the population.
    DocumentSet withFamilies(const DocumentSet& documents) const { return population.families->completed(documents); }
};

/// Runs the terms. A faulty one gets its own error. Counts in `earlier` are used again wherever they still hold, so
/// that one edit costs one term's work.
TermReport runTerms(const QList<Term>& terms, Population population, const TermReport* earlier = nullptr,
                    const std::stop_token& stop = {});

} // namespace winnow
