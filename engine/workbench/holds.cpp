#include "engine/workbench/holds.h"

#include "engine/intake/digest.h"
#include "engine/review/reviewers.h"
#include "engine/store/labelled_ranges.h"
#include "engine/text/error.h"
#include "engine/workbench/lookups.h"
#include "engine/workbench/structure.h"

#include <QSet>

namespace winnow {
namespace {

/// What is known about all the items at once, so that judging one reads nothing.
struct Findings {
    QHash<DocumentNumber, QString> barred; ///< Of the waived.
    std::vector<DocumentNumber> conflicts;
    QHash<DocumentNumber, qint64> reread; ///< When, most recently.
    std::vector<DocumentNumber> withHidden;
};

Findings findingsOn(const DeliveryState& state, const Collection& collection, std::span<const PlannedItem> plan,
                    const std::stop_token& stop)
{
    DocumentSet waived(state.matter.snapshot->size());
    for (const PlannedItem& item : plan)
        waived.setBit(item.document, state.clearances.contains({item.document, waiverKind}) &&
                                         state.matter.coding.choice(item.document, privilegeField).isEmpty());
    Findings findings{barsToWaiver(state, waived, stop),
                      privilegeConflicts(state.matter.coding),
                      {},
                      documentsWithHiddenContent(collection)};
    Statement row = collection.database().run("SELECT document, max(time) FROM rereadings GROUP BY document");
    while (row.next())
        findings.reread[row.number(0)] = row.wideNumber(1);
    return findings;
}

/// The nearest document that is kept back and that this one is part of. A message's own attachments are not part of it
/// in this sense: they are commonly not privileged when it is.
std::optional<DocumentNumber> enclosureOf(const DeliveryState& state, const Collection& collection,
                                          DocumentNumber document)
{
    for (const DocumentNumber ancestor : ancestorsOf(state.parents, document))
        if (ancestor < state.keptBack.size() && state.keptBack.testBit(ancestor) &&
            (state.parents.contains(ancestor) ||
             !isMail(collection.document(ancestor, Collection::Text::Without).metadata)))
            return ancestor;
    return std::nullopt;
}

void addHolds(QList<ProductionHold>& holds, const DeliveryState& state, const Collection& collection,
              const Findings& findings, const PlannedItem& item)
{
    const DocumentNumber number = item.document;
    const Coding& coding = state.matter.coding;
    const Decision* call = coding.latest(number, privilegeField);
    const bool isDecided = call && !call->choice.isEmpty();
    const auto hold = [&](HoldKind kind, const QString& reason, const QByteArray& evidence = {}) {
        holds.append({number, {}, kind, reason, digestOf(evidence)});
    };

    if (findings.barred.contains(number))
        hold(HoldKind::LapsedWaiver, QString("Its waiver no longer holds, since %1.").arg(findings.barred[number]));
    else if (!isDecided && !state.clearances.contains({number, waiverKind}))
        hold(HoldKind::Undecided, "It has no privilege decision.");

    if (item.form != DeliveryForm::Redacted && !item.redactions.isEmpty())
        hold(HoldKind::StrayRedaction, "It has passages marked for redaction, but is not coded partly privileged.");
    else if (item.form == DeliveryForm::Redacted && item.redactions.isEmpty())
        hold(HoldKind::Unmarked, "It is coded partly privileged, but no passage is marked.");
    else if (!item.redactions.isEmpty())
        if (const Document document = collection.document(number);
            std::ranges::any_of(item.redactions, [&](const Redaction& one) { return one.isStale(document); }))
            hold(HoldKind::StaleRedaction, "Its text has changed since its passages were marked.");

    const QByteArray lastCall = call ? call->uuid.toUtf8() : QByteArray();
    if (isDecided && std::ranges::binary_search(findings.conflicts, number))
        hold(HoldKind::Conflict, "Its coding is in conflict: someone else's privilege call protected more.", lastCall);
    else if (item.form < DeliveryForm::Redacted && !coding.choice(number, basisField).isEmpty())
        hold(HoldKind::Conflict,
             "Its coding is in conflict: it has a basis for privilege, but is not coded privileged.",
             lastCall + coding.latest(number, basisField)->uuid.toUtf8());

    const QByteArray reading = QByteArray::number(findings.reread.value(number));
    if (isDecided && findings.reread.value(number) > call->time.toMSecsSinceEpoch())
        hold(HoldKind::Reread, "A retry has changed its text since its privilege decision was made.", reading);

    if (const auto enclosure = enclosureOf(state, collection, number);
        enclosure && item.form < DeliveryForm::Redacted) {
        hold(HoldKind::Enclosed,
             QString("It lies inside %1, which is coded privileged.")
                 .arg(collection.document(*enclosure, Collection::Text::Without).id),
             QByteArray::number(*enclosure) + ' ' + reading);
        holds.last().source = enclosure;
    }
    if (std::ranges::binary_search(findings.withHidden, number)) {
        const QString hidden = describeHiddenContent(labelledRanges(collection, number));
        hold(HoldKind::Hidden, QString("Its %1 would go with it.").arg(hidden), hidden.toUtf8() + reading);
    }
}

} // namespace

QString deliveryStamp(const Matter& matter)
{
    Statement row = matter.work().database().local().run(R"(
        SELECT (SELECT max(sequence) FROM decisions WHERE field IN (?, ?)), (SELECT max(id) FROM redactions),
               (SELECT count(*) FROM removed_redactions), (SELECT max(id) FROM clearances),
               (SELECT count(*) FROM role_marks), (SELECT count(*) FROM name_edits),
               (SELECT count(*) FROM term_versions), (SELECT count(*) FROM occurrence_marks),
               (SELECT count(*) FROM purged_documents))",
                                                         privilegeField, basisField);
    QStringList parts{QString::number(matter.collection().revision()), QString::number(matter.collection().size())};
    row.next();
    for (int column = 0; column < 9; ++column)
        parts << row.text(column);
    return parts.join(' ');
}

