#include "engine/store/copy.h"

#include "engine/store/server.h"
#include "engine/store/sql_link.h"

namespace winnow {
namespace {

// The server notes every change in `changes`, under the id of its transaction. A copy's position is a snapshot: the set
// of transactions that it has seen. So one that commits late is still taken, however long ago it began.

const QString positionSetting = QStringLiteral("position");
const QString witnessSetting = QStringLiteral("witness");
const QString importSetting = QStringLiteral("import");

/// With the position twice.
const QString unseen = R"((stamp >= pg_snapshot_xmax(?::pg_snapshot)
    OR stamp = ANY (ARRAY(SELECT pg_snapshot_xip(?::pg_snapshot)))))";

/// Names a change, and the database that it was made in. If the server cannot show the last witness again, it has been
/// restored from a backup or moved, and the position means nothing there.
const QString witnessOfChange = R"(
    concat_ws(' ', stamp, time, tableoid, (SELECT system_identifier FROM pg_control_system())))";

struct Position {
    QString snapshot;
    QString witness;
    QString lastImport; ///< When the server's documents last changed, if they have since it was published.
};

Position positionOf(const Database& server)
{
    Statement row = server.run("SELECT pg_current_snapshot(), (SELECT " + witnessOfChange +
                               " FROM changes ORDER BY stamp DESC LIMIT 1), "
                               "(SELECT max(time) FROM changes WHERE name = 'documents')");
    row.next();
    return {row.text(0), row.text(1), row.text(2)};
}

void storePosition(const Database& file, const Position& position)
{
    setWorkstationSetting(file, positionSetting, position.snapshot);
    setWorkstationSetting(file, witnessSetting, position.witness);
    setWorkstationSetting(file, importSetting, position.lastImport);
}

/// The values for "format = ?" and `unseen`.
QVariantList sinceOf(const Database& file, const Position& last)
{
    return {file.run("PRAGMA application_id").single<int>().value_or(0), last.snapshot, last.snapshot};
}

/// The tables of the file that have changed on the server, and "documents"; none if it cannot be told which have.
std::optional<QStringList> changedTables(const Database& server, const Database& file, const Position& last)
{
    if (last.witness.isEmpty())
        return std::nullopt;
    Statement row = server.prepare(
        "SELECT (SELECT string_agg(DISTINCT name, ' ') FROM changes "
        "WHERE (format = ? OR name = 'documents') AND " +
        unseen + " AND stamp < pg_snapshot_xmax(pg_current_snapshot())) FROM changes WHERE stamp = ?::xid8 AND " +
        witnessOfChange + " = ? LIMIT 1");
    row.runWith(sinceOf(file, last) << last.witness.section(' ', 0, 0) << last.witness);
    return row.next() ? std::optional(row.text(0).split(' ', Qt::SkipEmptyParts)) : std::nullopt;
}

Position storedPosition(const Database& file)
{
    return {workstationSetting(file, positionSetting), workstationSetting(file, witnessSetting)};
}

/// Another connection refreshed the file first, perhaps with an older view of the server.
struct Overtaken {};

/// Writes to the file in one transaction. It gathers what it can first, so that a slow network delays no decision.
class Refreshing {
public:
    Refreshing(const Database& file, Position last) : m_file(file), m_last(std::move(last)) {}

    /// `sql` is run with each row of the result.
    void add(const QString& sql, const Statement& rows, int width, qint64 bytes)
    {
        m_waiting.push_back({sql, rows, width});
        if (constexpr qint64 most = 64 << 20; (m_bytes += bytes) > most)
            write();
    }

    void write()
    {
        if (!m_transaction) {
            // The server has checked every reference, and rows that refer to each other arrive apart.
            m_file.run("PRAGMA foreign_keys = OFF");
            m_file.run("PRAGMA secure_delete = ON").single<int>();
            m_transaction.emplace(m_file);
            if (storedPosition(m_file).snapshot != m_last.snapshot)
                throw Overtaken();
        }
        for (auto& [sql, rows, width] : std::exchange(m_waiting, {})) {
            Statement statement = m_file.prepare(sql);
            for (QVariantList values(width); rows.next(); statement.runWith(values))
                for (int column = 0; column < width; ++column)
                    values[column] = rows.value(column);
        }
    }

