#include "engine/store/server.h"

#include <QRegularExpression>

namespace winnow {

ServerAddress ServerAddress::from(const QString& typed)
{
    static const QRegularExpression form(
        R"(\A(?:postgres(?:ql)?://)?([^:/\s]+)(:[^@]*)?@(?:\[([\da-f:]+)\]|([\w.-]+))(?::(\d{1,5}))?/([\w.-]+)/?\z)",
        QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch parts = form.match(typed.trimmed());
    // What was typed is not repeated, since it may hold a password.
    if (parts.hasCaptured(2))
        throw InputError("Leave the password out of the address. Winnow asks for it when it is needed.");
    const ServerAddress address{parts.captured(1).toLower(), (parts.captured(3) + parts.captured(4)).toLower(),
                                parts.hasCaptured(5) ? parts.captured(5).toInt() : ServerAddress().port,
                                parts.captured(6).toLower()};
    if (!parts.hasMatch() || address.port < 1 || address.port > 65535)
        throw InputError("An address is your login, the server and a name of letters, digits, dots, hyphens or "
                         "underscores, as in ana@db.example.com/acme, or ana@db.example.com:5433/acme with a port.");
    constexpr int longestName = 63;
    if (address.login.toUtf8().size() > longestName || address.database.size() > longestName)
        throw InputError(QString("A login, or a name on a server, has at most %1 letters.").arg(longestName));
    return address;
}

QString ServerAddress::text() const
{
    return login + '@' + (host.contains(':') ? '[' + host + ']' : host) +
           (port == ServerAddress().port ? QString() : ':' + QString::number(port)) + '/' + database;
}

ServerAddress serverOf(const Database& copy)
{
    if (copy.server().isEmpty())
        throw InputError("This is on no server. Publish it first.");
    return ServerAddress::from(copy.server());
}

QString teamLogin(const Database& file, const QString& otherwise)
{
    return file.server().isEmpty() ? otherwise : serverOf(file).login;
}

QString quotedName(QString name)
{
    return '"' + name.replace('"', "\"\"") + '"';
}

} // namespace winnow
