#include "engine/workbench/producing.h"

#include "engine/deliver/volume.h"
#include "engine/text/privacy.h"
#include "engine/workbench/backups.h"
#include "engine/workbench/lookups.h"
#include "engine/workbench/results.h"
#include "engine/workbench/team.h"

#include <QSet>

namespace winnow {
namespace {

/// How often a finished delivery is checked again, while reviewers go on coding, before it is given up.
constexpr int patientChecks = 3;

std::vector<PlannedItem> planFor(const DeliveryState& state, const DocumentSet& documents)
{
    const Snapshot& snapshot = *state.matter.snapshot;
    return planDelivery(snapshot.collection(), snapshot.families(), state.matter.coding, state.redactions,
                        documents & snapshot.documents());
}

QStringList noticesOn(const DeliveryState& state, std::span<const PlannedItem> plan)
{
    const Snapshot& snapshot = *state.matter.snapshot;
    const Coding& coding = state.matter.coding;
    const BatesNumbers given = storedBates(workOf(snapshot));
    const auto unread = unreadIn(snapshot.collection());

    QStringList notices;
    const auto notice = [&](const QString& text, const auto& applies) {
        if (const qint64 count = std::ranges::count_if(plan, applies))
            notices << text.arg(counted(count, "document"));
    };
    notice("Produced before, and sent again under the same Bates numbers: %1. Add AND produced:no to leave them out.",
           [&](const PlannedItem& item) { return given.contains(item.document); });
    notice("Sent under a waiver, with no privilege decision: %1.", [&](const PlannedItem& item) {
        return coding.choice(item.document, privilegeField).isEmpty() &&
               state.clearances.contains({item.document, waiverKind});
    });
    notice("Coded not privileged only in bulk or by propagation: %1.", [&](const PlannedItem& item) {
        const Decision* call = coding.latest(item.document, privilegeField);
        return call && call->choice == u"no" && (call->origin == Origin::Bulk || call->origin == Origin::Propagated);
    });
    notice(
        "Sent as natives with content that Winnow could not read, and so could not check: %1.",
        [&](const PlannedItem& item) { return item.form == DeliveryForm::Native && unread.contains(item.document); });
    notice("Sent as text only, since the matter has no native of them to send: %1. Page images are not produced.",
           [&](const PlannedItem& item) { return item.form == DeliveryForm::Text && item.within.isEmpty(); });
    notice("Privileged with no basis or no subject matter, which the privilege log will show as not stated: %1.",
           [&](const PlannedItem& item) {
               return item.form >= DeliveryForm::Redacted &&
                      (coding.choice(item.document, basisField).isEmpty() ||
                       coding.choice(item.document, subjectMatterField).isEmpty());
           });
    return notices;
}

/// Throws unless what was written is what would be written now. Returns the state that this was true of.
DeliveryState checkAgain(const DeliveryState& before, std::span<const PlannedItem> written, const Monitor& monitor)
{
    const Snapshot& old = *before.matter.snapshot;
    DeliveryState now = deliveryStateOf(old.folder().path, &before.matter, monitor);
    const Snapshot& snapshot = *now.matter.snapshot;
    DocumentSet documents(snapshot.size());
    bool hasSameFamilies = snapshot.folder().revision == old.folder().revision;
    for (const PlannedItem& item : written) {
        documents.setBit(item.document);
        hasSameFamilies =
            hasSameFamilies && (old.families().top(item.document) != item.document ||
                                old.families().members(item.document) == snapshot.families().members(item.document));
    }
    const std::vector<PlannedItem> plan = planFor(now, documents);
    if (!hasSameFamilies || !isSamePlan(plan, written))
        throw InputError("The documents or their privilege coding changed while they were being written. Nothing was "
                         "produced, and no Bates number was used. Try again.");
    if (QList<ProductionHold> holds = holdsOn(now, plan, monitor); !holds.isEmpty())
        throw ProductionRefused(std::move(holds));
    return now;
}

} // namespace

QString describe(const ProductionCheck& check)
{
    const auto count = [&](DeliveryForm form) { return std::ranges::count(check.plan, form, &PlannedItem::form); };
    return QString("%1: %2, %3 as text only, %4 redacted and %5 withheld.")
        .arg(counted(std::ssize(check.plan), "document"), counted(count(DeliveryForm::Native), "native"),
             grouped(count(DeliveryForm::Text)), grouped(count(DeliveryForm::Redacted)),
             grouped(count(DeliveryForm::Withheld)));
}

DocumentSet familiesOfHits(const MatterState& state, const QString& query, const std::stop_token& stop)
{
    const Snapshot& snapshot = *state.snapshot;
    const DocumentSet hits = setOf(findDocuments(state, query, Order::Imported, stop).documents, snapshot.size());
    DocumentSet documents = snapshot.families().completed(hits & snapshot.documents()) & snapshot.documents();
    if (documents.count(true) == 0)
        throw InputError("The search hits no document.");
    return documents;
}

ProductionCheck checkProduction(const DeliveryState& state, const DocumentSet& documents, const Monitor& monitor)
{
    ProductionCheck check{documents, planFor(state, documents)};
    check.holds = holdsOn(state, check.plan, monitor);
    check.notices = noticesOn(state, check.plan);
    return check;
}

int documentsHeld(const QList<ProductionHold>& holds)
{
    QSet<DocumentNumber> documents;
    for (const ProductionHold& hold : holds)
        documents << hold.document;
    return int(documents.size());
}

ProductionRefused::ProductionRefused(QList<ProductionHold> found)
    : InputError(
          QString("Nothing was written, because of holds on %1.").arg(counted(documentsHeld(found), "document"))),
      holds(std::move(found))
{
}

ProductionResult produce(const QString& path, const ProductionRequest& request, const MatterState* known,
                         const Monitor& monitor)
{
    Matter matter(path);
    if (const QString lost = matter.work().setting(lostDeliverySetting); !lost.isEmpty() && !request.start)
        throw InputError(QString("A restore could not recover %1. Give the first Bates number yourself.").arg(lost));
    StagingFolder folder(matter.work(), path, request.folder);
    BatesNumbers given = storedBates(matter.work().database());
    const BatesRange next = nextBates(given, request.prefix, request.start, request.digits);

    const DeliveryState state = deliveryStateOf(path, known, monitor);
    const Snapshot& snapshot = *state.matter.snapshot;
    const ProductionCheck check =
        checkProduction(state, familiesOfHits(state.matter, request.query, monitor.stop), monitor);
    if (!check.holds.isEmpty())
        throw ProductionRefused(check.holds);

    const VolumeSource source{snapshot.folder().collection(), snapshot.families(), state.matter.zone};
    numberPlan(source, check.plan, given, next, monitor);
    const std::vector<SentItem> sent = writeVolume(source, check.plan, given, folder, "production.dat", monitor);
    return {commitDelivery(matter, folder, state, check.plan, {.query = request.query, .reviewer = request.reviewer},
                           sent, monitor),
            check.notices};
}

ProductionRecord commitDelivery(Matter& matter, StagingFolder& folder, const DeliveryState& state,
                                std::span<const PlannedItem> plan, ProductionRecord record,
                                std::span<const SentItem> sent, const Monitor& monitor)
{
    monitor.report({"Recording the delivery"});
    folder.flush();
    DeliveryState checked = state;
    Database& work = matter.work().database();
    for (int round = 0; round < patientChecks; ++round) {
        if (!work.server().isEmpty())
            synchronize(matter.folder().path, monitor);
        if (deliveryStamp(matter) == checked.stamp)
            break;
        checked = checkAgain(checked, plan, monitor);
    }

    Transaction transaction(work);
    throwIfStopped(monitor.stop);
    folder.checkTurn();
    if (deliveryStamp(matter) != checked.stamp)
        throw InputError("Privilege is being coded faster than the delivery can be checked against it. Nothing was "
                         "produced, and no Bates number was used. Try again when the coding has paused.");
    record.folder = folder.destination();
    record.lastRedaction = work.run("SELECT max(id) FROM redactions").single<int>().value_or(0);
    record = summarized(work, record, sent);
    storeProduction(work, record, sent, folder.path());
    if (!record.isClawback)
        work.run("DELETE FROM settings WHERE name = ?", lostDeliverySetting);
    witnessDelivery(matter.folder(), record);
    transaction.commit();
    folder.putInPlace();
    permitAsUsual(folder.destination());
    backUpAfterDelivery(matter.folder());
    return record;
}

WaiverPlan planWaiver(const DeliveryState& state, const DocumentSet& documents, const std::stop_token& stop)
{
    DocumentSet undecided = documents & state.matter.snapshot->documents();
    for (const DocumentNumber document : membersOf(undecided))
        undecided.setBit(document, state.matter.coding.choice(document, privilegeField).isEmpty());
    const QHash<DocumentNumber, QString> bars = barsToWaiver(state, undecided, stop);
    WaiverPlan plan;
    for (const DocumentNumber document : membersOf(undecided))
        if (bars.contains(document))
            plan.barred[bars[document]].push_back(document);
        else if (!state.clearances.contains({document, waiverKind}))
            plan.allowed.push_back(document);
    return plan;
}

QString describe(const WaiverPlan& plan)
{
    QStringList lines{QString("%1 can be waived.").arg(counted(std::ssize(plan.allowed), "document"))};
    for (const auto& [reason, documents] : plan.barred.asKeyValueRange())
        lines << QString("%1 must be coded, each since %2.").arg(grouped(std::ssize(documents)), reason);
    return lines.join('\n');
}

} // namespace winnow
