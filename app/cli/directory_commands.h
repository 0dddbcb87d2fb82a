#pragma once

#include "app/cli/command.h"
#include "engine/expertise/directory.h"

namespace winnow::cli {

inline const QCommandLineOption pastOption("past-matters", "Past matters rather than attorneys");

inline EntryKind kindOf(const QCommandLineParser& options)
{
    return options.isSet(pastOption) ? EntryKind::Matter : EntryKind::Attorney;
}

/// Those of the expertise commands that change the firm's directory, or a matter's screens.
QList<Command> directoryCommands();

} // namespace winnow::cli
