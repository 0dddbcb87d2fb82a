#pragma once

#include <QProcess>

namespace winnow {

/// Starts one of the worker programs that are installed beside this one. Throws Error if it cannot be started.
void startWorker(QProcess& process, const QString& program, const QStringList& arguments = {});

} // namespace winnow
