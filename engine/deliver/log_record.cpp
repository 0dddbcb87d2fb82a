#include "engine/deliver/log_record.h"

#include "engine/store/coding.h"

namespace winnow {

QHash<DocumentNumber, int> storedLogNumbers(const Database& work)
{
    QHash<DocumentNumber, int> numbers;
    for (Statement row = work.run("SELECT document, number FROM log_numbers"); row.next();)
        numbers.insert(row.number(0), row.number(1));
    return numbers;
}

void assignLogNumbers(Database& work, std::span<const DocumentNumber> documents)
{
    Transaction transaction(work);
    const QHash<DocumentNumber, int> given = storedLogNumbers(work);
    Statement insert = work.prepare("INSERT INTO log_numbers VALUES (?, ?)");
    int last = work.run("SELECT max(number) FROM log_numbers").single<int>().value_or(0);
    for (const DocumentNumber document : documents)
        if (!given.contains(document))
            insert.run(document, ++last);
    transaction.commit();
}

QString logNumberText(int number)
{
    return number > 0 ? "PRIV-" + QString::number(number).rightJustified(4, '0') : QString();
}

QHash<DocumentNumber, QString> storedDescriptions(const Database& work)
{
    QHash<DocumentNumber, QString> descriptions;
    for (Statement row = work.run("SELECT document, description FROM log_descriptions ORDER BY id"); row.next();)
        descriptions.insert(row.number(0), row.text(1));
    descriptions.removeIf([](const auto& entry) { return entry.value().isEmpty(); });
    return descriptions;
}

void storeDescription(Database& work, DocumentNumber document, const QString& text, const QString& reviewer)
{
    work.run("INSERT INTO log_descriptions (reviewer, time, document, description) VALUES (?, ?, ?, ?)", reviewer,
             QDateTime::currentMSecsSinceEpoch(), document,
             CodingField{.label = "A description", .kind = FieldKind::Text}.valueFrom(text.simplified()));
}

} // namespace winnow
