#include "engine/deliver/clearances.h"

#include "engine/store/events.h"
#include "engine/text/error.h"
#include "engine/text/wording.h"

#include <QSet>

namespace winnow {
namespace {

/// Empty evidence withdraws.
void append(Database& work, const QList<Clearance>& clearances, const QString& reviewer, const QString& event)
{
    Transaction transaction(work);
    Statement insert = work.prepare("INSERT INTO clearances (reviewer, time, document, kind, evidence, reason) "
                                    "VALUES (?, ?, ?, ?, ?, ?)");
    const qint64 now = QDateTime::currentMSecsSinceEpoch();
    for (const Clearance& one : clearances)
        insert.run(reviewer, now, one.document, one.kind, one.evidence, one.reason.simplified().remove(QChar::Null));
    if (!event.isEmpty() && !clearances.isEmpty())
        logEvent(work, reviewer, waiverKind, event);
    transaction.commit();
}

} // namespace

QString holdName(HoldKind kind)
{
    return std::array{"undecided", "lapsed-waiver", "unmarked", "stale-redaction", "stray-redaction", "conflict",
                      "reread",    "repeats",       "enclosed", "hidden",          "metadata"}
        .at(size_t(kind));
}

Clearances standingClearances(const Database& work)
{
    Clearances standing;
    Statement row = work.run("SELECT document, kind, evidence, reason, reviewer, time FROM clearances "
                             "WHERE document NOT IN (SELECT document FROM purged_documents) ORDER BY id");
    while (row.next()) {
        const Clearance one{row.number(0), row.text(1), row.bytes(2),
                            row.text(3),   row.text(4), QDateTime::fromMSecsSinceEpoch(row.wideNumber(5), Qt::UTC)};
        if (one.evidence.isEmpty())
            standing.remove({one.document, one.kind});
        else
            standing.insert({one.document, one.kind}, one);
    }
    return standing;
}

bool isCleared(const Clearances& clearances, const ProductionHold& hold)
{
    const auto clearance = clearances.find({hold.document, holdName(hold.kind)});
    return hold.isClearable() && clearance != clearances.end() && clearance->evidence == hold.evidence;
}

void clearHolds(Database& work, const QList<ProductionHold>& holds, const QString& reason, const QString& reviewer)
{
    QList<Clearance> clearances;
    const bool areAllHidden = std::ranges::count(holds, HoldKind::Hidden, &ProductionHold::kind) == holds.size();
    for (const ProductionHold& hold : holds) {
        if (!hold.isClearable())
            throw InputError(QString("%1 cannot be cleared. %2").arg(hold.id, hold.reason));
        if (!areAllHidden && hold.document != holds.first().document)
            throw InputError("Each of these documents must be cleared by itself.");
        clearances.append({hold.document, holdName(hold.kind), hold.evidence, reason});
    }
    append(work, clearances, reviewer, {});
}

void storeWaiver(Database& work, std::span<const DocumentNumber> documents, const QString& reason,
                 const QString& reviewer)
{
    if (reason.trimmed().isEmpty())
        throw InputError("A waiver needs a reason, for the record.");
    QList<Clearance> waivers;
    for (const DocumentNumber document : documents)
        waivers.append({document, waiverKind, "waived", reason});
    append(work, waivers, reviewer,
           QString("Waived the privilege decision on %1: %2").arg(counted(waivers.size(), "document"), reason));
}

int withdrawClearances(Database& work, std::span<const DocumentNumber> documents, const QString& reviewer,
                       const QString& kind)
{
    const QSet<DocumentNumber> wanted(documents.begin(), documents.end());
    QList<Clearance> withdrawals;
    for (const Clearance& standing : standingClearances(work))
        if (wanted.contains(standing.document) && (kind.isEmpty() || kind == standing.kind))
            withdrawals.append({standing.document, standing.kind});
    append(work, withdrawals, reviewer,
           QString("Withdrew %1 of the waivers and clearances.").arg(grouped(withdrawals.size())));
    return int(withdrawals.size());
}

} // namespace winnow
