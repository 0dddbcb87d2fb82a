#include "engine/workbench/queue_progress.h"

#include "engine/review/reviewers.h"
#include "engine/workbench/queues.h"
#include "engine/workbench/rankings.h"

namespace winnow {
namespace {

bool isPositive(const MatterState& state, const QString& model, DocumentNumber document)
{
    const CodingField& field = state.field(model.section(':', 0, 0));
    const QString value = state.coding.choice(document, field.name);
    if (model != field.name)
        return choicesIn(value).contains(model.section(':', 1));
    return field.choice(value) && field.choice(value)->positive;
}

/// The reviewers' mean pace over these decisions; 0 if they are too few to tell.
double paceOf(const MatterState& state, std::span<const Decision* const> served)
{
    constexpr double leastDocuments = 10;
    Coding coding;
    for (const Decision* decision : served)
        coding.apply(*decision);
    double documents = 0;
    double hours = 0;
    for (const ReviewerRecord& record : reviewerRecords(state.fields, coding)) {
        documents += record.perHour.value_or(0) * record.hours;
        hours += record.hours;
    }
    return documents < leastDocuments ? 0 : documents / hours;
}

ProgressFact workLeft(const QueueProgress& progress)
{
    const int left = progress.left();
    // Privilege is called on every document that may be produced, however the ranking runs out.
    const bool canStopEarly = progress.queue.order == QueueOrder::Best && progress.queue.field != privilegeField;
    const std::optional<int> toGo = canStopEarly && left > 0 ? documentsToGo(progress.finds, left) : left;
    if (!toGo)
        return {"Work left", "Not known yet",
                QString("It can be estimated once the rate starts to fall. All %1 would take %2.")
                    .arg(grouped(left), timeToReview(left, progress.perHour))};
    if (toGo == 0)
        return {"Work left", left == 0 ? "None" : "Little",
                left == 0 ? "Every document is coded."
                          : "Fewer than 1 in 20 is now " + progress.word + ". Consider validating."};
    const QString time = timeToReview(*toGo, progress.perHour);
    if (toGo == left)
        return {"Work left", grouped(left), "All that is uncoded: " + time + '.'};
    return {"Work left", "Roughly " + grouped(std::min((*toGo + 9) / 10 * 10, left)),
            QString("Until fewer than 1 in 20 is %1: %2.").arg(progress.word, time)};
}

} // namespace

DocumentSet QueueProgress::pendingFrom(int cutOff) const
{
    DocumentSet above = pending;
    for (const DocumentNumber document : membersOf(pending))
        above.setBit(document, shownScore(ranking->scores, document) >= cutOff);
    return above;
}

QueueProgress progressOf(const MatterState& state, const ReviewQueue& queue, const std::stop_token& stop)
{
    const DocumentSet population = populationOf(state, queue.query, stop);
    QueueProgress progress{queue, wordFor(state, queue.model), population, population, population};
    progress.ranking = learnRanking(state, queue.model, stop);
    for (const DocumentNumber document : membersOf(population)) {
        progress.pending.setBit(document, !isDone(state, queue, document));
        progress.positive.setBit(document, isPositive(state, queue.model, document));
    }
    std::vector<const Decision*> served;
    DocumentSet uncounted = population & ~progress.pending;
    for (const Decision* decision : state.coding.decisions())
        if (decision->queue == queue.id && decision->field == queue.field && decision->origin == Origin::Hand &&
            decision->document < uncounted.size() && uncounted.testBit(decision->document)) {
            uncounted.clearBit(decision->document);
            served.push_back(decision);
            progress.finds.push_back(progress.positive.testBit(decision->document));
        }
    progress.perHour = paceOf(state, served);
    return progress;
}

QList<ProgressFact> factsOf(const QueueProgress& progress)
{
    const Finds& finds = progress.finds;
    const qint64 all = progress.population.count(true);
    const qint64 recent = std::min<qint64>(std::ssize(finds), QueueProgress::recentCount);
    const auto recentFinds = std::count(finds.end() - recent, finds.end(), true);
    return {{"Coded", grouped(all - progress.left()),
             QString("Of %1. The queue served %2.").arg(grouped(all), grouped(std::ssize(finds)))},
            {"Found", grouped(progress.positive.count(true)),
             QString("Coded %1. The queue served %2.").arg(progress.word, grouped(std::ranges::count(finds, true)))},
            {"Recent rate", recent == 0 ? "None yet" : percentOf(double(recentFinds) / double(recent)),
             recent == 0 ? "Code from this queue in Review."
                         : QString("%1 of the last %2 served.").arg(grouped(recentFinds), grouped(recent))},
            {"Pace", progress.perHour > 0 ? grouped(qRound64(progress.perHour)) + " an hour" : "Not known yet",
             "For one reviewer, without breaks."},
            workLeft(progress)};
}

QList<ProgressFact> indicatorsOf(const QueueProgress& progress, double target)
{
    if (progress.queue.order != QueueOrder::Best)
        return {};
    const Knee knee = kneeOf(progress.finds);
    const double chance = progress.finds.empty() ? 1 : chanceOfMissingRecall(progress.finds, progress.left(), target);
    const QString unserved = "It needs documents that were coded from this queue.";
    return {
        {"Knee", knee.isReached ? "Reached" : "Not reached",
         progress.finds.empty()
             ? unserved
             : QString(
                   "Finds came %1 times as fast before the bend as after it. The rule needs %2 times, and %3 served.")
                   .arg(QString::number(knee.ratio, 'f', 1), QString::number(knee.needed), grouped(Knee::leastServed))},
        {QString("Test for %1 recall").arg(percentOf(target)), chance < 0.05 ? "Passed" : "Not passed",
         progress.finds.empty()
             ? unserved
             : QString("If recall were lower, so few recent finds would have a chance of %1. The test needs under 5%.")
                   .arg(chance < 1e-4 ? "almost none" : percentOf(chance))}};
}

QString describeCutOff(const QueueProgress& progress, int cutOff)
{
    const qint64 above = progress.pendingFrom(cutOff).count(true);
    const std::vector<DocumentNumber> found = membersOf(progress.positive);
    const auto below = std::ranges::count_if(
        found, [&](DocumentNumber document) { return shownScore(progress.ranking->scores, document) < cutOff; });
    return QString("At %1 or more: %2. Below it: %3 uncoded, and %4 coded %5.")
        .arg(QString::number(cutOff), counted(above, "uncoded document"), grouped(progress.left() - above),
             grouped(below), progress.word);
}

QString timeToReview(int documents, double perHour)
{
    constexpr double usualPace = 60;
    const double hours = documents / (perHour > 0 ? perHour : usualPace);
    return "about " +
           (hours < 1.5 ? counted(qint64(std::ceil(hours * 60)), "minute") : counted(qRound64(hours), "hour")) +
           (perHour > 0 ? " at the pace so far" : QString(" at %1 an hour").arg(usualPace));
}

QString percentOf(double share)
{
    const double percent = share * 100;
    return (percent > 0 && percent < 10 ? QString::number(percent, 'g', 2)
                                        : QString::number(std::round(percent * 10) / 10)) +
           '%';
}

} // namespace winnow
