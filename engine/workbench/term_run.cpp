#include "engine/workbench/term_run.h"

#include "engine/workbench/filters.h"

#include <QRandomGenerator>

namespace winnow {
namespace {

Population populationOf(const MatterState& state, const QString& scope, const std::stop_token& stop)
{
    Population population{state.snapshot->index(),
                          {state.snapshot, &state.snapshot->families()},
                          searchFields(state),
                          state.snapshot->documents()};
    try {
        if (!scope.isEmpty())
            population.documents &= search(Matcher(population.index, {population.parse(scope)}, stop), stop);
    } catch (const QueryError& error) {
        throw InputError("The search to count within is faulty. " + locatedMessage(error, scope));
    }
    return population;
}

} // namespace

TermRun runList(const MatterState& state, const TermList& list, const QString& scope, const TermRun* earlier,
                const std::stop_token& stop)
{
    return {state, list, scope,
            runTerms(list.terms, populationOf(state, scope, stop), earlier ? &earlier->report : nullptr, stop),
            Judged(state.coding, state.field(list.field), state.snapshot->size())};
}

QString ReportLine::name() const
{
    return row() ? row()->term.text : m_place == anyTerm ? "Any term" : "No term";
}

DocumentSet ReportLine::documents() const
{
    return row() ? row()->hits.documents : m_place == anyTerm ? m_run->report.anyHit : m_run->report.noHit();
}

DocumentSet ReportLine::withFamilies() const
{
    const TermReport& report = m_run->report;
    return m_place == noTerm ? report.population.documents & ~report.withFamilies(report.anyHit)
                             : report.withFamilies(documents());
}

DocumentSet ReportLine::unique() const
{
    return row() ? m_run->report.uniqueTo(*row()) : documents() & ~m_run->report.hitTwice;
}

qint64 ReportLine::occurrences() const
{
    return row() ? row()->hits.occurrences : m_place == anyTerm ? m_run->report.occurrences : 0;
}

std::shared_ptr<const Matcher> ReportLine::matcher(const std::stop_token& stop) const
{
    std::vector<Query> queries;
    for (const TermRow& each : m_run->report.rows)
        if (&each == row() ? !each.hasFailed() : m_place == anyTerm && each.isCounted())
            queries.push_back(*each.query);
    return std::make_shared<const Matcher>(m_run->report.population.index, std::move(queries), stop);
}

QString ReportLine::query() const
{
    QStringList terms;
    for (const TermRow& each : row() ? std::span(row(), 1) : std::span(m_run->report.rows))
        if (row() ? !each.hasFailed() : each.isCounted())
            terms << '(' + describe(*each.query) + ')';
    terms.sort();
    const QString any = terms.size() == 1 ? terms.first() : '(' + terms.join(" OR ") + ')';
    return (m_place == noTerm ? "NOT " + any : any) +
           (m_run->scope.isEmpty() ? QString() : " AND (" + m_run->scope + ')');
}

Sample ReportLine::draw(int size, const QString& reviewer) const
{
    const auto failed = [this](const TermRow& each) {
        return each.hasFailed() && (row() ? &each == row() : each.term.enabled);
    };
    if (std::ranges::any_of(m_run->report.rows, failed))
        throw InputError("A faulty term leaves the population in doubt. Correct it, or switch it off, first.");
    const DocumentSet population = documents();
    if (population.count(true) == 0)
        throw InputError("There are no documents here to draw from.");
    const quint32 seed = QRandomGenerator::system()->generate();
    return {0,
            row()
                ? name()
                : QString("%1 of “%2”, version %3").arg(name(), m_run->list.name, QString::number(m_run->list.version)),
            query(),
            m_run->list.field,
            int(population.count(true)),
            seed,
            reviewer,
            QDateTime::currentDateTimeUtc(),
            drawAtRandom(population, size_t(size), seed)};
}

QList<Sample> ReportLine::samples() const
{
    QList<Sample> drawn = m_run->state.samples;
    if (!drawn.isEmpty())
        drawn.removeIf(
            [this, own = query()](const Sample& one) { return one.query != own || one.field != m_run->list.field; });
    return drawn;
}

std::vector<DocumentGroup> byCustodian(const Snapshot& snapshot, const DocumentSet& documents)
{
    std::vector<DocumentGroup> holders;
    for (const auto& [name, held] : snapshot.groups(Attribute::Custodian)) {
        DocumentGroup group{name};
        std::ranges::copy_if(held, std::back_inserter(group.documents),
                             [&](int one) { return documents.testBit(one); });
        if (!group.documents.empty())
            holders.push_back(std::move(group));
    }
    return holders;
}

std::vector<ContextLine> inContext(const Snapshot& snapshot, const Matcher& matcher, const DocumentSet& documents,
                                   ContextPlace& place, size_t count, const std::stop_token& stop)
{
    const Collection collection = snapshot.collection();
    std::vector<ContextLine> lines;
    for (Scan scan(matcher, stop); place.document < documents.size(); place = {place.document + 1}) {
        const Spans hits = documents.testBit(place.document) ? allOccurrences(scan, matcher, place.document) : Spans();
        if (hits.empty())
            continue;
        const Document document = collection.document(place.document);
        const size_t taken = std::min(count - lines.size(), hits.size() - place.occurrence);
        for (const TextRange& range : locate(document, std::span(hits).subspan(place.occurrence, taken)))
            lines.push_back({document.number, document.id, range, excerptOf(document, range)});
        place.occurrence += taken;
        if (lines.size() == count)
            break;
    }
    return lines;
}

} // namespace winnow
