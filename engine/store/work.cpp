#include "engine/store/work.h"

#include "engine/store/copy.h"
#include "engine/store/fields.h"
#include "engine/store/outbox.h"
#include "engine/store/schema.h"
#include "engine/text/error.h"

#include <QUuid>

namespace winnow {
namespace {

Origin originOf(const QString& name)
{
    auto origin = Origin::Hand;
    while (origin != Origin::Undo && originName(origin) != name)
        origin = Origin(int(origin) + 1);
    return origin;
}

QString newUuid()
{
    return QUuid::createUuid().toString(QUuid::WithoutBraces);
}

std::optional<QString> orNull(const QString& text)
{
    return text.isEmpty() ? std::nullopt : std::optional(text);
}

} // namespace

Work::Work(const QString& path, Database::Missing missing, Log log) : m_database(path, workSchema(), missing)
{
    if (log == Log::Now)
        follow();
    else
        m_fields = storedFields(m_database.local());
}

bool Work::adopt(const Replay& replay)
{
    const bool isFurther = replay.last > m_replay.last;
    if (isFurther)
        m_replay = replay;
    return isFurther;
}

int Work::outsideChanges() const
{
    return m_database.server().isEmpty() ? m_database.run("PRAGMA data_version").single<int>().value_or(0)
                                         : workstationSetting(m_database, changesSetting).toInt();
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
    const Database file = m_database.local();
    const QList<CodingField> stored = storedFields(file);
    const bool fieldsDiffer = stored != m_fields;
    if (fieldsDiffer)
        m_fields = stored;

    const int purged = file.run("SELECT count(*) FROM purged_documents").single<int>().value_or(0);
    const bool isReplayed = purged != m_replay.purged;
    if (isReplayed)
        m_replay = {.purged = purged};

    // A file has one writer at a time, and numbers entries as they reach it, so they commit in that order.
    const qint64 before = m_replay.last;
    Statement row = file.run(R"(
        SELECT sequence, document, field, choice, origin, queue, reviewer, time, uuid, action, undoes, redoes, saw
        FROM decisions WHERE sequence > ? AND document NOT IN (SELECT document FROM purged_documents)
        ORDER BY sequence)",
                             m_replay.last);
    while (row.next()) {
        m_replay.coding.apply({row.number(1), row.text(2), row.text(3), originOf(row.text(4)), row.text(5), row.text(6),
                               QDateTime::fromMSecsSinceEpoch(row.wideNumber(7), Qt::UTC), row.text(8), row.text(9),
                               row.text(10), row.text(11), row.maybe<QString>(12)});
        m_replay.last = row.wideNumber(0);
    }
    return fieldsDiffer || isReplayed || m_replay.last != before;
}

void Work::record(QList<Decision> decisions, const QString& reviewer)
{
    follow();
    for (Decision& decision : decisions) {
        const CodingField& coded = field(decision.field);
        decision.field = coded.name;
        decision.choice = coded.valueFrom(decision.choice);
        if (coded.retired && !decision.choice.isEmpty())
            throw InputError(QString("The field %1 has been retired.").arg(coded.label));
        for (const Choice& choice : coded.choices)
            if (choice.retired && choicesIn(decision.choice).contains(choice.name) &&
                !choicesIn(coding().choice(decision.document, coded.name)).contains(choice.name))
                throw InputError(QString("The choice %1 has been retired.").arg(choice.label));
    }
    append(decisions, reviewer);
}

QList<Decision> Work::undo(const QString& reviewer)
{
    follow();
    const QList<Decision> save = coding().lastSave(reviewer);
    QList<Decision> reversals;
    for (const Decision& decision : save)
        reversals.append({.document = decision.document,
                          .field = decision.field,
                          .choice = coding().choiceWithout(decision),
                          .origin = Origin::Undo,
                          .undoes = decision.uuid});
    append(reversals, reviewer);
    return save;
}

QList<Decision> Work::redo(const QString& reviewer)
{
    follow();
    const QList<Decision> undone = coding().lastUndone(reviewer);
    for (const Decision& decision : undone) {
        const QList<Decision> history = coding().history(decision.document);
        for (auto later = history.crbegin(); later->uuid != decision.redoes; ++later)
            if (later->field == decision.field && (later->reviewer != reviewer || later->origin == Origin::Imported))
                throw InputError(QString("That cannot be redone, because %1 has coded %2 there since.")
                                     .arg(later->reviewer, field(decision.field).label.toLower()));
    }
    append(undone, reviewer);
    return undone;
}

void Work::append(const QList<Decision>& decisions, const QString& reviewer)
{
    const QString action = newUuid();
    const qint64 now = QDateTime::currentMSecsSinceEpoch();
    const Database file = m_database.local();
    Transaction transaction(file);
    const bool isTeam = !file.server().isEmpty();
    if (isTeam)
        checkMaySend(file, decisions, reviewer);
    const qint64 before = file.run("SELECT max(sequence) FROM decisions").single<qint64>().value_or(0);

    QHash<std::pair<DocumentNumber, QString>, QStringList> seen;
    Statement insert = file.prepare(R"(
        INSERT INTO decisions (uuid, action, reviewer, time, document, field, choice, origin, queue, undoes, redoes, saw)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?))");
    for (const Decision& decision : decisions) {
        const QString uuid = newUuid();
        std::optional<QString> saw;
        if (isTeam) {
            QStringList& uuids = seen[{decision.document, decision.field}];
            if (uuids.isEmpty())
                for (const Decision& earlier : coding().history(decision.document))
                    if (earlier.field == decision.field && earlier.origin != Origin::Undo)
                        uuids << earlier.uuid;
            saw = uuids.join(' ');
            uuids << uuid;
        }
        insert.run(uuid, action, reviewer, now, decision.document, decision.field, orNull(decision.choice),
                   originName(decision.origin), orNull(decision.queue), orNull(decision.undoes),
                   orNull(decision.redoes), saw);
    }
    if (isTeam)
        file.run("INSERT INTO outbox SELECT sequence FROM decisions WHERE sequence > ?", before);
    transaction.commit();
    follow();
}

} // namespace winnow
