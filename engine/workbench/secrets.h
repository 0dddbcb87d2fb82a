#pragma once

#include "engine/deliver/phrase_set.h"
#include "engine/workbench/holds.h"

#include <QSet>

namespace winnow {

class DocumentGroups;
struct StockWording;

/// The words that are kept back and that a search for long shared passages would miss: redacted passages, and the
/// subjects, file names and very short texts of withheld documents. Words that could be chance count only in their own
/// thread and its attachments.
class SecretWords {
public:
    enum class Kind : std::uint8_t { Redacted, Subject, FileName, Text };

    struct Sighting {
        Span span;
        DocumentNumber source = 0;
        Kind kind = Kind::Redacted;
        Fingerprint sources = 0; ///< Stands for all that have these words.
    };

    /// The state and the boilerplate must outlive it.
    SecretWords(const DeliveryState& state, const Boilerplate& boilerplate, const std::stop_token& stop);

    /// Those of which every word counts as privileged: the withheld, and the partly privileged whose passages are not
    /// marked or are stale.
    const DocumentSet& whollyKept() const { return m_whollyKept; }

    const Boilerplate& boilerplate() const { return m_boilerplate; }

    /// Of other documents' words.
    std::vector<Sighting> in(DocumentNumber document) const;
    /// Likewise among the words of its native, in which a paragraph is the value of a header or a property, and a
    /// sentence is a name in a path. A title that could be chance in running text counts there if it is a whole one.
    std::vector<Sighting> inNative(DocumentNumber document, Tokens values) const;

private:
    void addRedacted(const Document& document, const QList<Redaction>& redactions);
    void addWithheld(const Document& document, const Collection& collection);
    bool hasBorrowedSubject(const Document& reply, const Collection& collection) const;
    void add(DocumentNumber document, Span span, Kind kind, Fingerprint scope);
    void addTitle(DocumentNumber document, Span span, Kind kind);
    void find(DocumentNumber document, Tokens tokens, Span within, Fingerprint scope,
              std::vector<Sighting>& found) const;
    bool hasRareWord(DocumentNumber document, Span span) const;
    bool isOwnFileName(DocumentNumber document, DocumentNumber source) const;
    Fingerprint threadOf(DocumentNumber document) const;

    const DeliveryState& m_state;
    const Snapshot& m_snapshot;
    const Boilerplate& m_boilerplate;
    const DocumentGroups& m_threads;
    DocumentSet m_whollyKept;
    PhraseSet m_phrases{24};
    QSet<Fingerprint> m_scopes;
    std::vector<std::pair<DocumentNumber, Kind>> m_owners;
};

/// Part of repeatHolds(): the natives that have privileged words in places that no reviewer is shown.
QList<ProductionHold> nativeHolds(const DeliveryState& state, std::span<const PlannedItem> plan,
                                  const SecretWords& secrets, const StockWording& stock, const std::stop_token& stop);

} // namespace winnow
