#include "engine/terms/report.h"

#include "engine/search/parser.h"

namespace winnow {

Query Population::parse(const QString& text) const
{
    return parseQuery(text, fields);
}

std::vector<Hits> Population::hits(std::vector<Query> queries, const DocumentSet& within,
                                   const std::stop_token& stop) const
{
    return countHits(Matcher(index, std::move(queries), stop), within, stop);
}

TermReport runTerms(const QList<Term>& terms, Population population, const TermReport* earlier,
                    const std::stop_token& stop)
{
    QHash<QString, const TermRow*> known;
    if (earlier && earlier->population.index == population.index &&
        earlier->population.documents == population.documents)
        for (const TermRow& row : earlier->rows)
            if (!row.hasFailed() && !usesWorkProduct(*row.query))
                known.insert(row.term.text, &row);

    const DocumentSet none(population.documents.size());
    TermReport report{std::move(population), {}, none, none};
    std::vector<Query> queries;
    std::vector<size_t> waiting;
    for (const Term& term : terms) {
        throwIfStopped(stop);
        TermRow& row = report.rows.emplace_back(TermRow{term, nullptr, {none}});
        if (const TermRow* same = known.value(term.text)) {
            row = {term, same->query, same->hits};
            continue;
        }
        try {
            Query query = report.population.parse(term.text);

            row.query = std::make_shared<const Query>(query);
            queries.push_back(std::move(query));
            waiting.push_back(report.rows.size() - 1);
        } catch (const QueryError& error) {
            row.hits.error = locatedMessage(error, term.text);
        }
    }
    for (size_t i = 0; Hits & hits : report.population.hits(std::move(queries), report.population.documents, stop))
        report.rows[waiting[i++]].hits = hits.error.isEmpty() ? std::move(hits) : Hits{none, 0, hits.error};

    for (const TermRow& row : report.rows) {
        if (!row.isCounted())
            continue;
        report.hitTwice |= report.anyHit & row.hits.documents;
        report.anyHit |= row.hits.documents;
        report.occurrences += row.hits.occurrences;
    }
    return report;
}

} // namespace winnow
