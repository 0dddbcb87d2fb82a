#include "engine/workbench/quality.h"

#include "engine/review/reviewers.h"
#include "engine/review/rules.h"
#include "engine/store/fields.h"
#include "engine/text/wording.h"
#include "engine/workbench/doubts.h"
#include "engine/workbench/kin.h"

namespace winnow {
namespace {

using Kind = QualityQueue::Kind;
using Findings = std::vector<QualityFinding>;

/// Whether the document has been checked in this queue, and its calls are still what was checked.
bool isSettled(const Coding& coding, const QualityQueue& queue, DocumentNumber document)
{
    if (queue.kind == Kind::Flagged || queue.kind == Kind::Conflicts || queue.kind == Kind::Incomplete)
        return false; // These end by themselves, with their cause.
    QSet<QString> undone;
    const QList<Decision> history = coding.history(document);
    for (auto entry = history.crbegin(); entry != history.crend(); ++entry) {
        if (entry->origin == Origin::Undo)
            undone << entry->undoes;
        else if (entry->queue == queue.recordedAs() && queue.fields.contains(entry->field) &&
                 !undone.contains(entry->uuid))
            return queue.kind == Kind::Sample || entry->choice == coding.choice(document, entry->field);
    }
    return false;
}

Findings flagged(const MatterState& state)
{
    Findings found;
    for (const Decision& flag : state.coding.standing(flagField)) {
        const QString note = state.coding.choice(flag.document, notesField).simplified().left(300);
        found.push_back({flag.document, "Flagged by " + flag.reviewer + (note.isEmpty() ? "." : ": " + note)});
    }
    return found;
}

QString describeRivals(const Coding& coding, DocumentNumber document, const CodingField& field)
{
    const auto shown = [&](const QString& value) {
        return value.isEmpty() ? "blank" : field.labelOf(value).simplified().left(100);
    };
    QStringList calls;
    for (const Decision* call : coding.unsettled(document, field.name))
        calls << QString("%1 (%2)").arg(shown(call->choice), call->reviewer);
    calls.sort();
    return QString("%1: %2. For now it is %3.")
        .arg(field.label, calls.join(" against "), shown(coding.choice(document, field.name)));
}

Findings conflicting(const MatterState& state)
{
    Findings found;
    for (const DocumentNumber document : privilegeConflicts(state.coding))
        found.push_back({document, describeCall(state, document, privilegeField) +
                                       ", but someone else's call protected more. It cannot be produced meanwhile."});

    QMap<DocumentNumber, QStringList> reasons;
    for (const Decision* decision : state.coding.decisions())
        if (decision->saw && !reasons.contains(decision->document)) {
            QStringList& sentences = reasons[decision->document];
            for (const CodingField* field : rivalFields(state.fields, state.coding, decision->document))
                sentences << describeRivals(state.coding, decision->document, *field);
        }
    for (const QualityFinding& known : found)
        reasons.remove(known.document);
    for (const auto& [document, sentences] : reasons.asKeyValueRange())
        if (!sentences.isEmpty())
            found.push_back({document, sentences.join(' ')});
    return found;
}

Findings incomplete(const MatterState& state)
{
    Findings found;
    for (const DocumentNumber document : membersOf(state.snapshot->documents())) {
        QStringList messages;
        for (const BrokenRule& rule : brokenRules(state.fields, codingOf(state.fields, state.coding, document)))
            messages << rule.message;
        if (!messages.isEmpty())
            found.push_back({document, messages.join(' ')});
    }
    return found;
}

Findings inconsistent(const MatterState& state, const QualityQueue& queue)
{
    Findings found;
    const CodingField& field = state.field(queue.fields.first());
    for (const std::vector<DocumentNumber>& group : kinGroups(*state.snapshot, queue.kin)) {
        QMap<QString, std::vector<DocumentNumber>> byValue;
        for (const DocumentNumber document : group)
            if (const QString value = state.coding.choice(document, field.name); !value.isEmpty())
                byValue[value].push_back(document);
        if (byValue.size() < 2)
            continue;
        QStringList parts;
        for (const auto& [value, documents] : byValue.asKeyValueRange())
            parts << grouped(std::ssize(documents)) + ' ' + field.labelOf(value).toLower();
        QList<std::vector<DocumentNumber>> sides = byValue.values();
        std::ranges::stable_sort(sides, {}, &std::vector<DocumentNumber>::size); // The odd ones out come first.
        for (const std::vector<DocumentNumber>& side : std::as_const(sides))
            for (const DocumentNumber document : side)
                found.push_back({document, QString("%1. With its %2: %3.")
                                               .arg(describeCall(state, document, field.name), kinWord(queue.kin),
                                                    parts.join(", "))});
    }
    return found;
}

/// Each decision's uuid is random and permanent, so the lowest are a fair draw that stays put as the work grows.
Findings sampled(const MatterState& state, const QualityQueue& queue)
{
    QSet<DocumentNumber> seen;
    std::vector<const Decision*> firsts;
    for (const Decision* decision : state.coding.decisions())
        if (decision->reviewer == queue.reviewer && decision->origin == Origin::Hand && !isQualityCheck(*decision) &&
            !decision->choice.isEmpty() && queue.fields.contains(decision->field) &&
            !seen.contains(decision->document)) {
            seen << decision->document;
            firsts.push_back(decision);
        }
    std::ranges::sort(firsts, {}, &Decision::uuid);
    const size_t share = (firsts.size() * size_t(queue.percent) + 99) / 100;
    Findings found;
    for (const Decision* first :
         std::span(firsts).first(std::min(firsts.size(), std::max<size_t>(share, smallestQualitySample))))
        found.push_back({first->document, QString("Drawn at random from the work of %1.").arg(queue.reviewer)});
    return found;
}

void dropSettled(const MatterState& state, const QualityQueue& queue, Findings& found)
{
    std::erase_if(found, [&, &present = state.snapshot->documents()](const QualityFinding& one) {
        return one.document >= present.size() || !present.testBit(one.document) ||
               isSettled(state.coding, queue, one.document);
    });
}

} // namespace

QList<QualityQueue> qualityQueues(const QList<CodingField>& fields)
{
    QList<QualityQueue> queues{
        {Kind::Flagged, "flagged", "Flagged for the lead", {flagField}},
        {Kind::Conflicts, conflictQueue.section(':', 1), "Calls in conflict", {privilegeField}},
        {Kind::Occurrences, "occurrences", "Not privileged, with a high-scoring occurrence", {privilegeField}},
        {Kind::Incomplete, "incomplete", "A required field is blank"}};
    for (const CodingField& field : fields) {
        if (!field.isLearnable() || field.retired)
            continue;
        queues.append({Kind::Disputed, "disputed:" + field.name, field.label + ": the model disagrees", {field.name}});
        for (const Kin kin : {Kin::Duplicates, Kin::Thread, Kin::Family})
            queues.append({Kind::Inconsistent,
                           kinNames[int(kin)] + ':' + field.name,
                           QString("%1: inconsistent with its %2").arg(field.label, kinWord(kin)),
                           {field.name},
                           kin});
    }
    return queues;
}

QualityQueue reviewerSample(const QList<CodingField>& fields, const QString& reviewer)
{
    QualityQueue queue{
        .kind = Kind::Sample, .id = "sample:" + reviewer, .name = "Random sample: " + reviewer, .reviewer = reviewer};
    for (const CodingField& field : fields)
        if (field.kind == FieldKind::Single && field.name != flagField && !field.retired)
            queue.fields << field.name;
    return queue;
}

QualityQueue qualityQueue(const QList<CodingField>& fields, const QString& id)
{
    const QString wanted = id.startsWith("quality:") ? id.section(':', 1) : id;
    if (wanted.startsWith("sample:", Qt::CaseInsensitive))
        return reviewerSample(fields, wanted.section(':', 1));
    QStringList ids;
    for (const QualityQueue& queue : qualityQueues(fields)) {
        if (queue.id == wanted.toLower())
            return queue;
        ids << queue.id;
    }
    throw InputError(QString("There is no queue “%1”. The queues are: %2, sample:REVIEWER.").arg(id, ids.join(", ")));
}

QualityFindings findingsOf(const MatterState& state, const QualityQueue& queue, const std::stop_token& stop)
{
    QualityFindings findings;
    switch (queue.kind) {
    case Kind::Flagged:
        findings = {flagged(state)};
        break;
    case Kind::Conflicts:
        findings = {conflicting(state)};
        break;
    case Kind::Incomplete:
        findings = {incomplete(state)};
        break;
    case Kind::Occurrences:
        findings = missedOccurrences(state, stop);
        break;
    case Kind::Disputed:
        findings = disputedCalls(state, state.field(queue.fields.first()), stop);
        break;
    case Kind::Inconsistent:
        findings = {inconsistent(state, queue)};
        break;
    case Kind::Sample:
        findings = {sampled(state, queue)};
        if (findings.documents.empty())
            findings.obstacle = QString("“%1” has made no call by hand.").arg(queue.reviewer);
        break;
    }
    dropSettled(state, queue, findings.documents);
    return findings;
}

Finder qualityFinder(const QualityQueue& queue, std::optional<QualityFindings> known)
{
    // The list is found again after each check, and a model's doubts must hold still meanwhile.
    const auto kept = std::make_shared<std::optional<QualityFindings>>(std::move(known));
    return [queue, kept](const MatterState& state, Order order, const std::stop_token& stop) {
        if (!*kept || !queue.needsModel())
            *kept = findingsOf(state, queue, stop);
        QualityFindings findings = **kept;
        if (!findings.obstacle.isEmpty())
            throw InputError(findings.obstacle);
        dropSettled(state, queue, findings.documents);
        std::vector<DocumentNumber> documents;
        std::ranges::transform(findings.documents, std::back_inserter(documents), &QualityFinding::document);
        Results results = inOrder(state, setOf(documents, state.snapshot->size()), nullptr, order, stop);
        if (order == Order::Relevance)
            results.documents = std::move(documents);
        results.check = queue.recordedAs();
        for (const auto& [document, reason] : findings.documents)
            results.reasons[document] = reason;
        return results;
    };
}

QList<Decision> checkedIn(const Coding& coding, const QualityQueue& queue, DocumentNumber document,
                          QList<Decision> corrections)
{
    QStringList fields = queue.kind == Kind::Incomplete ? QStringList() : queue.fields;
    if (queue.kind == Kind::Conflicts)
        for (const Decision& entry : coding.history(document))
            if (std::ranges::any_of(coding.unsettled(document, entry.field), [&](const Decision* call) {
                    return call->choice != coding.choice(document, entry.field);
                }))
                fields << entry.field;
    for (const QString& field : std::as_const(fields))
        if (const Decision* call = coding.latest(document, field);
            call && std::ranges::count(corrections, field, &Decision::field) == 0)
            corrections.append({document, field, queue.kind == Kind::Flagged ? QString() : call->choice});
    for (Decision& decision : corrections)
        decision.queue = queue.recordedAs();
    return corrections;
}

} // namespace winnow
