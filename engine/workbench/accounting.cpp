#include "engine/workbench/accounting.h"

#include "engine/report/report_file.h"
#include "engine/store/events.h"
#include "engine/store/purge.h"
#include "engine/text/error.h"

#include <QDir>
#include <set>

namespace winnow {
namespace {

using Row = std::vector<Cell>;

Row headed(Row row)
{
    row.insert(row.end(), accountColumns.begin(), accountColumns.end());
    return row;
}

Row followedBy(Row row, const ItemAccount& account)
{
    for (const qint64 figure : figuresOf(account))
        row.emplace_back(double(figure));
    return row;
}

QString shownTime(const QDateTime& time, const Matter& matter)
{
    return time.toTimeZone(matter.settings().zone).toString("yyyy-MM-dd HH:mm t");
}

/// What a purge does with the pages, text and files that the import gave to other imports' documents.
QString describeAdditions(const Database& collection, int import, const PurgeEffect& effect)
{
    qint64 losePages = 0;
    qint64 keepText = 0;
    std::set<int> owners;
    Statement ownersOf =
        collection.prepare("SELECT import FROM sources WHERE document = ? UNION SELECT repeated_sources.import "
                           "FROM sources JOIN repeated_sources ON source = id WHERE document = ?");
    Statement row =
        collection.run("SELECT document, max(changed_text), count(DISTINCT import) FROM additions "
                       "WHERE document IN (SELECT document FROM additions WHERE import = ?) GROUP BY document",
                       import);
    while (row.next()) {
        if (std::ranges::binary_search(effect.removed, row.number(0)))
            continue;
        if (row.number(1) == 0) {
            losePages += row.number(2) == 1 ? 1 : 0;
            continue;
        }
        ++keepText;
        for (ownersOf.run(row.number(0), row.number(0)); ownersOf.next();)
            owners.insert(ownersOf.number(0));
    }
    owners.erase(import);
    QStringList names;
    for (const int owner : owners)
        names << QString("import %1").arg(owner);
    QString text;
    if (losePages > 0)
        text += QString(" It removes the page images that it gave to %1.").arg(counted(losePages, "other document"));
    if (keepText > 0)
        text += QString(" The text and files that it gave to %1 stay. To remove them, also purge %2.")
                    .arg(counted(keepText, "other document"), names.join(" and "));
    return text;
}

/// Only the first release stored paths as they were typed, and it did not record what an import passed over.
QString describeUnknownOverlap(const Database& collection, int import)
{
    QStringList names;
    for (const ImportRecord& record : importRecords(collection))
        if (record.number > import && !record.purged && QDir::isRelativePath(record.path))
            names << QString("import %1 (%2)").arg(QString::number(record.number), record.path);
    return names.isEmpty() ? QString()
                           : QString(" The first release did not record whether the same files were also part of %1. "
                                     "If they were, import that source again first, and they will stay.")
                                 .arg(names.join(" or "));
}

} // namespace

QList<qint64> figuresOf(const ItemAccount& account)
{
    return {account.found,      account.documents,  account.duplicates,
            account.containers, account.exceptions, account.repeated};
}

QString describePurge(const Matter& matter, int import)
{
    const PurgeEffect effect = effectOfPurge(matter.collection(), import);
    qint64 coded = 0;
    for (Statement rows = matter.work().database().run("SELECT DISTINCT document FROM decisions"); rows.next();)
        coded += std::ranges::binary_search(effect.removed, rows.number(0)) ? 1 : 0;
    QString text = QString("Purging import %1 removes %2 for good, %3 of them coded.")
                       .arg(QString::number(import), counted(std::ssize(effect.removed), "document"), grouped(coded));
    qint64 produced = 0;
    for (Statement rows = matter.work().database().run("SELECT document FROM bates_numbers"); rows.next();)
        produced += std::ranges::binary_search(effect.removed, rows.number(0)) ? 1 : 0;
    if (produced > 0)
        text += QString(" Of those, %1 went out in a production, and could then be neither logged nor clawed back.")
                    .arg(grouped(produced));
    if (effect.kept > 0)
        text += QString(" It keeps %1 that another import also brought.").arg(counted(effect.kept, "document"));
    const Database& collection = matter.collection().database();
    text += describeAdditions(collection, import, effect);
    return effect.removed.empty() ? text : text + describeUnknownOverlap(collection, import);
}

void exportReconciliation(const Matter& matter, const QString& path)
{
    const Reconciliation reconciliation = reconcile(matter.collection().database());
    const ItemAccount total = totalOf(reconciliation);
    Sheet sources{"By source", {headed({"Import", "Custodian", "Source"})}};
    QMap<QString, ItemAccount> byCustodian;
    QMap<int, ItemAccount> byImport;
    for (const auto& [key, account] : reconciliation) {
        sources.rows.push_back(followedBy({double(key.import), key.custodian, key.source}, account));
        byCustodian[key.custodian] += account;
        byImport[key.import] += account;
    }

    Sheet custodians{
        "By custodian",
        {{describe(reconciliation)},
         {"Attachments count as items. A container is a mailbox or archive that stood by itself. An item that "
          "several custodians held is a document of the first and a duplicate of the others."},
         headed({"Custodian"})},
        2};
    for (const auto& [name, account] : byCustodian.asKeyValueRange())
        custodians.rows.push_back(followedBy({name.isEmpty() ? "(none)" : name}, account));
    custodians.rows.push_back(followedBy({"Total"}, total));

    Sheet imports{"Imports", {headed({"Import", "Started", "State", "Source"})}};
    for (const ImportRecord& record : importRecords(matter.collection().database()))
        imports.rows.push_back(
            followedBy({double(record.number), shownTime(record.started, matter), record.state(), record.path},
                       byImport[record.number]));

    Sheet exceptions{"Exceptions", {{"Document", "Reason", "Detail", "Source"}}};
    for (const Exception& exception : matter.collection().exceptions())
        exceptions.rows.push_back({exception.id, exception.problem.reason, exception.problem.detail, exception.source});

    Sheet purges{"Purges", {{"When", "By", "What"}}};
    for (const AuditEvent& event : events(matter.work().database()))
        if (event.kind == "purge")
            purges.rows.push_back({shownTime(event.time, matter), event.reviewer, event.detail});

    std::vector sheets{custodians, sources, imports, exceptions};
    if (purges.rows.size() > 1)
        sheets.push_back(purges);
    writeReport(path, "Reconciliation: " + matter.settings().name, sheets);
}

} // namespace winnow
