#include "engine/workbench/check.h"

#include "engine/store/reconciliation.h"
#include "engine/store/schema.h"
#include "engine/store/sqlite.h"
#include "engine/workbench/backups.h"
#include "engine/workbench/check_derived.h"

#include <QDir>

namespace winnow {
namespace {

const QString documentsPart = "Documents";
const QString workPart = "Work product";

/// Adds a fault if the query has rows. In `text`, %1 is how many, and %2 the first column of the first few.
void expectNone(CheckedPart& part, const Database& database, const QString& sql, const QString& text)
{
    QStringList examples;
    int count = 0;
    for (Statement row = database.run(sql); row.next(); ++count)
        if (count < 5)
            examples << row.text(0);
    if (count > 0)
        part.faults << text.arg(grouped(count), examples.join(", ") + (count > examples.size() ? ", …" : ""));
}

void checkFile(CheckedPart& part, const QString& path, const Schema& schema)
{
    formatOfFile(path, schema);
    part.faults = faultsInFile(path);
    part.summary = "Every page, index and reference of " + QFileInfo(path).fileName() + '.';
}

void checkBlocks(CheckedPart& part, const MatterFolder& folder, const Monitor& monitor)
{
    const Collection collection(folder.collection());
    const Database database = collection.database().local();
    database.run("BEGIN"); // So that a purge elsewhere takes nothing from under it.
    std::vector<Extent> blocks;
    for (Statement row = database.run("SELECT id, size FROM blocks"); row.next();)
        blocks.push_back({row.wideNumber(0), 0, row.wideNumber(1)});
    QStringList unreadable;
    BlockReader reader(database);
    for (qint64 done = 0; const Extent& block : blocks) {
        throwIfStopped(monitor.stop);
        monitor.report({"Reading every text and original", done++, std::ssize(blocks)});
        try {
            reader.read(block);
        } catch (const Error&) {
            unreadable << QString::number(block.block);
        }
    }
    const auto lost = [&](const QString& of) {
        return QString("%1_size > 0 AND (%1_block IN (%2) OR %1_offset + %1_size > "
                       "coalesce((SELECT size FROM blocks WHERE blocks.id = %1_block), 0))")
            .arg(of, unreadable.join(','));
    };
    expectNone(part, database, "SELECT id FROM documents WHERE " + lost("text") + " OR " + lost("original"),
               "Documents whose text or original cannot be read: %1 (%2).");
    expectNone(part, database, "SELECT path FROM containers WHERE " + lost("original"),
               "Mailboxes or archives that were kept for a retry and cannot be read: %1 (%2).");
    expectNone(part, database,
               "SELECT id FROM documents AS member WHERE family <> coalesce((SELECT family FROM documents WHERE number "
               "= member.parent), number)",
               "Documents that are not in their parent's family: %1 (%2).");
    part.summary = counted(std::ssize(blocks), "block") + " of text and originals, against their checksums.";
}

void checkAccounts(CheckedPart& part, const MatterFolder& folder)
{
    const Collection collection(folder.collection());
    const Database database = collection.database().local();
    database.run("BEGIN");
    const Reconciliation accounts = reconcile(database);
    if (isBalanced(accounts))
        part.summary = describe(accounts);
    else
        part.faults << describe(accounts);
    if (const int missing = collection.size() - collection.tally().documents - int(collection.purged().size()))
        part.faults << QString("Documents that are gone, though no purge removed them: %1.").arg(grouped(missing));
}

void checkLog(CheckedPart& part, const MatterFolder& folder)
{
    const QList<Backup> backups = backupsOf(folder); // First, so that the log cannot be the older of the two.
    const Work work(folder.work());
    const Database file = work.database().local();
    file.run("ATTACH ? AS collection", folder.collection());
    const QString unknown = "document NOT IN (SELECT number FROM collection.documents) AND document NOT IN (SELECT "
                            "number FROM collection.purged)";
    for (const QString table : {"decisions", "occurrence_marks", "passage_notes", "redactions", "clearances",
                                "sample_documents", "validation_documents", "bates_numbers", "log_numbers"})
        expectNone(part, file, QString("SELECT DISTINCT document FROM main.%1 WHERE %2").arg(table, unknown),
                   "Documents that " + table + " names and the collection does not have: %1 (numbers %2).");
    expectNone(part, file,
               "SELECT id FROM collection.purged WHERE number NOT IN (SELECT document FROM purged_documents) AND "
               "import IN (SELECT import FROM collection.purges WHERE finished IS NOT NULL)",
               "Purged documents whose coding still counts: %1 (%2).");
    expectNone(
        part, file, "SELECT id FROM collection.documents WHERE number IN (SELECT document FROM main.purged_documents)",
        "Purged documents that are back, since collection.db is older than the purge: %1 (%2). Purge them again.");
    expectNone(part, file,
               "SELECT sequence FROM decisions JOIN fields ON fields.name = field WHERE kind = 'single' AND choice <> "
               "'' AND (field, choice) NOT IN (SELECT field, name FROM choices)",
               "Decisions for a choice that their field does not have: %1 (entries %2).");
    expectNone(part, file,
               "SELECT later.sequence FROM decisions AS later JOIN decisions AS earlier ON earlier.uuid = "
               "coalesce(later.undoes, later.redoes) WHERE (later.document, later.field) <> (earlier.document, "
               "earlier.field)",
               "Undos that do not match what they take back: %1 (entries %2).");
    part.summary = counted(file.run("SELECT count(*) FROM decisions").single<int>().value_or(0), "decision");

    // The log only grows, so a backup is a witness to every entry that it has.
    const Backup last = backups.value(0);
    if (file.server().isEmpty() && last.reason != BackupReason::BeforeRestore && !backups.isEmpty() && last.isSound()) {
        file.run("ATTACH ? AS backup", last.path);
        expectNone(part, file,
                   QString("SELECT %1 FROM backup.decisions EXCEPT SELECT %1 FROM main.decisions")
                       .arg("sequence, uuid, action, reviewer, time, document, field, choice, origin, queue, undoes"),
                   "Decisions that the last backup has and the log has lost or changed: %1 (entries %2).");
        part.summary += ", against the collection and the last backup.";
    } else {
        part.summary += ", against the collection.";
    }
}

void checkDeliveries(CheckedPart& part, const MatterFolder& folder)
{
    const Database file = Database(folder.work(), workSchema()).local();
    file.run("ATTACH ? AS collection", folder.collection());
    expectNone(part, file,
               "SELECT number FROM productions WHERE documents <> (SELECT count(*) FROM sent_items WHERE production = "
               "number)",
               "Productions whose list of documents is not whole: %1 (%2).");
    expectNone(part, file,
               "SELECT cited_as FROM (SELECT cited_as, first_number + pages > lead(first_number) OVER (PARTITION BY "
               "prefix ORDER BY first_number) AS overlaps FROM bates_numbers) WHERE overlaps",
               "Documents whose Bates numbers overlap the next one's: %1 (%2).");
    expectNone(part, file,
               "SELECT cited_as FROM bates_numbers JOIN collection.documents ON number = document WHERE id <> cited_as",
               "Produced documents whose id now names another: %1 (%2).");
    part.summary = "The Bates numbers of " +
                   counted(file.run("SELECT count(*) FROM bates_numbers").single<int>().value_or(0), "document") + '.';
}

void checkBackups(CheckedPart& part, const MatterFolder& folder, const Monitor& monitor)
{
    const QList<Backup> backups = backupsOf(folder);
    for (const Backup& backup : backups) {
        throwIfStopped(monitor.stop);
        if (!backup.isSound() && QFile::exists(backup.path))
            part.faults << QString("%1 is damaged. Delete it.").arg(QDir::toNativeSeparators(backup.path));
    }
    part.summary = isCopyOfServer(folder) ? "A team's record is backed up on its server."
                                          : "The checksums of " + counted(backups.size(), "backup") + '.';
}

void checkPrivacy(CheckedPart& part, const MatterFolder& folder)
{
    part.isWarning = QFile::permissions(folder.path).testAnyFlags(QFile::ExeGroup | QFile::ExeOther);
    part.summary = part.isWarning ? "Others on this computer can enter the matter's folder."
                                  : "Only its owner can enter the matter's folder.";
}

} // namespace

QString CheckedPart::result() const
{
    if (!faults.isEmpty())
        return "Fault";
    if (summary.isEmpty())
        return "Not checked";
    return isWarning ? "Warning" : "Sound";
}

MatterFolder matterFolderAt(const QString& path)
{
    MatterFolder folder{QDir(path).absolutePath()};
    if (!folder.holdsMatter() && !QFile::exists(folder.collection()))
        throw InputError(QString("There is no matter in %1.").arg(QDir::toNativeSeparators(path)));
    return folder;
}

QList<CheckedPart> checkMatter(const QString& path, const Monitor& monitor)
{
    const MatterFolder folder = matterFolderAt(path);
    QList<CheckedPart> parts;
    const auto check = [&](const QString& name, bool isPossible, const std::function<void(CheckedPart&)>& verify) {
        CheckedPart part{name};
        monitor.report({"Checking: " + name.toLower()});
        try {
            if (isPossible)
                verify(part);
        } catch (const Cancelled&) {
            throw;
        } catch (const NewerFormat&) {
            throw;
        } catch (const Error& error) {
            part.faults << error.message();
        }
        parts << part;
        return isPossible && part.faults.isEmpty();
    };
    const bool collection =
        check(documentsPart, true, [&](auto& part) { checkFile(part, folder.collection(), collectionSchema()); });
    const bool work = check(workPart, true, [&](auto& part) { checkFile(part, folder.work(), workSchema()); });
    if (collection && work)
        const Matter upgraded(path); // An older format is backed up first, as on any opening.
    const bool blocks =
        check("Text and originals", collection, [&](auto& part) { checkBlocks(part, folder, monitor); });
    check("Reconciliation", collection, [&](auto& part) { checkAccounts(part, folder); });
    check("Decision log", collection && work, [&](auto& part) { checkLog(part, folder); });
    check("Productions", collection && work, [&](auto& part) { checkDeliveries(part, folder); });
    check("Index", blocks && work, [&](auto& part) { part.summary = checkDerived(folder, monitor); });
    check("Backups", true, [&](auto& part) { checkBackups(part, folder, monitor); });
    check("Privacy", true, [&](auto& part) { checkPrivacy(part, folder); });
    return parts;
}

bool isSound(const QList<CheckedPart>& parts)
{
    return std::ranges::all_of(parts, &QStringList::isEmpty, &CheckedPart::faults);
}

QString describe(const QList<CheckedPart>& parts)
{
    const auto isAtFault = [&](const QStringList& names) {
        return std::ranges::any_of(
            parts, [&](const CheckedPart& part) { return names.contains(part.name) && !part.faults.isEmpty(); });
    };
    if (isSound(parts))
        return "The matter is sound.";
    QString advice = "The matter has faults.";
    if (isAtFault({documentsPart, "Text and originals", "Reconciliation"}))
        advice += " Winnow's backups do not hold the documents: take collection.db from your own backup of the folder.";
    if (isAtFault({workPart, "Decision log", "Productions"}))
        advice +=
            " The work product can be restored from a backup. A team's copy is instead joined again, in a new folder.";
    return advice;
}

} // namespace winnow
