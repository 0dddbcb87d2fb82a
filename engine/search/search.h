#pragma once

#include "engine/search/scan.h"

namespace winnow {

/// Exactly the documents that the matcher's first query hits. Throws InputError if it is too broad or cannot be run.
DocumentSet search(const Matcher& matcher, const std::stop_token& stop = {});

/// What one query of several hits, or why that is not known.
struct Hits {
    DocumentSet documents;
    qint64 occurrences = 0;
    QString error; ///< If set, the counts mean nothing.
};

/// The hits of each of the matcher's queries within `scope`, in one pass over the collection.
std::vector<Hits> countHits(const Matcher& matcher, const DocumentSet& scope, const std::stop_token& stop = {});

/// Each document's BM25 score for the words that the first query looks for, or for 2,000 of them at most.
std::vector<float> relevance(const Matcher& matcher);

} // namespace winnow
