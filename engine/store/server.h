#pragma once

#include "engine/store/database.h"
#include "engine/text/error.h"

namespace winnow {

/// One login's way to one database of a PostgreSQL server. It never holds a password: libpq looks that up.
struct ServerAddress {
    QString login;
    QString host;
    int port = 5432;
    QString database;

    /// From "login@host:port/database", with or without the scheme and the port. Throws InputError.
    static ServerAddress from(const QString& typed);
    /// As people write it.
    QString text() const;
    bool isThisComputer() const { return host == "localhost" || host == "127.0.0.1" || host == "::1"; }
};

/// The server cannot be reached, or the connection broke. Trying again later may succeed.
class ServerUnreachable : public Error {
public:
    ServerUnreachable(const QString& message, bool wanted) : Error(message), wantsPassword(wanted) {}

    bool wantsPassword; ///< Whether another password might help.
};

/// Runs statements on a server. A process shares its connections: each statement or transaction borrows one, and one is
/// kept between them. A connection that leaves this computer verifies the server's certificate. A transaction waits for
/// the other writers of `schema`; with none, it sees the record as it was at one moment, and waits for nobody.
std::shared_ptr<SqlLink> openServer(const ServerAddress& address, const Schema* schema = nullptr);

/// Throws InputError if the file is no copy.
ServerAddress serverOf(const Database& copy);

/// The login under which a copy's work is recorded, or `otherwise` if the file is no copy.
QString teamLogin(const Database& file, const QString& otherwise = {});

/// Throws ServerUnreachable, without waiting, if the last attempt to reach the server failed.
void checkReachable(const ServerAddress& address);

/// Logs in, and throws if that fails. An empty password leaves it to libpq.
void tryLogin(const ServerAddress& address, const QString& password);

/// Closes the connections that nobody is using.
void closeIdleConnections();

/// What a server keeps of a password, so that the password itself is never sent or logged.
QString passwordVerifier(const ServerAddress& address, const QString& password);

/// Throws InputError unless the server holds this schema, at this version.
void checkFormat(const Database& server, const Schema& schema);

/// A user's text as the name of a role or a database in SQL.
QString quotedName(QString name);

} // namespace winnow
