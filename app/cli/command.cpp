#include "app/cli/command.h"

#include "app/cli/team_commands.h"
#include "engine/text/table.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace winnow::cli {

void print(const QByteArray& result)
{
    std::fwrite(result.data(), 1, size_t(result.size()), stdout);
}

void printLine(const QString& result)
{
    print(result.toUtf8() + '\n');
}

void printRow(const QStringList& cells)
{
    print(csvLine(cells).chopped(2) + '\n');
}

void printObject(const QJsonObject& object, bool asJson)
{
    if (asJson)
        return print(QJsonDocument(object).toJson());
    for (const QString& name : object.keys()) {
        const QJsonValue value = object[name];
        const QString text =
            value.isArray() ? value.toVariant().toStringList().join("; ") : value.toVariant().toString();
        if (value.isObject())
            printObject(value.toObject(), false);
        else if (!text.isEmpty())
            printLine(name + ": " + text);
    }
}

void tell(const QString& message)
{
    std::fprintf(stderr, "%s\n", qUtf8Printable(message));
}

std::vector<QString> idsOf(const Matter& matter)
{
    std::vector<QString> ids;
    matter.collection().values(Attribute::Id, [&](size_t document, const QString& id) {
        ids.resize(std::max(ids.size(), document + 1));
        ids[document] = id;
    });
    return ids;
}

void printIds(const Matter& matter, std::span<const DocumentNumber> documents)
{
    for (const std::vector<QString> ids = idsOf(matter); const size_t document : documents)
        printLine(ids[document]);
}

QString textOf(std::optional<int> score)
{
    return score ? QString::number(*score) : QString();
}

Monitor progressMonitor()
{
    using namespace std::chrono;
    return {{}, throttled([due = steady_clock::now() + 1s](const Progress& progress) mutable {
                if (steady_clock::now() < due)
                    return;
                due = steady_clock::now() + 2s;
                tell(describe(progress));
            })};
}

MatterState stateOf(const Matter& matter)
{
    const auto snapshot = std::make_shared<Snapshot>(matter.folder(), progressMonitor());
    if (snapshot->size() < matter.collection().size())
        tell(QString("An import is running. This covers the %1 indexed so far.")
                 .arg(counted(snapshot->count(), "document")));
    return MatterState::of(matter, snapshot);
}

const QCommandLineOption reviewerOption("reviewer", "Who is doing this; otherwise your login", "NAME");

QString reviewerOf(const QCommandLineParser& options)
{
    const QString own = loginInUse().isEmpty() ? defaultReviewer() : loginInUse();
    return options.value(reviewerOption).isEmpty() ? own : options.value(reviewerOption);
}

int choiceOf(const QCommandLineParser& options, const QString& option, const QStringList& names)
{
    if (const qsizetype place = names.indexOf(options.value(option).toLower()); place >= 0)
        return int(place);
    throw InputError(QString("--%1 takes one of: %2.").arg(option, names.join(", ")));
}

double numberOf(const QCommandLineParser& options, const QString& option, double least, double most)
{
    bool isNumber = false;
    if (const double number = options.value(option).toDouble(&isNumber); isNumber && number >= least && number <= most)
        return number;
    throw InputError(QString("--%1 takes a number from %2 to %3.").arg(option).arg(least).arg(most, 0, 'g', 10));
}

} // namespace winnow::cli
