#include "engine/workbench/overlays.h"

#include "engine/deliver/bates.h"
#include "engine/text/error.h"
#include "engine/workbench/lookups.h"
#include "engine/workbench/results.h"

namespace winnow {

int exportOverlay(const MatterState& state, const QString& query, const QString& path, const std::stop_token& stop)
{
    const Snapshot& snapshot = *state.snapshot;
    const bool isSearch = !query.trimmed().isEmpty();
    const BatesNumbers given = storedBates(workOf(snapshot));
    const auto ids = idsByNumber(snapshot.collection());

    QList<QStringList> rows{given.isEmpty() ? QStringList{"id"} : QStringList{"id", "begbates"}};
    for (const CodingField& field : state.fields)
        if (!field.retired)
            rows.first() << field.name;
    for (const DocumentNumber document :
         isSearch ? findDocuments(state, query, Order::Imported, stop).documents : membersOf(snapshot.documents())) {
        const CodingValues values = codingOf(state.fields, state.coding, document);
        if (!ids.contains(document) || (!isSearch && values.isEmpty()))
            continue;
        QStringList row{ids[document]};
        if (!given.isEmpty())
            row << (given.contains(document) ? given[document].begin() : QString());
        for (const QString& field : rows.first().mid(row.size()))
            row << values.value(field);
        rows << row;
    }
    writeOverlay(path, rows);
    return int(rows.size()) - 1;
}

OverlayPlan previewOverlay(const MatterState& state, const Table& table, const QStringList& mapping, bool emptyBlanks)
{
    const Snapshot& snapshot = *state.snapshot;
    const Collection collection = snapshot.collection();
    const BatesNumbers given = storedBates(workOf(snapshot));
    QHash<QString, DocumentNumber> byBates;
    for (const auto& [document, range] : given.asKeyValueRange())
        if (document < snapshot.size() && snapshot.documents().testBit(document))
            byBates.insert(range.begin().toLower(), document);
    // One text can be one document's id and another's Bates number, so the column's name says which comes first.
    const bool isBates = columnKey(table.header.value(mapping.indexOf(overlayIdColumn))).contains("bates");

    const auto resolve = [&](const QString& id) -> std::optional<DocumentNumber> {
        const QList<DocumentNumber> alike = snapshot.ids().values(id.toLower());
        if (const auto numbered = byBates.constFind(id.toLower());
            numbered != byBates.cend() && (isBates || alike.isEmpty()))
            return *numbered;
        return alike.size() == 1 ? alike.first() : alike.isEmpty() ? std::nullopt : collection.find(id);
    };
    return planOverlay(table, mapping, state.fields, state.coding, resolve, emptyBlanks);
}

void checkOverlayIsCurrent(const OverlayPlan& plan, const Coding& coding)
{
    for (const OverlayChange& change : plan.changes)
        if (coding.choice(change.document, change.field) != change.before)
            throw InputError(QString("%1 has been coded since the preview, so nothing was changed. Preview it again.")
                                 .arg(change.id));
}

} // namespace winnow
