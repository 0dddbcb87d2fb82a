#include "engine/store/purge.h"

#include "engine/store/events.h"
#include "engine/store/reconciliation.h"
#include "engine/text/error.h"

#include <QThread>

namespace winnow {
namespace {

/// Each document that has sources of its own, with itself and with the attachments that came in the same file.
constexpr auto holders = R"(
    WITH RECURSIVE held (top, number) AS (
        SELECT document, document FROM sources WHERE import = ?
        UNION SELECT top, documents.number FROM held JOIN documents ON parent = held.number
        WHERE NOT EXISTS (SELECT 1 FROM sources WHERE document = documents.number)))";

/// What another import passed over, because this one had it already, becomes that import's.
void handOver(Database& database, int import)
{
    database.run(R"(
        UPDATE sources SET (import, custodian, origin) =
            (SELECT import, custodian, origin FROM repeated_sources WHERE source = id ORDER BY import LIMIT 1)
        WHERE import = ? AND id IN (SELECT source FROM repeated_sources))",
                 import);
    database.run(R"(
        UPDATE containers SET (import, custodian) =
            (SELECT import, custodian FROM repeated_containers WHERE container = id ORDER BY import LIMIT 1)
        WHERE import = ? AND id IN (SELECT container FROM repeated_containers))",
                 import);
    database.run("DELETE FROM repeated_sources WHERE import IN (?, (SELECT import FROM sources WHERE id = source))",
                 import);
    database.run(
        "DELETE FROM repeated_containers WHERE import IN (?, (SELECT import FROM containers WHERE id = container))",
        import);
}

/// Where another import only gave a file one more custodian, that custodian's copy now counts in this one's place.
void passOnCopies(Database& database, int import)
{
    database.run(R"(
        UPDATE sources SET duplicates = CASE WHEN gone.duplicates > 0 THEN gone.duplicates
            ELSE 1 + (SELECT count(*) FROM documents WHERE family = gone.document AND family <> number) END
        FROM (SELECT id, document, path, duplicates FROM sources WHERE import = ?) AS gone
        WHERE sources.duplicates = 0 AND sources.id > gone.id AND sources.id = (
            SELECT min(id) FROM sources AS heir WHERE heir.document = gone.document AND heir.path = gone.path AND heir.import <> ?))",
                 import, import);
}

/// A load file's row whose parent goes becomes the top of a family.
void adoptOrphans(Database& database)
{
    constexpr auto orphans = "SELECT number FROM documents WHERE parent IN (SELECT number FROM purged) AND number NOT "
                             "IN (SELECT number FROM purged)";
    database.run(QString("INSERT INTO exceptions (document, reason, detail) SELECT number, 'missing', 'Its parent was "
                         "purged.' FROM (%1) AS orphans")
                     .arg(orphans));
    database.run(QString(R"(
        WITH RECURSIVE moved (top, member) AS (
            SELECT number, number FROM (%1) AS orphans
            UNION ALL SELECT top, number FROM moved JOIN documents ON parent = member)
        UPDATE documents SET family = top, parent = CASE WHEN number <> top THEN parent END
        FROM moved WHERE member = number)")
                     .arg(orphans));
}

void removeRows(Database& database, int import, const std::vector<DocumentNumber>& removed)
{
    Statement bury = database.prepare(
        "INSERT INTO purged (number, id, import) SELECT number, id, ? FROM documents WHERE number = ?");
    for (const DocumentNumber document : removed)
        bury.run(import, document);
    database.run("DELETE FROM page_images WHERE document IN (SELECT document FROM additions GROUP BY document "
                 "HAVING min(import) = ? AND max(import) = ? AND max(changed_text) = 0)",
                 import, import);
    for (const char* table : {"sources", "containers", "findings", "additions"})
        database.run(QString("DELETE FROM %1 WHERE import = ?").arg(table), import);
    adoptOrphans(database);
    for (const char* table : {"properties", "exceptions", "labelled_ranges", "page_images", "additions"})
        database.run(QString("DELETE FROM %1 WHERE document IN (SELECT number FROM purged)").arg(table));
    database.run("DELETE FROM documents WHERE number IN (SELECT number FROM purged)");
    // The first copy that is left is now the document.
    database.run("UPDATE sources SET duplicates = 0 WHERE duplicates > 0 AND id IN (SELECT min(id) FROM sources GROUP "
                 "BY document)");
}

/// Moves the count of what was found along with what has changed hands, so that any shortfall stays as it was.
void moveFindings(Database& database, Reconciliation before)
{
    for (const auto& [key, account] : reconcile(database))
        if (const qint64 gained = before[key].unaccounted() - account.unaccounted(); gained != 0)
            database.run(
                "INSERT INTO findings (import, custodian, origin, found) VALUES (?, ?, ?, ?) "
                "ON CONFLICT (import, custodian, origin) DO UPDATE SET found = findings.found + excluded.found",
                key.import, key.custodian, key.source, gained);
}

