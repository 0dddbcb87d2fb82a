#include "app/cli/safety_commands.h"

#include "engine/workbench/check.h"
#include "engine/workbench/restore.h"

#include <QDir>

namespace winnow::cli {
namespace {

void check(const QStringList& arguments, const QCommandLineParser&)
{
    const QList<CheckedPart> parts = checkMatter(arguments[0], progressMonitor());
    printRow({"part", "result", "detail"});
    for (const CheckedPart& part : parts)
        for (const QString& detail : part.details())
            printRow({part.name, part.result().toLower(), detail});
    if (!isSound(parts))
        throw Error(describe(parts));
    tell(describe(parts));
}

void listBackups(const QStringList& arguments, const QCommandLineParser&)
{
    const QList<Backup> backups = backupsOf(matterFolderAt(arguments[0]));
    printRow({"name", "time", "reason", "decisions"});
    for (const Backup& backup : backups)
        printRow(
            {backup.name(), backup.time.toString(Qt::ISODate), describe(backup.reason), textOf(backup.decisions())});
}

void backUpNow(const QStringList& arguments, const QCommandLineParser&)
{
    printLine(backUp(Matter(arguments[0]).folder(), BackupReason::Requested).name());
}

void restore(const QStringList& arguments, const QCommandLineParser& options)
{
    const MatterFolder folder = matterFolderAt(arguments[0]);
    const Backup backup = backupNamed(folder, arguments[1]);
    if (options.isSet("yes"))
        return printLine(restoreBackup(folder, backup, reviewerOf(options)).join('\n'));
    printLine(effectOfRestore(folder, backup).join('\n'));
    tell("Nothing has been changed. To go ahead, add --yes.");
}

} // namespace

QList<Command> safetyCommands()
{
    return {{"check",
             "MATTER",
             "Verify the whole matter, and print each part's result as CSV. Exits 1 on a fault.",
             {},
             check},
            {"backups", "MATTER", "List the backups of the work product as CSV, newest first.", {}, listBackups},
            {"backup", "MATTER", "Back up the work product now, and print the backup's name.", {}, backUpNow},
            {"restore",
             "MATTER BACKUP",
             "Go back to a backup, given by its name or as latest. Without --yes, only say what would change.",
             {{"yes", "Go ahead"}, reviewerOption},
             restore}};
}

void withBackups(const Command& command, const QString& place, const std::function<void()>& run)
{
    if (!command.arguments.startsWith("MATTER") || QStringList{"backups", "restore", "preview"}.contains(command.name))
        return run();
    const MatterFolder folder{QDir(place).absolutePath()};
    try {
        run();
    } catch (const Error& error) {
        if (needsRestore(folder))
            throw Error(error.message() + "\nTo see what a restore would do: winnow-cli restore MATTER latest");
        throw;
    }
    try {
        backUpIfDue(folder);
    } catch (const Error& error) { // The command itself has succeeded.
        tell("The work product could not be backed up. " + error.message());
    }
}

} // namespace winnow::cli
