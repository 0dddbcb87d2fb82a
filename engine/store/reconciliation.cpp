#include "engine/store/reconciliation.h"

#include "engine/text/wording.h"

#include <set>

namespace winnow {
namespace {

/// Each document is credited to its first source, or else to its family's.
constexpr auto credited = R"(
    documents JOIN sources ON sources.id = coalesce((SELECT min(id) FROM sources WHERE document = number),
                                                    (SELECT min(id) FROM sources WHERE document = family)))";

} // namespace

ItemAccount& ItemAccount::operator+=(const ItemAccount& other)
{
    for (const auto count : {&ItemAccount::found, &ItemAccount::documents, &ItemAccount::duplicates,
                             &ItemAccount::containers, &ItemAccount::exceptions, &ItemAccount::repeated})
        this->*count += other.*count;
    return *this;
}

Reconciliation reconcile(const Database& collection, std::optional<int> import)
{
    const std::pair<qint64 ItemAccount::*, QString> counts[] = {
        {&ItemAccount::found, "sum(found) FROM findings"},
        {&ItemAccount::documents, QString("count(*) FROM ") + credited},
        {&ItemAccount::duplicates, "sum(duplicates) FROM sources WHERE duplicates > 0"},
        {&ItemAccount::containers, "count(*) FROM containers WHERE document IS NULL"},
        {&ItemAccount::exceptions,
         QString("count(*) FROM %1 JOIN exceptions ON exceptions.document = number").arg(credited)},
        {&ItemAccount::repeated, "count(*) FROM repeated_sources"}};
    // One statement, so that an import that commits meanwhile is seen by all the counts or by none.
    QStringList parts;
    for (const auto& [count, sql] : counts)
        parts << QString("SELECT %1, import, custodian, origin, %2 GROUP BY import, custodian, origin")
                     .arg(parts.size())
                     .arg(sql);

    Reconciliation reconciliation;
    for (Statement row = collection.run(parts.join(" UNION ALL ")); row.next();)
        if (row.number(1) == import.value_or(row.number(1)))
            reconciliation[{row.number(1), row.text(2), row.text(3)}].*counts[row.number(0)].first = row.wideNumber(4);
    return reconciliation;
}

ItemAccount totalOf(const Reconciliation& reconciliation)
{
    ItemAccount total;
    for (const auto& [key, account] : reconciliation)
        total += account;
    return total;
}

bool isBalanced(const Reconciliation& reconciliation)
{
    return std::ranges::all_of(reconciliation, [](const auto& row) { return row.second.unaccounted() == 0; });
}

QString describe(const Reconciliation& reconciliation)
{
    const auto stored = [](const ItemAccount& account) {
        return QString("%1 + %2 + %3")
            .arg(counted(account.documents, "document"), counted(account.duplicates, "duplicate"),
                 counted(account.containers, "container"));
    };
    for (const auto& [key, account] : reconciliation)
        if (account.unaccounted() != 0)
            return QString("The counts do not reconcile: import %1 found %2 in %3, but the matter has %4.")
                .arg(QString::number(key.import), grouped(account.found), key.source, stored(account));
    const ItemAccount total = totalOf(reconciliation);
    return QString("Found %1 = %2, with %3.")
        .arg(grouped(total.found), stored(total), counted(total.exceptions, "exception"));
}

std::vector<DocumentNumber> documentsBehind(const Database& collection, const QList<AccountKey>& keys, AccountPart part)
{
    const QStringList queries{
        QString("number FROM ") + credited, "document FROM sources WHERE duplicates > 0",
        QString("number FROM %1 WHERE number IN (SELECT document FROM exceptions)").arg(credited)};
    const std::set<AccountKey> wanted(keys.begin(), keys.end());
    std::vector<DocumentNumber> documents;
    for (Statement row = collection.run("SELECT import, custodian, origin, " + queries[int(part)]); row.next();)
        if (wanted.contains({row.number(0), row.text(1), row.text(2)}))
            documents.push_back(row.number(3));
    return documents;
}

QList<ImportRecord> importRecords(const Database& collection)
{
    QList<ImportRecord> records;
    Statement row = collection.run(
        "SELECT id, path, started, imports.finished, import FROM imports LEFT JOIN purges ON import = id ORDER BY id");
    while (row.next())
        records.push_back({row.number(0), row.text(1), QDateTime::fromMSecsSinceEpoch(row.wideNumber(2), Qt::UTC),
                           row.maybe<qint64>(3).has_value(), row.maybe<int>(4).has_value()});
    return records;
}

} // namespace winnow
