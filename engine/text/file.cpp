#include "engine/text/file.h"

#include "engine/text/disk.h"
#include "engine/text/error.h"
#include "engine/text/privacy.h"

#include <QDir>
#include <QFile>
#include <QRegularExpression>
#include <QSaveFile>

namespace winnow {

QByteArray readFile(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        refuseFile(path, file.errorString());
    QByteArray content = file.readAll();
    if (file.error() != QFile::NoError)
        refuseFile(path, file.errorString());
    return content;
}

void saveFile(const QString& path, const QByteArray& content)
{
    const bool isNew = !QFile::exists(path);
    QSaveFile file(path);
    // Left to commit(), a failure to write the last bytes would go unnoticed.
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size() || !file.flush() || !file.commit())
        throw Error(QString("Cannot write %1: %2.").arg(QDir::toNativeSeparators(path), causeOfFailure(file)));
    if (isNew)
        permitAsUsual(path);
}

QString safeFileName(const QString& text)
{
    static const QRegularExpression forbidden(R"([\x00-\x1F<>:"/\\|?*]|^\.|\.$)");
    return text.simplified().left(100).replace(forbidden, "_");
}

QString typedPath(const QString& text)
{
    const QString typed = QDir::fromNativeSeparators(text.trimmed());
    const QString path =
        typed.size() > 1 && typed.startsWith('"') && typed.endsWith('"') ? typed.mid(1).chopped(1) : typed;
    return path == "~" || path.startsWith("~/") ? QDir::homePath() + path.mid(1) : path;
}

void refuseFile(const QString& path, const QString& reason)
{
    throw InputError(QString("Cannot read %1: %2.").arg(QDir::toNativeSeparators(path), reason));
}

} // namespace winnow
