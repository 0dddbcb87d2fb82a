#include "engine/workbench/clawback.h"

#include "engine/deliver/volume.h"
#include "engine/intake/digest.h"
#include "engine/report/report_file.h"
#include "engine/store/schema.h"
#include "engine/text/listing.h"
#include "engine/workbench/lookups.h"
#include "engine/workbench/privilege_log.h"

namespace winnow {
namespace {

/// Whether what went out has anything that the plan would now keep back.
bool gaveTooMuch(const DeliveryState& state, const Collection& collection, const SentItem& sent, const PlannedItem& now,
                 int lastRedaction)
{
    if (sent.form != now.form || now.form == DeliveryForm::Withheld)
        return sent.form < now.form;
    const auto isNewer = [&](const Redaction& redaction) { return redaction.id > lastRedaction; };
    const Document document = collection.document(now.document);
    const bool takesOutMore =
        std::ranges::any_of(now.redactions, isNewer) ||
        !omissionsOf(collection, document, {now.document, DeliveryForm::Text, {}, now.within}).names.empty();
    return takesOutMore &&
           digestOf(outgoingText(outgoing(collection, document, now), state.matter.zone).toUtf8()) != sent.textDigest;
}

Sheet noticeOf(const QList<RecalledItem>& items, const QTimeZone& zone)
{
    Sheet notice{"Documents to be returned or destroyed",
                 {{"Beginning Bates", "Ending Bates", "Production", "Date produced", "Reason", "Replacement"}}};
    for (const RecalledItem& item : items) {
        const DeliveryForm form = item.replacement.form;
        notice.rows.push_back({item.sent.bates.begin(), item.sent.bates.end(), QString::number(item.sent.production),
                               item.produced.toTimeZone(zone).date().toString(Qt::ISODate), item.reason,
                               form == DeliveryForm::Withheld   ? "Slip sheet"
                               : form == DeliveryForm::Redacted ? "Redacted PDF and text"
                                                                : "Text only"});
    }
    return notice;
}

} // namespace

bool hasProduced(const MatterFolder& folder)
{
    return !storedProductions(Database(folder.work(), workSchema())).isEmpty();
}

std::vector<PlannedItem> replacementsFor(const QList<RecalledItem>& items)
{
    std::vector<PlannedItem> plan;
    std::ranges::transform(items, std::back_inserter(plan), &RecalledItem::replacement);
    return plan;
}

QList<RecalledItem> pendingClawback(const DeliveryState& state)
{
    const Snapshot& snapshot = *state.matter.snapshot;
    DocumentSet affected = state.keptBack;
    for (const DocumentNumber document : membersOf(state.keptBack))
        for (const DocumentNumber ancestor : ancestorsOf(state.parents, document))
            affected.setBit(ancestor);
    const Database work = workOf(snapshot);
    QHash<int, ProductionRecord> productions;
    for (const ProductionRecord& record : storedProductions(work))
        productions[record.number] = record;
    auto held = itemsHeldByRecipient(work, membersOf(affected));
    for (const DocumentNumber document : membersOf(affected))
        affected.setBit(document, std::ranges::any_of(held.value(document), [](const SentItem& sent) {
                            return sent.form != DeliveryForm::Withheld;
                        }));
    if (affected.count(true) == 0)
        return {};

    QList<RecalledItem> items;
    const Collection collection = snapshot.collection();
    for (const PlannedItem& now :
         planDelivery(collection, snapshot.families(), state.matter.coding, state.redactions, affected)) {
        const QList<SentItem>& copies = held[now.document];
        const auto sent = std::ranges::find_if(copies, [&](const SentItem& copy) {
            return gaveTooMuch(state, collection, copy, now, productions[copy.production].lastRedaction);
        });
        if (sent != copies.end())
            items.append({*sent, now, productions[sent->production].time,
                          now.form == DeliveryForm::Withheld   ? "Privileged"
                          : now.form == DeliveryForm::Redacted ? "Partly privileged"
                                                               : "Holds a privileged attachment"});
    }
    return items;
}

QString clawbackAlert(const MatterState& state)
{
    constexpr int named = 3;
    if (!hasProduced(state.snapshot->folder()))
        return {};
    const QList<RecalledItem> items = pendingClawback(deliveryStateFrom(state));
    QStringList numbers;
    for (const RecalledItem& item : items)
        numbers << item.sent.bates.begin();
    return items.isEmpty() ? QString()
                           : QString("Privileged content has been produced. %1 must be clawed back: %2.")
                                 .arg(counted(items.size(), "document"), someOf(numbers, named));
}

QList<ProductionHold> producedRepeaters(const DeliveryState& state, const std::stop_token& stop)
{
    const Snapshot& snapshot = *state.matter.snapshot;
    const Database work = workOf(snapshot);
    DocumentSet produced(snapshot.size());
    for (const DocumentNumber document : storedBates(work).keys())
        if (document < produced.size())
            produced.setBit(document);
    if (produced.count(true) == 0)
        return {};
    const Collection collection = snapshot.collection();
    QList<ProductionHold> holds = holdsOn(state,
                                          planDelivery(collection, snapshot.families(), state.matter.coding,
                                                       state.redactions, produced & snapshot.documents()),
                                          {stop});
    holds.removeIf([](const ProductionHold& hold) { return !hold.source; });
    return holds;
}

ProductionResult clawBack(const QString& path, const QString& destination, const QString& reviewer,
                          const MatterState* known, const Monitor& monitor)
{
    Matter matter(path);
    StagingFolder folder(matter.work(), path, destination);
    const DeliveryState state = deliveryStateOf(path, known, monitor);
    const QList<RecalledItem> items = pendingClawback(state);
    if (items.isEmpty())
        throw InputError("Nothing is to be clawed back: no produced document has since been coded privileged.");
    const std::vector<PlannedItem> plan = replacementsFor(items);
    if (QList<ProductionHold> holds = holdsOn(state, plan, monitor); !holds.isEmpty())
        throw ProductionRefused(std::move(holds));

    const Snapshot& snapshot = *state.matter.snapshot;
    const std::vector<SentItem> sent =
        writeVolume({snapshot.folder().collection(), snapshot.families(), state.matter.zone}, plan,
                    storedBates(matter.work().database()), folder, "replacements.dat", monitor);
    QStringList notices;
    const DocumentSet logged = loggedFor(state, sent);
    for (const char* suffix : {"xlsx", "csv", "pdf"}) {
        writeReport(folder.path() + "/clawback-notice." + suffix, "Clawback notice",
                    {noticeOf(items, state.matter.zone)});
        notices = exportPrivilegeLog(state, logged, folder.path() + "/supplemental-log." + suffix,
                                     {.title = "Supplemental privilege log"}, monitor.stop)
                      .warnings();
    }
    if (const int others = documentsHeld(producedRepeaters(state, monitor.stop)); others > 0)
        notices
            << QString(
                   "Also produced, and sharing words with privileged documents: %1. They may have to come back too.")
                   .arg(counted(others, "document"));
    return {commitDelivery(matter, folder, state, plan, {.isClawback = true, .reviewer = reviewer}, sent, monitor),
            notices};
}

} // namespace winnow
