#pragma once

#include "app/cli/command.h"

namespace winnow::cli {

QList<Command> safetyCommands();

/// Runs a command, and then backs up its matter if that is due. If damage makes it fail, the error says how to restore.
void withBackups(const Command& command, const QString& place, const std::function<void()>& run);

} // namespace winnow::cli