    void commit() { m_transaction->commit(); }

private:
    struct Batch {
        QString sql;
        Statement rows;
        int width = 0;
    };

    const Database& m_file;
    Position m_last;
    std::vector<Batch> m_waiting;
    qint64 m_bytes = 0;
    std::optional<Transaction> m_transaction;
};

/// Queues the rows of a table that have changed `since` a position; with none, all of them.
void fetch(const Database& server, SharedTable table, const QVariantList& since, Refreshing& refreshing,
           const Monitor& monitor)
{
    const QString key = table.columns.first();
    const QString keys = QString("SELECT DISTINCT key%1 FROM changes WHERE name = '%2' AND format = ? AND %3")
                             .arg(table.hasTextKey ? "" : "::bigint", table.name, unseen);
    // A copy numbers the log for itself, as entries reach it, and keeps those that it has yet to send.
    const bool isLog = table.name == "decisions";
    if (isLog)
        table.columns.removeFirst();
    else if (!since.isEmpty())
        refreshing.add(QString("DELETE FROM %1 WHERE %2 = ?").arg(table.name, key), server.prepare(keys).runWith(since),
                       1, 0);
    else
        refreshing.add("DELETE FROM " + table.name, server.run("SELECT 1"), 0, 0);

    const QString rows = table.name + (since.isEmpty() ? QString() : QString(" WHERE %1 IN (%2)").arg(key, keys));
    const QString insert =
        QString("INSERT INTO %1 (%2) VALUES (?%3)%4")
            .arg(table.name, table.columns.join(", "), QString(", ?").repeated(table.columns.size() - 1),
                 isLog ? " ON CONFLICT DO NOTHING" : "");
    const bool isBulky = table.name == "blocks" || table.name == "page_images";
    const int batch = isBulky ? 16 : 5000;
    const qint64 total = server.prepare("SELECT count(*) FROM " + rows).runWith(since).single<qint64>().value_or(0);
    const QString select = QString("SELECT %1 FROM %2 ORDER BY %3").arg(table.columns.join(", "), rows, key);
    if (total <= batch)
        return refreshing.add(insert, server.prepare(select).runWith(since), int(table.columns.size()), 0);

    server.prepare("DECLARE copying CURSOR FOR " + select).runWith(since);
    for (qint64 done = 0; done < total; done += batch) {
        throwIfStopped(monitor.stop);
        monitor.report(
            {isBulky ? "Copying the documents from the server" : "Copying the record from the server", done, total});
        constexpr qint64 usualBytes = 2 << 20;
        refreshing.add(insert, server.run(QString("FETCH %1 FROM copying").arg(batch)), int(table.columns.size()),
                       usualBytes);
    }
    server.run("CLOSE copying");
}

void refreshOnce(const Database& server, const Database& file, const Monitor& monitor)
{
    const Position last = storedPosition(file);
    const Position now = positionOf(server);
    const std::optional<QStringList> changed = changedTables(server, file, last);
    if (changed && changed->isEmpty())
        return;
    if (!changed)
        checkSameDocuments(server, file);

    Refreshing refreshing(file, last);
    const QList<SharedTable> tables = sharedTables(file);
    for (const SharedTable& table : tables)
        if (!changed || changed->contains(table.name))
            fetch(server, table, changed ? sinceOf(file, last) : QVariantList(), refreshing, monitor);

    refreshing.write();
    storePosition(file, now);
    if (changed != QStringList{"decisions"})
        setWorkstationSetting(file, changesSetting,
                              QString::number(workstationSetting(file, changesSetting).toInt() + 1));
    // A server that has been restored may have lost what it was sent.
    if (!changed && !last.witness.isEmpty() && std::ranges::count(tables, "decisions", &SharedTable::name) > 0)
        file.run("INSERT INTO outbox SELECT sequence FROM decisions WHERE reviewer = ? AND saw IS NOT NULL "
                 "ON CONFLICT DO NOTHING",
                 server.run("SELECT session_user").single<QString>());
    refreshing.commit();
}

