#pragma once

#include "engine/index/token.h"
#include "engine/store/database.h"

#include <QHash>

namespace winnow {

/// A passage that a reviewer has marked as privileged.
struct Redaction {
    int id = 0; ///< Later ones have higher ids.
    DocumentNumber document = 0;
    TextRange range;
    QByteArray digest; ///< Of the whole field as it was then.
    QString reviewer;
    QDateTime time;

    /// Whether the field has changed since, as a retry can make it, so that the range may cover other words.
    bool isStale(const Document& marked) const;
};

using Redactions = QHash<DocumentNumber, QList<Redaction>>;

/// Those that have not been removed, of one document or of all, oldest first.
Redactions standingRedactions(const Database& work, std::optional<DocumentNumber> document = {});

/// Marks passages, each widened to whole words. Throws InputError, and marks none, if they hold no text.
void storeRedactions(Database& work, const Document& document, const QList<TextRange>& passages,
                     const QString& reviewer);
void removeRedactions(Database& work, const QList<Redaction>& redactions, const QString& reviewer);

/// The runs of a document's words that would give a redaction away wherever they stood: the passage and each of its
/// sentences, without any "Re:" or quoted header. Positions are those of the token stream.
std::vector<Span> tellingSpans(const Document& document, const QList<Redaction>& redactions);

/// All that must be blacked out: the passages, and their repetitions elsewhere in the document. Stale ones are passed
/// over. In order, and apart from one another.
std::vector<TextRange> blackoutsOf(const Document& document, const QList<Redaction>& redactions);

/// The same characters as ranges that are in order and apart; those with only white space between them are joined.
std::vector<TextRange> joinedRanges(const Document& document, std::vector<TextRange> ranges);

/// Where a subject starts, after any "Re:" and "Fw:".
qsizetype startOfTopic(const QString& subject);

} // namespace winnow
