#include "engine/workbench/queues.h"

#include "engine/review/queue.h"
#include "engine/review/validation.h"
#include "engine/search/parser.h"
#include "engine/workbench/filters.h"
#include "engine/workbench/rankings.h"
#include "engine/workbench/seeding.h"

namespace winnow {
namespace {

Priority oldestFirst(const Snapshot& snapshot)
{
    return [&dates = snapshot.familyDates()](size_t document) {
        return -double(dates[document].value_or(std::numeric_limits<qint64>::max()));
    };
}

} // namespace

QList<ReviewQueue> queuesOf(const MatterState& state)
{
    QList<ReviewQueue> queues = state.queues;
    if (!state.validations.isEmpty() && !state.validations.last().closed.isValid()) {
        const Validation& open = state.validations.last();
        queues.push_back(
            {open.queue(), QString("Validation %1").arg(open.id), {}, open.field, open.field, QueueOrder::Random});
    }
    return queues;
}

ReviewQueue queueNamed(const MatterState& state, const QString& name)
{
    QStringList names;
    for (const ReviewQueue& queue : queuesOf(state)) {
        if (queue.id == name || queue.name.compare(name.simplified(), Qt::CaseInsensitive) == 0)
            return queue;
        names << queue.name;
    }
    throw InputError(QString("There is no queue named “%1”. The queues are: %2.").arg(name, names.join(", ")));
}

const Validation* validationOf(const MatterState& state, const ReviewQueue& queue)
{
    return !state.validations.isEmpty() && state.validations.last().queue() == queue.id ? &state.validations.last()
                                                                                        : nullptr;
}

void checkQueue(const MatterState& state, const ReviewQueue& queue)
{
    if (const auto field = std::ranges::find(state.fields, queue.field, &CodingField::name);
        field == state.fields.end() || field->retired)
        throw InputError(QString("There is no coding field “%1” in use.").arg(queue.field));
    rankingTarget(state, queue.model);
    try {
        if (!queue.query.trimmed().isEmpty())
            parseQuery(queue.query, searchFields(state));
    } catch (const QueryError& error) {
        throw InputError(locatedMessage(error, queue.query));
    }
}

QString describeOrder(const MatterState& state, const ReviewQueue& queue)
{
    if (queue.order == QueueOrder::Date)
        return "oldest first";
    if (queue.order == QueueOrder::Random)
        return "in random order";
    if (randomSeedOf(state, queue.model))
        return QString("at random until %1 are %2").arg(positivesFromRandomSeeding).arg(wordFor(state, queue.model));
    return QString(queue.order == QueueOrder::Best ? "likeliest to be %1 first" : "least certain to be %1 or not first")
        .arg(wordFor(state, queue.model));
}

DocumentSet populationOf(const MatterState& state, const QString& query, const std::stop_token& stop)
{
    if (query.trimmed().isEmpty())
        return state.snapshot->documents();
    const Matcher matcher(state.snapshot->index(), std::vector{parseQuery(query, searchFields(state))}, stop);
    return state.snapshot->families().completed(search(matcher, stop)) & state.snapshot->documents();
}

bool isDone(const MatterState& state, const ReviewQueue& queue, DocumentNumber document)
{
    if (const Validation* validation = validationOf(state, queue))
        return std::ranges::count(validation->sample, document) == 0 ||
               !blindAnswer(state.coding, *validation, document).isEmpty();
    return !state.coding.choice(document, queue.field).isEmpty();
}

DocumentSet pendingIn(const MatterState& state, const ReviewQueue& queue, const std::stop_token& stop)
{
    DocumentSet pending = populationOf(state, queue.query, stop);
    for (const DocumentNumber document : membersOf(pending))
        if (const Decision* decision = state.coding.latest(document, queue.field))
            pending.setBit(document, decision->choice.isEmpty());
    return pending;
}

std::vector<DocumentNumber> queueOrder(const MatterState& state, const ReviewQueue& queue, const std::stop_token& stop)
{
    const Snapshot& snapshot = *state.snapshot;
    if (const Validation* validation = validationOf(state, queue)) {
        std::vector<DocumentNumber> left = validation->sample;
        std::erase_if(left, [&](DocumentNumber document) {
            return document >= snapshot.size() || !snapshot.documents().testBit(document) ||
                   !blindAnswer(state.coding, *validation, document).isEmpty();
        });
        return left;
    }

    const DocumentSet pending = pendingIn(state, queue, stop);
    if (queue.order == QueueOrder::Date)
        return prioritize(pending, oldestFirst(snapshot), snapshot.families());
    const auto seed =
        queue.order == QueueOrder::Random ? quint32(qChecksum(queue.id.toUtf8())) : randomSeedOf(state, queue.model);
    if (seed)
        return prioritize(pending, shuffledBy(*seed), snapshot.families());
    const std::shared_ptr<const Ranking> ranking = rankingOf(state, queue.model, stop);
    return prioritize(pending, (queue.order == QueueOrder::Best ? bestScoreFirst : leastCertainFirst)(ranking->scores),
                      snapshot.families());
}

void checkBlind(const MatterState& state, const ReviewQueue& queue, const QList<Decision>& decisions)
{
    const Validation* validation = validationOf(state, queue);
    for (const Decision& decision : decisions)
        if (validation && (decision.field != queue.field || decision.origin != Origin::Hand ||
                           std::ranges::count(validation->sample, decision.document) == 0))
            throw InputError(QString("A validation takes only %1, by hand, on the documents of its sample.")
                                 .arg(state.field(queue.field).label.toLower()));
}

MatterState blinded(MatterState state, const ReviewQueue& queue)
{
    Coding own;
    for (const Decision* decision : state.coding.decisions())
        if (decision->queue == queue.id)
            own.apply(*decision);
    state.coding = std::move(own);
    for (CodingField& field : state.fields) { // What cannot be seen must not be overwritten.
        field.retired |= field.name != queue.field;
        field.propagation.clear();
    }
    state.marks.clear();
    state.rankings.clear();
    state.scores.clear();
    return state;
}

} // namespace winnow
