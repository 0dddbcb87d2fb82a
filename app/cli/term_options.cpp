#include "app/cli/term_options.h"

#include <QFileInfo>

namespace winnow::cli {

QList<QCommandLineOption> runOptions(const QList<QCommandLineOption>& more)
{
    return QList<QCommandLineOption>{{"within", "Count only within the saved search of this name", "NAME"},
                                     {"field", "The coding that judges the terms: responsive or privilege", "FIELD"}} +
           more;
}

TermList storedList(const MatterState& state, const QString& name)
{
    for (const TermList& list : state.lists)
        if (list.name.compare(name, Qt::CaseInsensitive) == 0)
            return list;
    throw InputError(QString("There is no file or stored term list named “%1”.").arg(name));
}

std::pair<TermList, QStringList> namedList(const MatterState& state, const QString& fileOrName)
{
    if (QFileInfo::exists(fileOrName)) {
        const ListFile file = readListFile(fileOrName);
        std::ranges::for_each(file.notices, tell);
        return {{.name = QFileInfo(fileOrName).fileName(), .field = responsiveField, .terms = file.terms},
                file.written};
    }
    const TermList list = storedList(state, fileOrName);
    QStringList written;
    std::ranges::transform(list.terms, std::back_inserter(written), &Term::text);
    return {list, written};
}

std::shared_ptr<const TermRun> run(const Matter& matter, const MatterState& state, TermList list,
                                   const QCommandLineParser& options)
{
    const auto given = [names = options.optionNames()](const char* name) { return names.contains(name); };
    if (given("field"))
        list.field = matter.work().field(options.value("field")).name;
    if (!given("within"))
        return std::make_shared<TermRun>(runList(state, list, {}));
    const auto scope = std::ranges::find(state.searches, options.value("within"), &SavedSearch::name);
    if (scope == state.searches.end())
        throw InputError(QString("There is no saved search named “%1”.").arg(options.value("within")));
    return std::make_shared<TermRun>(runList(state, list, scope->query));
}

QString countOf(const DocumentSet& documents)
{
    return QString::number(documents.count(true));
}

void drawSample(Matter& matter, const ReportLine& line, const QCommandLineParser& options)
{
    const Sample sample = line.draw(int(numberOf(options, "size", 1, 1e6)), reviewerOf(options));
    const int id = storeSample(matter.work().database(), sample);
    printLine(QString::number(id));
    tell(QString("Drew %1 of %2. To code them, search: %3")
             .arg(grouped(std::ssize(sample.documents)), counted(sample.population, "document"),
                  uncodedQuery(id, sample.field)));
}

} // namespace winnow::cli
