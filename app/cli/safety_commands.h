#pragma once

#include "app/cli/command.h"

namespace winnow::cli {

QList<Command> safetyCommands();

/// After a command that has succeeded: backs up its matter if that is due, and says so only if it fails.
void backUpAfter(const Command& command, const QString& path);

} // namespace winnow::cli
