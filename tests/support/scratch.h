#pragma once

#include "engine/text/error.h"

#include <QDir>
#include <QFile>
#include <QTemporaryDir>

namespace winnow::test {

/// A temporary folder for one test's files.
class Scratch {
public:
    QString path(const QString& name = {}) const { return QDir::cleanPath(m_folder.filePath(name)); }

    /// Writes a file, and any folders that it needs, and returns its path.
    QString write(const QString& name, const QByteArray& content) const
    {
        QDir().mkpath(QFileInfo(path(name)).path());
        QFile file(path(name));
        if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size())
            throw Error(file.errorString());
        return file.fileName();
    }

private:
    QTemporaryDir m_folder;
};

/// The message of the exception that `action` throws; empty if it throws none.
template <typename Exception = InputError, typename Action>
QString refusal(Action action)
{
    try {
        action();
    } catch (const Exception& error) {
        return error.message();
    }
    return {};
}

} // namespace winnow::test