/// Drops every block that holds bytes which nothing refers to, having copied the rest of it to new ones.
void repackBlocks(Database& database)
{
    constexpr std::array<std::array<const char*, 3>, 3> users{
        {{"documents", "number", "text"}, {"documents", "number", "original"}, {"containers", "id", "original"}}};
    QStringList extents;
    for (const auto& [table, key, part] : users)
        extents << QString("SELECT %1 AS kind, %3 AS holder, %4_block AS block, %4_offset AS start, %4_size AS length "
                           "FROM %2 WHERE %4_size > 0")
                       .arg(extents.size())
                       .arg(table, key, part);

    database.run("CREATE TEMPORARY TABLE extents AS " + extents.join(" UNION ALL "));
    database.run("CREATE TEMPORARY TABLE spoiled AS SELECT id FROM blocks LEFT JOIN (SELECT block, sum(length) AS used "
                 "FROM extents GROUP BY block) AS uses ON block = id WHERE size <> coalesce(used, 0)");
    {
        BlockReader reader(database);
        BlockWriter writer(database);
        Statement row = database.run("SELECT kind, holder, block, start, length FROM extents WHERE block IN (SELECT id "
                                     "FROM spoiled) ORDER BY block, start");
        while (row.next()) {
            const auto& [table, key, part] = users.at(size_t(row.number(0)));
            const Extent moved = writer.append(reader.read({row.wideNumber(2), row.wideNumber(3), row.wideNumber(4)}));
            database.run(QString("UPDATE %1 SET %3_block = ?, %3_offset = ? WHERE %2 = ?").arg(table, key, part),
                         moved.block, moved.offset, row.wideNumber(1));
        }
        writer.flush();
    }
    // The last block is only emptied, so that no id is given out again: an open collection keeps a block by its id.
    database.run("DELETE FROM blocks WHERE id IN (SELECT id FROM spoiled) AND id < (SELECT max(id) FROM blocks)");
    database.run("UPDATE blocks SET size = 0, zstd = ? WHERE id IN (SELECT id FROM spoiled)", QByteArray());
    database.run("DROP TABLE extents");
    database.run("DROP TABLE spoiled");
}

ImportRecord recordOf(const Collection& collection, int import)
{
    for (const ImportRecord& record : importRecords(collection.database())) {
        if (record.number == import && record.purged)
            throw InputError(QString("Import %1 has already been purged.").arg(import));
        if (record.number == import)
            return record;
    }
    throw InputError(QString("The matter has no import number %1.").arg(import));
}

} // namespace

QString describe(const PurgeEffect& effect)
{
    return QString("Removed %1, and kept %2 that another import also brought.")
        .arg(counted(std::ssize(effect.removed), "document"), grouped(effect.kept));
}

PurgeEffect effectOfPurge(const Collection& collection, int import)
{
    recordOf(collection, import);
    PurgeEffect effect;
    Statement row = collection.database().run(QString(holders) + R"(
        SELECT number, (SELECT count(*) FROM sources WHERE document = top
                        AND (import <> ? OR id IN (SELECT source FROM repeated_sources)))
        FROM held ORDER BY number)",
                                              import, import);
    while (row.next()) {
        if (row.number(1) > 0)
            ++effect.kept;
        else
            effect.removed.push_back(row.number(0));
    }
    return effect;
}

PurgeEffect purgeImport(Collection& collection, int import, const QString& reviewer, const QString& reason)
{
    Database& database = collection.database();
    Transaction transaction(database);
    PurgeEffect effect = effectOfPurge(collection, import);
    const QString detail =
        QString("Purged import %1, of %2. %3 Reason: %4")
            .arg(QString::number(import), recordOf(collection, import).path, describe(effect), reason);

    const Reconciliation before = reconcile(database);
    handOver(database, import);
    passOnCopies(database, import);
    removeRows(database, import, effect.removed);
    moveFindings(database, before);
    repackBlocks(database);
    database.run("UPDATE revision SET number = number + 1");
    database.run("INSERT INTO purges (import, time, reviewer, detail) VALUES (?, ?, ?, ?)", import,
                 QDateTime::currentMSecsSinceEpoch(), reviewer, detail);
    transaction.commit();
    return effect;
}

void notePurges(const Collection& collection, Database& work)
{
    Transaction transaction(work);
    Statement insert = work.prepare("INSERT INTO purged_documents (document) VALUES (?) ON CONFLICT DO NOTHING");
    for (const DocumentNumber document : collection.purged())
        insert.run(document);
    for (Statement row = collection.database().run("SELECT reviewer, detail FROM purges ORDER BY time"); row.next();)
        if (!work.run("SELECT 1 FROM events WHERE kind = 'purge' AND detail = ?", row.text(1)).single<int>())
            logEvent(work, row.text(0), "purge", row.text(1));
    transaction.commit();
}

bool hasUnfinishedPurge(const Collection& collection)
{
    return collection.database().run("SELECT 1 FROM purges WHERE finished IS NULL").single<int>().has_value();
}

void finishPurges(Collection& collection, Database& work, const std::function<void()>& eraseDerived,
                  const Monitor& monitor)
{
    if (!hasUnfinishedPurge(collection))
        return;
    if (work.server().isEmpty()) // A server does this itself.
        notePurges(collection, work);
    eraseDerived();

    // Deleted rows linger in the file's spare room and in its log until both are written afresh.
    monitor.report({"Erasing what was purged"});
    const Database database = collection.database().local(); // Each copy finishes for itself.
    database.run("VACUUM");
    while (database.run("PRAGMA wal_checkpoint(TRUNCATE)").single<int>() != 0) { // Someone is still reading the log.
        throwIfStopped(monitor.stop);
        QThread::msleep(100);
    }
    database.run("UPDATE purges SET finished = ? WHERE finished IS NULL", QDateTime::currentMSecsSinceEpoch());
}

} // namespace winnow
