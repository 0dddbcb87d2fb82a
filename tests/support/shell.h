#pragma once

#include "tests/support/scratch.h"

#include <QCoreApplication>
#include <QProcess>

#ifdef Q_OS_UNIX
#include <unistd.h>
#endif

namespace winnow::test {

inline QString built(const QString& program)
{
    return QDir(QCoreApplication::applicationDirPath()).filePath(program);
}

/// Runs winnow-cli in a scratch folder, with no terminal.
struct Shell : Scratch {
    QString program = built("winnow-cli");
    QString told; ///< The last command's standard error.

    /// The command's standard output, followed by "exit N" unless it succeeded.
    QString operator()(const QString& command, const QString& input = {})
    {
        QProcess process;
        process.setWorkingDirectory(path());
#ifdef Q_OS_UNIX
        process.setChildProcessModifier([] { setsid(); });
#endif
        process.start(program, QProcess::splitCommand(command));
        process.write(input.toUtf8());
        process.closeWriteChannel();
        if (!process.waitForFinished(-1) || process.exitStatus() != QProcess::NormalExit)
            return process.errorString();
        told = process.readAllStandardError();
        return process.readAllStandardOutput() + (process.exitCode() ? QString("exit %1").arg(process.exitCode()) : "");
    }
};

} // namespace winnow::test
