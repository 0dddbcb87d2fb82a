#include "engine/text/file.h"

#include "engine/text/error.h"

#include <QDir>
#include <QFile>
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
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size() || !file.commit())
        throw Error(QString("Cannot write %1: %2.").arg(QDir::toNativeSeparators(path), file.errorString()));
}

void refuseFile(const QString& path, const QString& reason)
{
    throw InputError(QString("Cannot read %1: %2.").arg(QDir::toNativeSeparators(path), reason));
}

} // namespace winnow
