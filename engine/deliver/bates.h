#pragma once

#include "engine/store/database.h"
#include "engine/store/document.h"

#include <QHash>

namespace winnow {

/// The numbers of one document's pages. A native, a text or a slip sheet counts as one page.
struct BatesRange {
    QString prefix;
    int digits = 7;
    qint64 first = 1;
    int pages = 1;

    /// From 0. A replacement's pages beyond the range take the last number with a suffix: "ABC0000012.0002".
    QString ofPage(int page) const;
    QString begin() const { return ofPage(0); }
    QString end() const { return ofPage(pages - 1); }
    /// "ABC0000012", or "ABC0000012 - ABC0000014".
    QString text() const { return pages == 1 ? begin() : begin() + " - " + end(); }
};

using BatesNumbers = QHash<DocumentNumber, BatesRange>;

/// Every number that has been given out. A document has one range for good.
BatesNumbers storedBates(const Database& work);

/// That of the latest numbers; empty if there are none.
QString lastBatesPrefix(const Database& work);

/// The next free number under a prefix, in the spelling and width that the prefix already has. Throws InputError if
/// the prefix cannot be part of a file's name, or if it, `start` or `digits` could give a number a second meaning.
BatesRange nextBates(const BatesNumbers& given, const QString& prefix, std::optional<qint64> start = {},
                     std::optional<int> digits = {});

/// Takes `pages` numbers from `next`. Throws InputError if they do not fit in its digits.
BatesRange takeBates(BatesRange& next, int pages);

/// The first and last numbers of a family, given top first, as far as they run on without a gap. An attachment that a
/// retry found after its family was produced lies outside them. None if the top has no number.
std::optional<BatesRange> familyBates(const BatesNumbers& given, const QList<DocumentNumber>& members);

} // namespace winnow
