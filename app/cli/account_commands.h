#pragma once

#include "app/cli/command.h"

namespace winnow::cli {

/// Reconciliation, retry and purge.
QList<Command> accountCommands();

QCommandLineOption passwordsOption();
/// From standard input, if that option is given: a password on a command line would be seen and remembered.
QStringList passwordsOf(const QCommandLineParser& options);

/// Tells what became of an import's items, by custodian and source. Throws Error if they do not add up.
void tellReconciliation(const Matter& matter, int import);

} // namespace winnow::cli
