#pragma once

#include "app/cli/command.h"
#include "engine/intake/load_file.h"

namespace winnow::cli {

/// The options that say how to read load files.
QList<QCommandLineOption> loadFileOptions();
LoadOptions loadOptionsOf(const QCommandLineParser& options);

Command previewCommand();

} // namespace winnow::cli
