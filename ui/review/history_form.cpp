#include "ui/review/history_form.h"

#include "engine/workbench/audit.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/text_table.h"

namespace winnow::ui {
namespace {

QString howOf(const AuditEntry& entry)
{
    static const QHash<QString, QString> words{
        {"hand", "By hand"},      {"bulk", "In bulk"}, {"propagated", "Propagated"},
        {"imported", "Imported"}, {"undo", "Undo"},    {"redo", "Redo"}};
    return entry.queue.startsWith("quality:") && entry.kind == "hand" ? "Quality control" : words.value(entry.kind);
}

QStringList rowOf(const MatterState& state, const AuditEntry& entry)
{
    const CodingField field = entry.kind == "note" ? CodingField{.label = "Note on a passage", .kind = FieldKind::Text}
                                                   : state.field(entry.field);
    const auto shown = [&](const QString& value) {
        return value.isEmpty() ? "blank" : field.labelOf(value).simplified();
    };
    const QString change = entry.before == entry.after ? shown(entry.after) + " (confirmed)"
                           : entry.before.isEmpty()    ? shown(entry.after)
                                                       : shown(entry.after) + " (was " + shown(entry.before) + ')';
    return {entry.time.toTimeZone(state.zone).toString("MMM d, yyyy, h:mm AP t"), entry.reviewer, field.label, change,
            howOf(entry)};
}

} // namespace

void showHistory(QWidget* parent, const Workbench& workbench, const Document& document)
{
    QList<QStringList> rows;
    const MatterState& state = workbench.state();
    for (const AuditEntry& entry : auditTrail(workbench.matter().work().database(), state.coding, document.number))
        rows.prepend(rowOf(state, entry));
    if (rows.isEmpty()) {
        openForm(parent, "History of " + document.id, column({label("Nobody has coded this document yet.")}));
        return;
    }
    auto* table = new TextTable("History", {"When", "Who", "Field", "Value", "How"}, 3);
    table->setRows(rows);
    table->setMinimumSize(900, 320);
    openForm(parent, "History of " + document.id, column({table}));
    table->setFocus();
}

} // namespace winnow::ui
