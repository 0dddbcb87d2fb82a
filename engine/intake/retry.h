#pragma once

#include "engine/intake/import.h"

namespace winnow {

struct RetryRequest {
    std::vector<DocumentNumber> documents; ///< Empty for all that have exceptions.
    QStringList passwords;
    ReaderSetup readers;
};

struct RetryResult {
    int tried = 0;   ///< Documents that had exceptions.
    int cleared = 0; ///< Those of them that now have none.
    Tally added;
    bool cancelled = false;
    QStringList notices;
};

QString describe(const RetryResult& result);

/// Reads again the files that the documents came in: from the matter's own copy if it has one, or else from where they
/// were found. Documents keep their numbers and ids, and are never made worse. New attachments join the family; the
/// entries of a top-level container become families of their own, in the import that brought it.
RetryResult runRetry(const RetryRequest& request, Collection& collection, const QString& idPrefix,
                     const Monitor& monitor);

} // namespace winnow
