#include "app/cli/directory_commands.h"

#include "engine/expertise/schema.h"
#include "engine/expertise/starter.h"
#include "engine/workbench/firm.h"

#include <QFileInfo>

namespace winnow::cli {
namespace {

std::optional<bool> verdictOf(const QString& word)
{
    const qsizetype place = QStringList{"no", "yes", "undo"}.indexOf(word.toLower());
    if (place < 0)
        throw InputError(QString("“%1” is none of yes, no and undo.").arg(word));
    return place == 2 ? std::nullopt : std::optional(place == 1);
}

FirmTable mappedSource(FirmTableKind kind, const QString& path, const QStringList& maps)
{
    QStringList headings, targets;
    for (const QString& map : maps) {
        if (map.startsWith(nameOf(kind) + ':')) {
            headings << map.section(':', 1).section('=', 0, -2);
            targets << map.section('=', -1).trimmed().toLower();
        }
    }
    FirmTable file = readFirmSource(kind, path, headings, progressMonitor());
    for (qsizetype i = 0; i < headings.size(); ++i)
        mapColumn(file, headings[i], targets[i]);
    return file;
}

void import(const QStringList& arguments, const QCommandLineParser& options)
{
    for (const QString& map : options.values("map"))
        if (!map.contains('=') || !QStringList{"attorneys", "matters", "practices"}.contains(map.section(':', 0, 0)))
            throw InputError("--map takes a file, a column and what to import it as, such as attorneys:Ref=id.");
    QList<FirmTable> files;
    if (options.isSet("starter-list"))
        files << readStarterList();
    for (const auto kind : {FirmTableKind::Attorneys, FirmTableKind::Matters, FirmTableKind::Practices})
        for (const QString& path : options.values(nameOf(kind)))
            files << mappedSource(kind, path, options.values("map"));
    if (options.isSet("preview")) {
        printRow({"file", "column", "imported_as", "first_value"});
        for (const auto& [kind, path, table, mapping, notices, blanksClear] : files) {
            for (qsizetype column = 0; column < mapping.size(); ++column)
                printRow({nameOf(kind), table.header[column], mapping[column],
                          table.rows.empty() ? QString() : table.rows[0].cells[column].simplified().left(80)});
            std::ranges::for_each(notices, tell);
        }
        return;
    }
    const FirmImport result = importFirm(arguments[0], files);
    std::ranges::for_each(result.notices, tell);
    tell(describe(result));
}

void correct(const QString& directory, const FirmCorrection& correction, const QCommandLineParser& options)
{
    logCorrection(Database(directory, directorySchema()), correction, reviewerOf(options));
}

void tag(const QStringList& arguments, const QCommandLineParser& options)
{
    const Firm firm = readDirectory(arguments[0]);
    const QString practice = firm.practices[firm.practiceNamed(arguments[2])].name;
    correct(arguments[0], {kindOf(options), arguments[1], practice, verdictOf(arguments[3])}, options);
}

template <EntryKind kind>
void mark(const QStringList& arguments, const QCommandLineParser& options)
{
    correct(arguments[0], {kind, arguments[1], {}, verdictOf(arguments[2])}, options);
}

void screen(const QStringList& arguments, const QCommandLineParser& options)
{
    Matter matter(arguments[0]);
    if (options.isSet("directory")) {
        readDirectory(options.value("directory"));
        matter.setDirectory(QFileInfo(options.value("directory")).absoluteFilePath());
    }
    if (options.isSet("screen")) {
        const Firm firm = readDirectory(matter.directory());
        for (const QString& id : options.values("screen"))
            setScreened(matter, firm.entry(firm.entryWithId(EntryKind::Attorney, id)).id, true, reviewerOf(options));
    }
    for (const QString& id : options.values("lift")) {
        if (!screenedAttorneys(matter).contains(id))
            throw InputError(QString("No attorney with the id “%1” is screened from this matter.").arg(id));
        setScreened(matter, id, false, reviewerOf(options));
    }
    QStringList screened = screenedAttorneys(matter).values();
    screened.sort();
    printRow({"kind", "value"});
    printRow({"directory", matter.directory()});
    for (const QString& id : screened)
        printRow({"screened", id});
}

} // namespace

QList<Command> directoryCommands()
{
    const QString source = " in CSV, XLSX or JSON, or a folder of pages";
    return {
        {"expertise import",
         "DIRECTORY",
         "Add to the firm's directory, one file, which is created if needed.",
         {{"attorneys", "Attorneys" + source, "FILE"},
          {"matters", "Past matters" + source, "FILE"},
          {"practices", "Practice areas" + source, "FILE"},
          {"starter-list", "Add Winnow's list of practice areas to the firm's own"},
          {"map", "What to import a column as, such as attorneys:Ref=id; repeats", "MAP"},
          {"preview", "Print what each column would be imported as, and import nothing"}},
         import},
        {"expertise tag",
         "DIRECTORY ID PRACTICE yes|no|undo",
         "Accept or reject an attorney's tag, or take that back.",
         {pastOption, reviewerOption},
         tag},
        {"expertise departed",
         "DIRECTORY ID yes|no|undo",
         "Mark an attorney as departed.",
         {reviewerOption},
         mark<EntryKind::Attorney>},
        {"expertise publishable",
         "DIRECTORY ID yes|no|undo",
         "Mark a past matter as publishable.",
         {reviewerOption},
         mark<EntryKind::Matter>},
        {"expertise matter",
         "MATTER",
         "Print or change a matter's directory and the attorneys who are screened from it.",
         {{"directory", "Use this directory from now on", "FILE"},
          {"screen", "Screen this attorney; repeats", "ID"},
          {"lift", "Lift this attorney's screen; repeats", "ID"},
          reviewerOption},
         screen},
    };
}

} // namespace winnow::cli
