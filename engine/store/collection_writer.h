#pragma once

#include "engine/store/collection.h"
#include "engine/store/item.h"

namespace winnow {

/// Adds to a collection during one import. What has not been committed is rolled back, whole, on destruction.
/// Only one writer may exist for a collection at a time.
class CollectionWriter {
public:
    /// Records the start of an import of `path`. Assigned ids start with `idPrefix`.
    CollectionWriter(Collection& collection, const QString& path, QString idPrefix);

    /// Whether a file or row with this digest has been imported: from anywhere, or from this path.
    bool hasSource(const QByteArray& digest);
    bool hasSource(const QByteArray& digest, const QString& path);

    /// Stores a top-level item and its attachments or, if the collection has an exact duplicate, only one more source
    /// of that one. Returns the top-level document.
    DocumentNumber add(const QList<Item>& family, const Source& source, const QByteArray& digest);
    /// Stores one item as an attachment of an existing document.
    DocumentNumber attach(const Item& item, DocumentNumber parent, const Source& source, const QByteArray& digest);
    /// Notes that another custodian also held a document.
    void addSource(DocumentNumber document, const Source& source, const QByteArray& digest, int duplicates = 0);
    /// Notes that a file imported before, from the same path, is also this custodian's.
    void addCustodian(const Source& source, const QByteArray& digest);

    /// What this import has added so far.
    const Tally& added() const { return m_added; }
    /// Whether enough is waiting that a commit is worth its time.
    bool isFull() const;
    void commit();
    /// Commits, and records that the import ran to its end.
    void finish();

private:
    DocumentNumber insert(const Item& item, std::optional<DocumentNumber> parent, DocumentNumber family);
    QString freeId();

    Database& m_database;
    QString m_idPrefix;
    std::optional<Transaction> m_transaction;
    BlockWriter m_blocks;
    DocumentNumber m_next;
    qint64 m_import = 0;
    Tally m_added;
    qsizetype m_uncommittedBytes = 0;
    Statement m_findDigest, m_findSource, m_findFingerprint, m_findId;
    Statement m_insertDocument, m_insertProperty, m_insertException, m_insertSource;
};

} // namespace winnow
