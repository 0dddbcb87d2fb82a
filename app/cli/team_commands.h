#pragma once

#include "app/cli/command.h"

namespace winnow::cli {

QList<Command> teamCommands();

/// Runs a command on `place`. If that is a team's copy, it is brought up to date first and its decisions are sent
/// after.
void withTeam(const Command& command, const QString& place, const std::function<void()>& run);

/// The login of the team whose copy is in use; empty if there is none.
const QString& loginInUse();

} // namespace winnow::cli