/// False if it was overtaken.
bool tryRefresh(const Database& server, const Database& copy, const Monitor& monitor)
{
    try {
        refreshOnce(server, copy.local(), monitor);
        return true;
    } catch (const Overtaken&) {
        return false;
    }
}

} // namespace

QString workstationSetting(const Database& file, const QString& name)
{
    return file.local().run("SELECT value FROM workstation WHERE name = ?", name).single<QString>().value_or(QString());
}

void setWorkstationSetting(const Database& file, const QString& name, const QString& value)
{
    file.local().run("INSERT INTO workstation VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value = excluded.value",
                     name, value);
}

QList<SharedTable> sharedTables(const Database& file)
{
    QList<SharedTable> tables;
    Statement row = file.local().run(R"(
        SELECT tables.name, columns.name, columns.type FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
        WHERE tables.type = 'table' AND tables.name NOT IN ('workstation', 'outbox', 'search_history')
            AND tables.name NOT LIKE 'sqlite%'
        ORDER BY tables.rowid, cid)");
    while (row.next())
        if (tables.isEmpty() || tables.last().name != row.text(0))
            tables.append({row.text(0), {row.text(1)}, row.text(2) == "TEXT"});
        else
            tables.last().columns << row.text(1);
    return tables;
}

void makeCopy(const Database& file, const QString& address, const Database* server)
{
    // The server guards the record now, and a copy replaces the rows that change there.
    QStringList guards;
    for (Statement row = file.run("SELECT name FROM sqlite_master WHERE type = 'trigger' AND tbl_name <> 'decisions'");
         row.next();)
        guards << row.text(0);
    for (const QString& guard : std::as_const(guards))
        file.run("DROP TRIGGER " + guard);
    setWorkstationSetting(file, addressSetting, address);
    storePosition(file, server ? positionOf(*server) : Position());
}

void checkSameDocuments(const Database& server, const Database& copy)
{
    if (const QString time = workstationSetting(copy, importSetting);
        !time.isEmpty() &&
        !server.run("SELECT 1 FROM changes WHERE name = 'documents' AND time = ? LIMIT 1", time).single<int>())
        throw InputError("The server has been restored to before an import or a purge, so its documents may not be "
                         "this computer's. Export your coding as an overlay for the lead, leave, and join again.");
}

void refreshFrom(const Database& server, const Database& file, const Monitor& monitor)
{
    while (!tryRefresh(server, file, monitor))
        throwIfStopped(monitor.stop);
}

void refreshCopy(const Database& copy, const Monitor& monitor)
{
    const Database server(openServer(serverOf(copy)));
    // Each attempt needs a newer view than the one that overtook it.
    for (bool done = false; !done; throwIfStopped(monitor.stop)) {
        const Transaction view(server);
        done = tryRefresh(server, copy, monitor);
    }
}

bool isCopyBehind(const Database& copy)
{
    const Database file = copy.local();
    return changedTables(Database(openServer(serverOf(copy))), file, storedPosition(file)) != QStringList();
}

void sendRows(Statement rows, int width, const Database& server, const QString& into, const QString& tail,
              const std::function<void(qint64)>& sent)
{
    const QString row = "(?" + QString(", ?").repeated(width - 1) + ')';
    for (bool more = true; more;) {
        QVariantList values;
        qint64 count = 0;
        for (qint64 bytes = 0; count < rowsAtOnce && bytes < 8 << 20 && (more = rows.next()); ++count)
            for (int column = 0; column < width; ++column)
                if (values << rows.value(column); values.last().typeId() == QMetaType::QByteArray)
                    bytes += values.last().toByteArray().size();
        if (count == 0)
            return;
        server.prepare("INSERT INTO " + into + " VALUES " + QStringList(count, row).join(", ") + ' ' + tail)
            .runWith(values);
        if (sent)
            sent(count);
    }
}

} // namespace winnow
