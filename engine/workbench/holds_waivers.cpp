#include "engine/search/parser.h"
#include "engine/workbench/filters.h"
#include "engine/workbench/holds.h"
#include "engine/workbench/learning.h"
#include "engine/workbench/lookups.h"
#include "engine/workbench/structure.h"

#include <QSet>

namespace winnow {
namespace {

/// In any field, footers included. A term that cannot be run hits everything.
DocumentSet withPrivilegeTerms(const MatterState& state, const DocumentSet& among, const std::stop_token& stop)
{
    const QList<SearchField> fields = searchFields(state);
    std::vector<Query> queries = parseTerms(termsOf(state, privilegeField), fields);
    for (const QString& term : privilegeTerms)
        for (const char* part : {"from:", "to:", "cc:", "bcc:", "filename:"})
            queries.push_back(parseQuery(part + term, fields));
    DocumentSet found(among.size());
    for (const Hits& hits : countHits(Matcher(state.snapshot->index(), std::move(queries), stop), among, stop))
        found |= hits.error.isEmpty() ? hits.documents : among;
    return found;
}

} // namespace

QHash<DocumentNumber, QString> barsToWaiver(const DeliveryState& state, const DocumentSet& documents,
                                            const std::stop_token& stop)
{
    if (documents.count(true) == 0)
        return {};
    const MatterState& matter = state.matter;
    const Snapshot& snapshot = *matter.snapshot;
    const DocumentSet withTerms = withPrivilegeTerms(matter, documents, stop);
    const auto people = peopleOf(matter, stop);
    const bool knowsAttorneys =
        std::ranges::count(matter.peopleMarks.roles, std::optional(PrivilegeRole::Conferring), &RoleMark::role) > 0;
    const auto scores = knowsAttorneys ? scoresOf(matter, privilegeField, stop) : std::make_shared<FieldScores>();
    const auto unread = unreadIn(snapshot.collection());
    const DocumentGroups& threads = snapshot.structure({stop})->threads.groups;
    const auto threadOf = [&](DocumentNumber document) { return threads.head(snapshot.families().top(document)); };
    QSet<DocumentNumber> privilegedThreads;
    for (const DocumentNumber document : membersOf(state.keptBack))
        privilegedThreads << threadOf(document);

    const auto hasAttorney = [&](DocumentNumber document) {
        bool has = false;
        people->visitRoles(document,
                           [&](PrivilegeRole role, Field, bool) { has |= role == PrivilegeRole::Conferring; });
        return has;
    };
    const auto barTo = [&](DocumentNumber document) -> QString {
        if (unread.contains(document) || snapshot.index()->tokens(document).empty())
            return "it has content that could not be read";
        if (withTerms.testBit(document))
            return "it has a privilege term";
        if (hasAttorney(document) || std::ranges::any_of(ancestorsOf(state.parents, document), hasAttorney))
            return "an attorney is on it or on its message";
        if (privilegedThreads.contains(threadOf(document)) || state.redactions.contains(document))
            return "part of its family or thread is privileged";
        if (!knowsAttorneys)
            return "nobody in the matter is marked as an attorney yet";
        const std::optional<int> score = shownScore(scores->scores, document);
        return !score                         ? "there is not enough privilege coding to score it yet"
               : *score >= highPrivilegeScore ? "it has a high privilege score"
                                              : "";
    };
    QHash<DocumentNumber, QString> bars;
    for (const DocumentNumber document : membersOf(documents))
        if (const QString bar = barTo(document); !bar.isEmpty())
            bars.insert(document, bar);
    return bars;
}

} // namespace winnow
