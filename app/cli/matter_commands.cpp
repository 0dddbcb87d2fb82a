#include "app/cli/account_commands.h"
#include "app/cli/load_commands.h"
#include "app/cli/people_commands.h"
#include "engine/intake/load_coding.h"
#include "engine/workbench/derived.h"
#include "engine/workbench/sample.h"

#include <QJsonArray>

namespace winnow::cli {
namespace {

const QCommandLineOption json("json", "Print a JSON object");

void import(const QStringList& arguments, const QCommandLineParser& options)
{
    const QString& path = arguments.first();
    const MatterSettings settings{options.value("name"), options.value("prefix"),
                                  QTimeZone(options.value("time-zone").toUtf8())};
    if (MatterFolder{path}.holdsMatter()) {
        const MatterSettings stored = Matter(path).settings();
        if ((options.isSet("name") && stored.name != settings.name) ||
            (options.isSet("prefix") && stored.idPrefix != settings.idPrefix) ||
            (options.isSet("time-zone") && stored.zone != settings.zone))
            throw InputError("The matter already has another name, id prefix or time zone; they are set only once.");
    }
    ImportRequest request{arguments.mid(1), options.value("custodian"),
                          DateOrder(choiceOf(options, "dates", {"auto", "month-first", "day-first"}))};
    request.passwords = passwordsOf(options);
    request.load = loadOptionsOf(options);
    try {
        const ImportResult result = importInto(path, settings, request, progressMonitor());
        std::ranges::for_each(result.notices, tell);
        tellReconciliation(Matter(path), result.import);
        tell(describe(result));
    } catch (const AmbiguousDate& error) {
        throw InputError(error.message() + " Give --dates month-first or --dates day-first.");
    } catch (const UnknownCodingValue& error) {
        throw InputError(error.message() + " Say what it means with --value VALUE=CHOICE.");
    }
}

void status(const QStringList& arguments, const QCommandLineParser& options)
{
    const Matter matter(arguments[0]);
    const Tally tally = matter.collection().tally();
    QJsonObject coded;
    for (const CodingField& field : matter.work().fields()) {
        QHash<QString, int> uses;
        for (const auto values = matter.work().coding().counts(field.name);
             const auto& [value, count] : values.asKeyValueRange())
            for (const QString& name : choicesIn(value))
                uses[name] += count;
        for (const Choice& choice : field.choices)
            coded[field.name + '=' + choice.name] = uses.value(choice.name);
    }
    printObject({{"name", matter.settings().name},
                 {"time_zone", QString(matter.settings().zone.id())},
                 {"documents", tally.documents},
                 {"duplicates", tally.duplicates},
                 {"exceptions", tally.exceptions},
                 {"coded", coded}},
                options.isSet(json));
}

void custodians(const QStringList& arguments, const QCommandLineParser&)
{
    const QList<CustodianTally> all = Matter(arguments[0]).collection().custodians();
    printRow({"custodian", "documents"});
    for (const CustodianTally& custodian : all)
        printRow({custodian.name, QString::number(custodian.documents)});
}

void exceptions(const QStringList& arguments, const QCommandLineParser&)
{
    const QList<Exception> all = Matter(arguments[0]).collection().exceptions();
    printRow({"id", "source", "reason", "detail"});
    for (const Exception& exception : all)
        printRow({exception.id, exception.source, exception.problem.reason, exception.problem.detail});
}

void show(const QStringList& arguments, const QCommandLineParser& options)
{
    const Matter matter(arguments[0]);
    const Collection& collection = matter.collection();
    const Document document = collection.document(matter.numberOf(arguments[1]));
    if (options.isSet("original"))
        return print(collection.original(document));

    const Provenance provenance = collection.provenance(document);
    const auto idOf = [&](DocumentNumber number) { return collection.document(number, Collection::Text::Without).id; };
    QJsonArray paths, problems;
    QJsonObject columns, coding;
    for (const Source& source : provenance.sources)
        paths << source.path;
    for (const Problem& problem : provenance.problems)
        problems << problem.reason + ": " + problem.detail;
    for (const Property& property : provenance.properties)
        columns[property.name] = property.value;
    for (const CodingField& field : matter.work().fields())
        if (const QString choice = matter.work().coding().choice(document.number, field.name); !choice.isEmpty())
            coding[field.name] = choice;

    const Metadata& about = document.metadata;
    QJsonObject object{{"id", document.id},
                       {"type", about.type},
                       {"subject", about.subject},
                       {"from", about.from},
                       {"to", about.to},
                       {"cc", about.cc},
                       {"bcc", about.bcc},
                       {"filename", about.fileName},
                       {"date", about.date.toString(Qt::ISODate)},
                       {"message_id", about.messageId},
                       {"parent", document.parent ? idOf(*document.parent) : QString()},
                       {"family", idOf(document.family)},
                       {"custodians", QJsonArray::fromStringList(provenance.custodians())},
                       {"paths", paths},
                       {"exceptions", problems},
                       {"columns", columns},
                       {"coding", coding}};
    if (options.isSet(json))
        object["text"] = document.text;
    addStructure(object, matter, document);
    printObject(object, options.isSet(json));
    if (!options.isSet(json))
        printLine('\n' + document.text);
}

void sample(const QStringList& arguments, const QCommandLineParser&)
{
    ensureSample(arguments[0], progressMonitor());
    tell("The sample matter is ready. It is fictional, and its coding is model-labelled.");
}

} // namespace

QList<Command> matterCommands()
{
    const QList<Command> commands{
        {"import", "MATTER PATH...", "Import folders, files and load files. Creates the matter if needed.",
         loadFileOptions() +
             QList<QCommandLineOption>{
                 {"custodian", "Who held the files; otherwise each top folder names one", "NAME"},
                 {"dates", "How a load file writes 01/02/2024: month-first or day-first", "ORDER", "auto"},
                 passwordsOption(),
                 {"name", "A new matter's name", "TEXT"},
                 {"prefix", "How a new matter's ids start", "TEXT", MatterSettings().idPrefix},
                 {"time-zone", "A new matter's time zone", "ZONE", "UTC"}},
         import},
        previewCommand(),
        {"sample", "MATTER", "Create the built-in, fictional sample matter.", {}, sample},
        {"status", "MATTER", "Count documents, duplicates, exceptions and coding.", {json}, status},
        {"custodians", "MATTER", "List the custodians as CSV.", {}, custodians},
        {"exceptions", "MATTER", "List what could not be read as CSV.", {}, exceptions},
        {"show", "MATTER ID", "Print a document.", {json, {"original", "Print the bytes that were imported"}}, show},
    };
    return commands + accountCommands();
}

} // namespace winnow::cli
