#pragma once

#include "engine/store/collection.h"
#include "engine/store/item.h"

#include <QElapsedTimer>
#include <map>

namespace winnow {

/// What the items that are being stored came from.
struct ItemOrigin {
    QString path;            ///< A mailbox or archive on disk; or else the folder or file that was named for import.
    QByteArray container;    ///< The digest of that mailbox or archive.
    bool incomplete = false; ///< Whether the container could not give the item whole.
};

/// Adds to a collection during one import or retry. What has not been committed is rolled back, whole, on destruction.
/// Only one writer may exist for a collection at a time.
class CollectionWriter {
public:
    /// Assigned ids start with `idPrefix`. Nothing can be added until an import is begun or chosen.
    CollectionWriter(Collection& collection, QString idPrefix);

    /// Records the start of an import of `path`, or takes up one of the same that did not finish. Returns its number.
    int beginImport(const QString& path, const QString& custodian);
    /// Credits what follows to an earlier import.
    void chooseImport(int import) { m_import = import; }
    void setOrigin(ItemOrigin origin) { m_origin = std::move(origin); }

    /// Counts items as they are met. The reconciliation holds this count against what is stored.
    void countFound(const QString& custodian, qint64 items);

    /// Whether a file or row with this digest has been imported: from anywhere, or from this path.
    bool hasSource(const QByteArray& digest);
    bool hasSource(const QByteArray& digest, const QString& path);
    /// Whether this was imported before, from the same path. If so, notes that this import brought it too and, with
    /// `addsCustodian`, that it is also this custodian's.
    bool passOver(const Source& source, const QByteArray& digest, bool addsCustodian = false);
    /// Notes that this import also brought a load file's row that is already a document.
    void passOver(const Source& source, DocumentNumber document);

    /// Stores a top-level item and its attachments or, if the collection has an exact duplicate, only one more source
    /// of that one. Returns the top-level document.
    DocumentNumber add(const QList<Item>& family, const Source& source, const QByteArray& digest);
    /// Stores one item as an attachment of an existing document, with a source of its own or without.
    DocumentNumber attach(const Item& item, DocumentNumber parent, const Source& source, const QByteArray& digest);
    DocumentNumber attach(const Item& item, DocumentNumber parent);
    /// Notes that another custodian also held a document.
    void addSource(DocumentNumber document, const Source& source, const QByteArray& digest, int duplicates = 0);

    /// Records a mailbox or archive of the current origin, unless it is on record: then it returns false. One that
    /// is already a `document` goes on being counted as that.
    bool addContainer(const Source& source, std::optional<DocumentNumber> document = {});
    /// Keeps a copy of the origin's file, for a retry. `bytes` is not called if there is one.
    void keepContainer(const std::function<QByteArray()>& bytes);

    /// Gives a document new content and problems. Its number, id and family stay, and its original unless this has
    /// more.
    void replace(DocumentNumber document, const Item& item);

    /// What has been added so far.
    const Tally& added() const { return m_added; }
    /// Whether enough is waiting, or has waited long enough, that a commit is worth its time.
    bool isFull() const;
    void commit();
    /// Commits, and records that the import ran to its end.
    void finish();

private:
    DocumentNumber insert(const Item& item, std::optional<DocumentNumber> parent, DocumentNumber family);
    void insertRemarks(DocumentNumber document, const Item& item);
    void noteRepeat(qint64 source, const QString& custodian);
    QString freeId();

    Collection& m_collection;
    Database& m_database;
    QString m_idPrefix;
    std::optional<Transaction> m_transaction;
    BlockWriter m_blocks;
    DocumentNumber m_next;
    int m_import = 0;
    ItemOrigin m_origin;
    Tally m_added;
    std::map<std::tuple<int, QString, QString>, qint64> m_found; ///< Uncommitted, by import, custodian and origin.
    qsizetype m_uncommittedBytes = 0;
    QElapsedTimer m_sinceCommit;
    Statement m_findDigest, m_findSource, m_findEntry, m_findFingerprint, m_findId;
    Statement m_insertDocument, m_insertProperty, m_insertException, m_insertRange, m_insertSource, m_insertRepeat;
};

} // namespace winnow
