#include "engine/deliver/record.h"

#include "engine/store/events.h"
#include "engine/store/server.h"
#include "engine/text/error.h"
#include "engine/text/wording.h"

#include <QFileInfo>

namespace winnow {
namespace {

const QString sentItems = R"(
    SELECT document, cited_as, form, prefix, digits, first_number, pages, text_digest, sent_items.production
    FROM sent_items JOIN bates_numbers USING (document) )";

SentItem itemAt(const Statement& row)
{
    return {row.number(0),
            row.text(1),
            DeliveryForm(row.number(2)),
            {row.text(3), row.number(4), row.wideNumber(5), row.number(6)},
            row.bytes(7),
            row.number(8)};
}

QList<ProductionRecord> productionsWhere(const Database& work, const QString& condition)
{
    QList<ProductionRecord> records;
    Statement row = work.run("SELECT number, clawback, query, folder, reviewer, time, last_redaction, bates_range, "
                             "documents, text_only, redacted, withheld FROM productions WHERE " +
                             condition + " ORDER BY number");
    while (row.next())
        records.append({row.number(0), row.number(1) != 0, row.text(2), row.text(3), row.text(4),
                        QDateTime::fromMSecsSinceEpoch(row.wideNumber(5), Qt::UTC), row.number(6), row.text(7),
                        row.number(8), row.number(9), row.number(10), row.number(11)});
    return records;
}

} // namespace

QString formName(DeliveryForm form)
{
    return std::array{"Native", "Text only", "Redacted", "Withheld"}.at(size_t(form));
}

QString describe(const ProductionRecord& record)
{
    return QString("%1, %2: %3, of which %4 withheld, %5 redacted and %6 as text only.")
        .arg(record.name(), record.range, counted(record.documents, "document"), grouped(record.withheld),
             grouped(record.redacted), grouped(record.textOnly));
}

QList<ProductionRecord> storedProductions(const Database& work)
{
    return productionsWhere(work, QString("number <> %1").arg(abandonedProduction(work)));
}

ProductionRecord productionNumbered(const Database& work, int number)
{
    for (const ProductionRecord& record : storedProductions(work))
        if (record.number == number)
            return record;
    throw InputError(QString("There is no production %1.").arg(number));
}

std::vector<SentItem> itemsOfProduction(const Database& work, int number)
{
    std::vector<SentItem> items;
    for (Statement row = work.run(sentItems + "WHERE sent_items.production = ? ORDER BY position", number); row.next();)
        items.push_back(itemAt(row));
    return items;
}

QHash<DocumentNumber, QList<SentItem>> itemsHeldByRecipient(const Database& work, std::span<const DocumentNumber> of)
{
    QHash<int, bool> isClawback;
    for (const ProductionRecord& record : storedProductions(work))
        isClawback[record.number] = record.isClawback;
    QHash<DocumentNumber, QList<SentItem>> held;
    Statement row = work.prepare(sentItems + "WHERE document = ? ORDER BY sent_items.production");
    for (const DocumentNumber document : isClawback.isEmpty() ? of.first(0) : of)
        for (row.run(document); row.next();)
            if (const SentItem item = itemAt(row); isClawback.value(item.production))
                held[document] = {item};
            else if (isClawback.contains(item.production))
                held[document] << item;
    return held;
}

ProductionRecord summarized(const Database& work, ProductionRecord record, std::span<const SentItem> items)
{
    const auto count = [&](DeliveryForm form) { return int(std::ranges::count(items, form, &SentItem::form)); };
    QMap<QString, std::pair<BatesRange, BatesRange>> ends; // By prefix.
    for (const SentItem& item : items) {
        auto& [low, high] = ends[item.bates.prefix];
        if (low.prefix.isEmpty() || item.bates.first < low.first)
            low = item.bates;
        if (high.prefix.isEmpty() || item.bates.first > high.first)
            high = item.bates;
    }
    QStringList ranges;
    for (const auto& [low, high] : std::as_const(ends))
        ranges << (low.begin() == high.end() ? low.begin() : low.begin() + " - " + high.end());
    record.number = work.run("SELECT max(number) FROM productions").single<int>().value_or(0) + 1;
    record.time = QDateTime::currentDateTimeUtc();
    record.range = ranges.join(", ");
    record.documents = int(items.size());
    record.textOnly = count(DeliveryForm::Text);
    record.redacted = count(DeliveryForm::Redacted);
    record.withheld = count(DeliveryForm::Withheld);
    return record;
}

void storeProduction(Database& work, const ProductionRecord& record, std::span<const SentItem> items,
                     const QString& staging)
{
    work.run("INSERT INTO productions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", record.number,
             int(record.isClawback), record.query, record.folder, record.reviewer, record.time.toMSecsSinceEpoch(),
             record.lastRedaction, record.range, record.documents, record.textOnly, record.redacted, record.withheld,
             staging);
    Statement number = work.prepare("INSERT INTO bates_numbers VALUES (?, ?, ?, ?, ?, ?, ?) "
                                    "ON CONFLICT (document) DO NOTHING");
    Statement send = work.prepare("INSERT INTO sent_items VALUES (?, ?, ?, ?, ?)");
    for (int position = 0; const SentItem& item : items) {
        const BatesRange& bates = item.bates;
        number.run(item.document, item.id, record.number, bates.prefix, bates.digits, bates.first, bates.pages);
        send.run(record.number, position++, item.document, int(item.form), item.textDigest);
    }
}

int abandonedProduction(const Database& work)
{
    Statement row = work.run("SELECT number, staging FROM productions WHERE staging IS NOT NULL");
    return row.next() && QFileInfo::exists(row.text(1)) ? row.number(0) : 0;
}

void settleProductions(Database& work)
{
    Transaction transaction(work);
    // Only the computer that wrote a delivery can see whether its folder was put in place.
    for (const ProductionRecord& record : productionsWhere(work, "staging IS NOT NULL"))
        if (teamLogin(work, record.reviewer) != record.reviewer &&
            work.run("SELECT 1 FROM members WHERE login = ? AND rank = 'lead'", record.reviewer).single<int>())
            throw InputError(QString("%1 has a production that is not finished. Try again when it is. If it was cut "
                                     "short, they must be the next to produce, or be removed.")
                                 .arg(record.reviewer));
    const int abandoned = abandonedProduction(work);
    work.run("DELETE FROM sent_items WHERE production = ?", abandoned);
    work.run("DELETE FROM bates_numbers WHERE production = ?", abandoned);
    work.run("DELETE FROM productions WHERE number = ?", abandoned);
    for (const ProductionRecord& record : productionsWhere(work, "staging IS NOT NULL"))
        logEvent(work, record.reviewer, record.isClawback ? "clawback" : "production", describe(record));
    work.run("UPDATE productions SET staging = NULL WHERE staging IS NOT NULL");
    transaction.commit();
}

} // namespace winnow
