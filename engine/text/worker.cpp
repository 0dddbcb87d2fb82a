#include "engine/text/worker.h"

#include "engine/text/error.h"

#include <QCoreApplication>
#include <QDir>

namespace winnow {

void startWorker(QProcess& process, const QString& program, const QStringList& arguments)
{
    process.start(QDir(QCoreApplication::applicationDirPath()).filePath(program), arguments);
    if (!process.waitForStarted())
        throw Error(
            QString("Cannot start %1: %2.").arg(QDir::toNativeSeparators(process.program()), process.errorString()));
}

} // namespace winnow
