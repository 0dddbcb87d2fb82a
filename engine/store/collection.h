#pragma once

#include "engine/store/blocks.h"
#include "engine/store/document.h"

#include <functional>
#include <vector>

namespace winnow {

/// How every imported item is accounted for: it is a document or a duplicate, and may also have exceptions.
struct Tally {
    int documents = 0;
    int duplicates = 0;
    int exceptions = 0;
};

struct CustodianTally {
    QString name;
    int documents = 0; ///< Those they held a copy of, attachments included.
};

/// A short text that documents can be filtered or sorted by.
enum class Attribute : std::uint8_t { Id, Type, Custodian, Sender, Title, Exception };

/// Reads a matter's imported documents. Each thread opens its own.
class Collection {
public:
    using ValueVisitor = std::function<void(DocumentNumber, const QString&)>;
    enum class Text : bool { Without, With };

    explicit Collection(const QString& path, Database::Missing missing = Database::Missing::Refuse);

    /// For the parts of the collection that have files of their own, such as the reconciliation.
    Database& database() { return m_database; }
    const Database& database() const { return m_database; }

    /// How many document numbers have been given out, those of purged documents included.
    int size() const;
    /// The numbers that no longer name a document, in order.
    std::vector<DocumentNumber> purged() const;
    /// How often a retry or a purge has changed documents that were already stored.
    int revision() const;
    Tally tally() const;
    /// Tells this collection from any other. It is added to by each import, and never otherwise changes.
    QByteArray history() const;
    /// The documents that have no custodian are counted under an empty name.
    QList<CustodianTally> custodians() const;
    QList<Exception> exceptions() const;

    std::optional<DocumentNumber> find(const QString& id) const;
    /// Of a purged document there is only the id, marked "(purged)".
    Document document(DocumentNumber number, Text text = Text::With) const;
    /// Visits the documents from `first` to before `end`, in order. Purged numbers are passed over.
    void read(DocumentNumber first, DocumentNumber end, Text text, const std::function<void(Document&)>& visit) const;
    /// The bytes that were imported. Throws InputError if there are none.
    QByteArray original(const Document& document) const;
    Provenance provenance(const Document& document) const;

    /// For each of the first `size` documents, the top of its family.
    std::vector<DocumentNumber> families(int size) const;
    /// For each of the first `size` documents, its own date in milliseconds since 1970.
    std::vector<std::optional<qint64>> dates(int size) const;
    /// Visits every value of an attribute. A document can have several custodians.
    void values(Attribute attribute, const ValueVisitor& visit) const;
    QStringList propertyNames() const;
    void propertyValues(const QString& name, const ValueVisitor& visit) const;

private:
    Database m_database;
    mutable BlockReader m_blocks{m_database};
};

} // namespace winnow
