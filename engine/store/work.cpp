#include "engine/store/work.h"

#include "engine/store/schema.h"
#include "engine/text/error.h"

#include <QUuid>

namespace winnow {
namespace {

const QStringList originNames{"hand", "bulk", "propagated", "imported", "undo"};

QString newUuid()
{
    return QUuid::createUuid().toString(QUuid::WithoutBraces);
}

std::optional<QString> orNull(const QString& text)
{
    return text.isEmpty() ? std::nullopt : std::optional(text);
}

} // namespace

Work::Work(const QString& path, Database::Missing missing) : m_database(path, workSchema(), missing)
{
    Statement rows = m_database.run(R"(
        SELECT fields.name, fields.label, choices.name, choices.label, positive
        FROM fields JOIN choices ON field = fields.name ORDER BY fields.position, choices.position)");
    while (rows.next()) {
        if (m_fields.isEmpty() || m_fields.last().name != rows.text(0))
            m_fields.append({rows.text(0), rows.text(1)});
        m_fields.last().choices.append({rows.text(2), rows.text(3), rows.number(4) != 0});
    }
    follow();
}

QString Work::setting(const QString& name) const
{
    return m_database.run("SELECT value FROM settings WHERE name = ?", name).single<QString>().value_or(QString());
}

void Work::setSettings(const QMap<QString, QString>& settings)
{
    Transaction transaction(m_database);
    for (const auto& [name, value] : settings.asKeyValueRange())
        m_database.run("INSERT INTO settings VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value = excluded.value",
                       name, value);
    transaction.commit();
}

const CodingField& Work::field(const QString& name) const
{
    QStringList names;
    for (const CodingField& field : m_fields) {
        if (field.name == name.toLower())
            return field;
        names << field.name;
    }
    throw InputError(QString("There is no coding field “%1”. The fields are: %2.").arg(name, names.join(", ")));
}

bool Work::follow()
{
    // SQLite has one writer at a time, so entries commit in the order of their sequence numbers.
    const qint64 before = m_followed;
    Statement row = m_database.run(R"(
        SELECT sequence, document, field, choice, origin, queue, reviewer, time, uuid, action, undoes
        FROM decisions WHERE sequence > ? ORDER BY sequence)",
                                   m_followed);
    while (row.next()) {
        m_coding.apply({row.number(1), row.text(2), row.text(3), Origin(originNames.indexOf(row.text(4))), row.text(5),
                        row.text(6), QDateTime::fromMSecsSinceEpoch(row.wideNumber(7), Qt::UTC), row.text(8),
                        row.text(9), row.text(10)});
        m_followed = row.wideNumber(0);
    }
    return m_followed != before;
}

void Work::record(QList<Decision> decisions, const QString& reviewer)
{
    for (Decision& decision : decisions) {
        const CodingField& coded = field(decision.field);
        if (!decision.choice.isEmpty() && !coded.choice(decision.choice))
            throw InputError(QString("“%1” is not a choice of %2. The choices are: %3.")
                                 .arg(decision.choice, coded.name, coded.choiceNames().join(", ")));
        decision.field = coded.name;
        decision.choice = decision.choice.toLower();
    }
    append(decisions, reviewer);
}

QList<Decision> Work::undo(const QString& reviewer)
{
    follow();
    const QList<Decision> save = m_coding.lastSave(reviewer);
    QList<Decision> reversals;
    for (const Decision& decision : save)
        reversals.append({.document = decision.document,
                          .field = decision.field,
                          .choice = m_coding.choiceWithout(decision),
                          .origin = Origin::Undo,
                          .undoes = decision.uuid});
    append(reversals, reviewer);
    return save;
}

void Work::append(const QList<Decision>& decisions, const QString& reviewer)
{
    const QString action = newUuid();
    const qint64 now = QDateTime::currentMSecsSinceEpoch();
    Transaction transaction(m_database);
    Statement insert = m_database.prepare(R"(
        INSERT INTO decisions (uuid, action, reviewer, time, document, field, choice, origin, queue, undoes)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?))");
    for (const Decision& decision : decisions)
        insert.run(newUuid(), action, reviewer, now, decision.document, decision.field, orNull(decision.choice),
                   originNames[int(decision.origin)], orNull(decision.queue), orNull(decision.undoes));
    transaction.commit();
    follow();
}

} // namespace winnow
