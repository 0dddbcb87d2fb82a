#include "engine/expertise/marks.h"

#include "engine/store/server.h"
#include "engine/text/listing.h"

#include <algorithm>

namespace winnow {
namespace {

/// What identifies a matter to whoever reads a pitch.
const QStringList quotedColumns{"title", "narrative", "client"};

/// An entry as the directory has it.
struct StoredEntry {
    QHash<QString, QString> cells; ///< As in a FirmRecord.
    std::optional<bool> correctedMark;
};

QHash<QString, StoredEntry> storedEntries(const Database& directory, EntryKind kind)
{
    const QStringList columns = kind == EntryKind::Attorney
                                    ? QStringList{"departed"}
                                    : QStringList{"publishable", "confidential"} + quotedColumns;
    QHash<QString, StoredEntry> entries;
    for (Statement row = directory.run(QString("SELECT id, %1 FROM %2s").arg(columns.join(", "), nameOf(kind)));
         row.next();)
        for (int column = 0; column < columns.size(); ++column)
            entries[row.text(0)].cells[columns[column]] = row.text(column + 1);
    for (Statement row = directory.run(QString("SELECT id, verdict FROM corrections JOIN %1s ON %1s.number = entry "
                                               "WHERE kind = ? AND practice = '' ORDER BY corrections.number")
                                           .arg(nameOf(kind)),
                                       nameOf(kind));
         row.next();)
        entries[row.text(0)].correctedMark = row.maybe<bool>(1);
    return entries;
}

bool isOverruled(const StoredEntry& stored, EntryKind kind, const FirmRecord& record)
{
    const auto becomes = [&](const QString& column, const QString& value) {
        return record.cells[column] == value && stored.cells[column] != value;
    };
    if (kind == EntryKind::Attorney)
        return stored.correctedMark == false && becomes("departed", "1");
    return stored.correctedMark == true && (becomes("publishable", "0") || becomes("confidential", "1"));
}

/// Whether a matter stays publishable with a text that nobody has said may be published.
bool isRewritten(const StoredEntry& stored, const FirmRecord& record)
{
    const QString said = record.cells["publishable"];
    return said != u"1" && stored.correctedMark.value_or(said.isEmpty() && stored.cells["publishable"] == u"1") &&
           std::ranges::any_of(quotedColumns, [&](const QString& column) {
               return !record.cells[column].isEmpty() && record.cells[column] != stored.cells[column];
           });
}

/// A mark with no more than an id was meant for an entry that is there, perhaps under "0012" and not "12".
bool isBareMark(const FirmRecord& record)
{
    return (record.cells["departed"] == u"1" || record.cells["confidential"] == u"1") &&
           std::ranges::all_of(QStringList{"name", "bio"} + quotedColumns,
                               [&](const QString& column) { return record.cells[column].isEmpty(); });
}

} // namespace

QStringList reconcileMarks(const Database& directory, EntryKind kind, const QList<FirmRecord>& records)
{
    const QHash<QString, StoredEntry> entries = storedEntries(directory, kind);
    const QString careful = kind == EntryKind::Attorney ? "departed" : "confidential";
    QMap<QString, QStringList> ids;
    for (const FirmRecord& record : records) {
        if (const auto stored = entries.find(record.key); stored == entries.end()) {
            if (!entries.isEmpty() && isBareMark(record))
                ids["Marked " + careful + " but new to the directory, so check the id"] << record.key;
        } else if (isOverruled(*stored, kind, record)) {
            logCorrection(directory, {kind, record.key}, teamLogin(directory, "Import"));
            ids["Now " + careful + ", as the file says, in spite of an earlier correction"] << record.key;
        } else if (kind == EntryKind::Matter && isRewritten(*stored, record)) {
            ids["Publishable but rewritten, so check that a pitch may still quote it"] << record.key;
        }
    }
    QStringList notices;
    for (const auto& [notice, those] : ids.asKeyValueRange())
        notices << notice + ": " + someOf(those) + '.';
    return notices;
}

} // namespace winnow
