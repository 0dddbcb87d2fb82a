#include "app/cli/load_commands.h"

#include "engine/intake/load_preview.h"
#include "engine/workbench/imported_coding.h"

namespace winnow::cli {
namespace {

QList<Property> pairsOf(const QCommandLineParser& options, const QString& option)
{
    QList<Property> pairs;
    for (const QString& given : options.values(option)) {
        if (!given.contains('='))
            throw InputError(QString("--%1 takes two things with “=” between them, not “%2”.").arg(option, given));
        pairs.push_back({given.section('=', 0, -2).trimmed(), given.section('=', -1).trimmed()});
    }
    return pairs;
}

void preview(const QStringList& arguments, const QCommandLineParser& options)
{
    const MatterFolder folder{arguments[0]};
    LoadOptions load = loadOptionsOf(options);
    load.fields = fieldsForImport(folder);
    const LoadPreview shown = previewLoadFile(arguments[1], QTimeZone::utc(), DateOrder::Unknown, load);
    printRow({"column", "target", "example"});
    for (int column = 0; column < shown.header.size(); ++column) {
        const auto filled =
            std::ranges::find_if(shown.firstRows, [&](const QStringList& cells) { return !cells[column].isEmpty(); });
        printRow({shown.header[column], shown.mapping[column],
                  filled == shown.firstRows.end() ? QString() : filled->at(column).left(80).simplified()});
    }
    if (!shown.obstacle.isEmpty())
        throw InputError(shown.obstacle);
    std::ranges::for_each(shown.notices, tell);
    tell(describe(shown));
}

} // namespace

QList<QCommandLineOption> loadFileOptions()
{
    return {{"column", "Import a load file's column as this, or with nothing after = as an ordinary one. Repeats.",
             "heading=target"},
            {"value", "Take this value in a column of coding for this choice, or for none. Repeats.", "value=choice"},
            {"files", "The folder that holds a load file's text, natives and images, if not its own", "folder"}};
}

LoadOptions loadOptionsOf(const QCommandLineParser& options)
{
    return {pairsOf(options, "column"), pairsOf(options, "value"), options.value("files"), options.isSet("column")};
}

Command previewCommand()
{
    return {"preview", "MATTER LOADFILE", "Show how a load file's columns would be imported, and store nothing",
            loadFileOptions(), preview};
}

} // namespace winnow::cli
