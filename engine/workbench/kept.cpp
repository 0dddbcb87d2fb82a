#include "engine/workbench/kept.h"

#include "engine/intake/digest.h"

#include <QSaveFile>

namespace winnow {
namespace {

/// The file holds this, and then the content.
QByteArray sealFor(const QByteArray& key, QByteArrayView content)
{
    return digestOfAll({key, digestOf(content)});
}

} // namespace

void keepDerived(const MatterFolder& folder, const QString& name, const QByteArray& key, QByteArrayView content)
{
    QSaveFile file(folder.derived() + '/' + name);
    if (!file.open(QIODevice::WriteOnly))
        return;
    file.setPermissions(QFile::ReadOwner | QFile::WriteOwner);
    file.write(sealFor(key, content));
    file.write(content.data(), content.size());
    file.commit();
}

QByteArray keptDerived(const MatterFolder& folder, const QString& name, const QByteArray& key)
{
    QFile file(folder.derived() + '/' + name);
    if (!file.open(QIODevice::ReadOnly))
        return {};
    const QByteArray seal = file.read(digestOf({}).size());
    const QByteArray content = file.readAll();
    return seal == sealFor(key, content) ? content : QByteArray();
}

} // namespace winnow
