#include "engine/workbench/audit.h"

#include "engine/store/events.h"
#include "engine/store/passage_notes.h"
#include "engine/workbench/lookups.h"

namespace winnow {
namespace {

/// In the order of the log, which a clock that was put back does not disturb.
QList<AuditEntry> decisionEntries(const std::vector<const Decision*>& log)
{
    QList<AuditEntry> entries;
    Coding replayed;
    for (const Decision* one : log) {
        const QString before = replayed.choice(one->document, one->field);
        replayed.apply(*one);
        entries.append({one->time, one->reviewer, one->redoes.isEmpty() ? originName(one->origin) : "redo",
                        one->document, one->field, before, replayed.choice(one->document, one->field), one->queue,
                        one->action, one->uuid, one->undoes + one->redoes});
    }
    return entries;
}

} // namespace

QList<AuditEntry> auditTrail(const Database& work, const Coding& coding, std::optional<DocumentNumber> document)
{
    const QList<Decision> history = document ? coding.history(*document) : QList<Decision>();
    std::vector<const Decision*> log = document ? std::vector<const Decision*>() : coding.log();
    for (const Decision& decision : history)
        log.push_back(&decision);

    QList<AuditEntry> others;
    QHash<QStringList, QString> noted;
    for (const PassageNote& note : passageNoteLog(work, document)) {
        const QString passage = QString("%1 %2-%3").arg(note.part).arg(note.begin).arg(note.end);
        const QString before =
            std::exchange(noted[{QString::number(note.document), passage, note.reviewer}], note.text);
        others.append({note.time, note.reviewer, "note", note.document, passage, before, note.text});
    }
    for (const AuditEvent& event : document ? QList<AuditEvent>() : events(work))
        others.append({.time = event.time, .reviewer = event.reviewer, .kind = event.kind, .after = event.detail});
    std::ranges::stable_sort(others, {}, &AuditEntry::time);

    QList<AuditEntry> entries;
    auto other = others.cbegin();
    for (const AuditEntry& decision : decisionEntries(log)) {
        while (other != others.cend() && other->time < decision.time)
            entries << *other++;
        entries << decision;
    }
    return entries + QList<AuditEntry>(other, others.cend());
}

Sheet auditSheet(const Collection& collection, const QList<AuditEntry>& entries)
{
    const auto ids = idsByNumber(collection);
    const QStringList header{"time",  "reviewer", "kind", "id",   "field",   "before",
                             "after", "queue",    "save", "uuid", "reverses"};
    Sheet sheet{"Audit log", {{header.begin(), header.end()}}};
    for (const AuditEntry& one : entries)
        sheet.rows.push_back({one.time.toUTC().toString(Qt::ISODateWithMs), one.reviewer, one.kind,
                              one.document ? ids.value(*one.document) : QString(), one.field, one.before, one.after,
                              one.queue, one.save, one.uuid, one.reverses});
    return sheet;
}

qsizetype exportAuditLog(const Matter& matter, const QString& path)
{
    const QList<AuditEntry> entries = auditTrail(matter.work().database(), matter.work().coding());
    const auto write = path.endsWith(".xlsx", Qt::CaseInsensitive) ? writeXlsx : writeCsv;
    write(path, {auditSheet(matter.collection(), entries)});
    return entries.size();
}

} // namespace winnow