DeliveryState deliveryStateOf(const QString& path, const MatterState* known, const Monitor& monitor)
{
    Matter matter(path);
    const QString stamp = deliveryStamp(matter); // First, so that it misses nothing that changes during the rest.
    matter.work().follow();
    const bool isCurrent = known && known->snapshot && known->snapshot->size() == matter.collection().size() &&
                           known->snapshot->folder().revision == matter.collection().revision();
    MatterState now =
        MatterState::of(matter, isCurrent ? known->snapshot : std::make_shared<Snapshot>(matter.folder(), monitor));
    if (isCurrent)
        now.boilerplate = known->boilerplate;
    DeliveryState state = deliveryStateFrom(now);
    state.stamp = stamp;
    return state;
}

DeliveryState deliveryStateFrom(const MatterState& state)
{
    const Snapshot& snapshot = *state.snapshot;
    const Database work = workOf(snapshot);
    return {state, standingRedactions(work), standingClearances(work), parentsIn(snapshot.collection()),
            protectedDocuments(state.coding, snapshot.documents())};
}

QList<ProductionHold> holdsOn(const DeliveryState& state, std::span<const PlannedItem> plan, const Monitor& monitor)
{
    monitor.report({"Checking for privilege"});
    const Collection collection = state.matter.snapshot->collection();
    const Findings findings = findingsOn(state, collection, plan, monitor.stop);
    QHash<DocumentNumber, QList<ProductionHold>> repeats;
    for (const ProductionHold& hold : repeatHolds(state, plan, monitor.stop))
        repeats[hold.document] << hold;

    QList<ProductionHold> holds;
    for (const PlannedItem& item : plan) {
        throwIfStopped(monitor.stop);
        if (item.form == DeliveryForm::Withheld)
            continue;
        addHolds(holds, state, collection, findings, item);
        holds += repeats.value(item.document);
    }
    holds.removeIf([&](const ProductionHold& hold) { return isCleared(state.clearances, hold); });
    Statement id = collection.database().prepare("SELECT id FROM documents WHERE number = ?");
    for (ProductionHold& hold : holds)
        hold.id = id.run(hold.document).single<QString>().value_or(QString());
    return holds;
}

QString remedyFor(HoldKind kind)
{
    switch (kind) {
    case HoldKind::Undecided:
        return "Code its privilege, or waive the decision if it shows no sign of privilege.";
    case HoldKind::LapsedWaiver:
        return "Code its privilege.";
    case HoldKind::Unmarked:
        return "Mark the privileged passages, or code it wholly privileged.";
    case HoldKind::StaleRedaction:
        return "Remove its redactions, and mark the passages again.";
    case HoldKind::StrayRedaction:
        return "Code it partly privileged, or remove its redactions.";
    case HoldKind::Hidden:
        return "Read what is hidden. Then code it privileged, or clear it to go as it is.";
    case HoldKind::Metadata:
        return "Read the words. Then code it privileged, wholly or partly, so that its native stays back; or clear it.";
    default:
        return "Read it. Then code it privileged or redact it, or clear it to go as it is.";
    }
}

} // namespace winnow
