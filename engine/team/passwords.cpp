#include "engine/team/passwords.h"

#include "engine/store/sql_link.h"
#include "engine/text/file.h"

#include <QDir>
#include <QSaveFile>

namespace winnow {
namespace {

QString passwordFile()
{
#ifdef Q_OS_WIN
    return qEnvironmentVariable("PGPASSFILE", qEnvironmentVariable("APPDATA") + "/postgresql/pgpass.conf");
#else
    return qEnvironmentVariable("PGPASSFILE", QDir::homePath() + "/.pgpass");
#endif
}

QByteArray escaped(const QString& text)
{
    return text.toUtf8().replace('\\', "\\\\").replace(':', "\\:");
}

void checkLetters(const QString& password)
{
    if (std::ranges::any_of(password, [](QChar letter) { return letter.category() == QChar::Other_Control; }))
        throw InputError("A password cannot have a line break or a tab in it.");
}

/// libpq takes the first line that fits.
void remember(const ServerAddress& address, const QString& password)
{
    const QString path = passwordFile();
    const QByteArray start =
        escaped(address.host) + ':' + QByteArray::number(address.port) + ":*:" + escaped(address.login) + ':';
    QByteArrayList lines = (QFileInfo::exists(path) ? readFile(path) : QByteArray()).split('\n');
    lines.removeIf([&](const QByteArray& line) { return line.startsWith(start); });
    lines.prepend(start + escaped(password));

    QDir().mkpath(QFileInfo(path).path());
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || !file.setPermissions(QFile::ReadOwner | QFile::WriteOwner) ||
        file.write(lines.join('\n')) < 0 || !file.commit())
        throw Error(
            QString("Cannot keep the password in %1: %2.").arg(QDir::toNativeSeparators(path), file.errorString()));
}

} // namespace

void logIn(const ServerAddress& address, const QString& password)
{
    checkLetters(password);
    tryLogin(address, password);
    if (!password.isEmpty())
        remember(address, password);
}

void changePassword(const ServerAddress& address, const QString& password)
{
    checkLetters(password);
    if (constexpr int shortest = 12; password.size() < shortest)
        throw InputError(QString("A password needs at least %1 characters.").arg(shortest));
    Database(openServer(address))
        .run("ALTER ROLE SESSION_USER PASSWORD '" + passwordVerifier(address, password) + '\'');
    remember(address, password);
}

} // namespace winnow
