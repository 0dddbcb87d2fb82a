#include "engine/team/sharing.h"

#include "engine/store/copy.h"
#include "engine/store/schema.h"
#include "engine/store/sql_link.h"
#include "engine/team/server_schema.h"

namespace winnow {
namespace {

/// An attempt that was cut short leaves an empty database, which its owner may use again.
void createDatabase(const ServerAddress& address)
{
    const Database lobby(openServer(lobbyOf(address)));
    const QString name = quotedName(address.database);
    const auto isMine =
        lobby.run("SELECT pg_get_userbyid(datdba) = session_user FROM pg_database WHERE datname = ?", address.database)
            .single<bool>();
    const auto isEmpty = [&] {
        return !Database(openServer(address)).run("SELECT 1 FROM pg_stat_user_tables").single<int>();
    };
    if (isMine && !(*isMine && isEmpty()))
        throw InputError(QString("The server already has something named %1. Join it, or choose another name.")
                             .arg(address.database));
    if (!lobby.run("SELECT rolcreatedb OR rolsuper FROM pg_roles WHERE rolname = session_user").single<bool>().value())
        throw InputError(
            QString("%1 may not publish on this server. Ask its administrator for a lead's login.").arg(address.login));
    // Text compares byte by byte, as in a file.
    if (!isMine)
        lobby.run("CREATE DATABASE " + name + " TEMPLATE template0 ENCODING 'UTF8' LOCALE 'C'");
    lobby.run("REVOKE ALL ON DATABASE " + name + " FROM PUBLIC");
    for (const char* setting :
         {"synchronous_commit = on", "lock_timeout = '8s'", "tcp_keepalives_idle = 30", "jit = off"})
        lobby.run("ALTER DATABASE " + name + " SET " + setting);
    closeIdleConnections();
}

void upload(const Database& server, const Database& file, const Monitor& monitor)
{
    for (const SharedTable& table : sharedTables(file)) {
        const QString columns = table.columns.join(", ");
        Progress progress{"Copying " + QString(table.name).replace('_', ' ') + " to the server", 0,
                          file.run("SELECT count(*) FROM " + table.name).single<qint64>().value_or(0)};
        // Who was in an earlier team has no place in this one.
        if (table.name != "members")
            sendRows(file.run("SELECT " + columns + " FROM " + table.name + " ORDER BY rowid"),
                     int(table.columns.size()), server, table.name + " (" + columns + ')', {}, [&](qint64 rows) {
                         throwIfStopped(monitor.stop);
                         progress.done += rows;
                         monitor.report(progress);
                     });
    }
}

} // namespace

ServerAddress lobbyOf(ServerAddress address)
{
    address.database = "postgres";
    return address;
}

void publishRecord(const std::vector<RecordFile>& files, const ServerAddress& address, const Monitor& monitor)
{
    createDatabase(address);
    const Database server(openServer(address));
    Transaction transaction(server);
    server.run("REVOKE ALL ON SCHEMA public FROM PUBLIC");
    for (const RecordFile& file : files)
        createTables(server, file.database);
    server.run("SET CONSTRAINTS ALL DEFERRED");
    for (const RecordFile& file : files)
        upload(server, file.database, monitor);

    monitor.report({"Checking and indexing on the server"});
    server.run("SET CONSTRAINTS ALL IMMEDIATE");
    createCommonParts(server);
    for (const RecordFile& file : files)
        guardTables(server, file.database, file.schema);
    if (&files.front().schema == &workSchema())
        guardMatter(server);
    server.run("INSERT INTO members VALUES (session_user, 'lead'); ANALYZE");
    throwIfStopped(monitor.stop);
    transaction.commit();

    files.front().database.run("DELETE FROM members");
    files.front().database.run("INSERT INTO members VALUES (?, 'lead')", address.login);
    for (const RecordFile& file : files)
        makeCopy(file.database, address.text(), &server);
}

bool holdsRecord(const ServerAddress& address, const Schema& schema)
{
    const Database server(openServer(address));
    return server.run("SELECT to_regclass('formats')").single<QString>() &&
           server.run("SELECT 1 FROM formats WHERE id = ?", schema.applicationId).single<int>();
}

void fetchRecord(const RecordFile& file, const ServerAddress& address, bool staysCopy, const Monitor& monitor)
{
    const Database server(openServer(address));
    checkFormat(server, file.schema);
    const Database local = file.database.local();
    if (staysCopy)
        makeCopy(local, address.text());
    const Transaction view(server);
    refreshFrom(server, local, monitor);
    if (!staysCopy)
        local.run("DELETE FROM workstation");
}

} // namespace winnow
