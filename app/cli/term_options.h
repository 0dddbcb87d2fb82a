#pragma once

#include "app/cli/command.h"
#include "engine/terms/list_file.h"
#include "engine/workbench/term_run.h"

/// What the commands about terms and term lists share.
namespace winnow::cli {

/// --within and --field, then `more`.
QList<QCommandLineOption> runOptions(const QList<QCommandLineOption>& more = {});

/// Throws InputError if the matter has no list of this name.
TermList storedList(const MatterState& state, const QString& name);
/// The terms in a file, whose notices are told, or else those of the stored list of that name.
std::pair<TermList, QStringList> namedList(const MatterState& state, const QString& fileOrName);

std::shared_ptr<const TermRun> run(const Matter& matter, const MatterState& state, TermList list,
                                   const QCommandLineParser& options);

QString countOf(const DocumentSet& documents);

/// Draws and stores a sample of --size documents, and prints its number.
void drawSample(Matter& matter, const ReportLine& line, const QCommandLineParser& options);

} // namespace winnow::cli
