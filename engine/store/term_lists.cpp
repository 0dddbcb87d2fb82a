#include "engine/store/term_lists.h"

#include "engine/text/error.h"

namespace winnow {
namespace {

void checkName(const Database& work, const TermList& list)
{
    if (list.name.trimmed().isEmpty())
        throw InputError("A term list needs a name.");
    for (Statement others = work.run("SELECT name FROM term_lists WHERE removed = 0 AND id <> ?", list.id);
         others.next();)
        if (others.text(0).compare(list.name, Qt::CaseInsensitive) == 0)
            throw InputError(QString("There is already a term list named “%1”.").arg(others.text(0)));
}

int latestVersion(const Database& work, int list)
{
    return work.run("SELECT max(number) FROM term_versions WHERE list = ?", list).single<int>().value_or(0);
}

} // namespace

QList<TermList> termLists(const Database& work)
{
    QList<TermList> lists;
    Statement rows = work.run("SELECT id, name, field, highlighted FROM term_lists WHERE removed = 0 ORDER BY id");
    while (rows.next()) {
        const int id = rows.number(0);
        const int version = latestVersion(work, id);
        lists.push_back({id, rows.text(1), rows.text(2), rows.number(3) != 0, version, termsOf(work, id, version)});
    }
    return lists;
}

QList<TermVersion> versionsOf(const Database& work, int list)
{
    QList<TermVersion> versions;
    Statement rows =
        work.run("SELECT number, reviewer, time, note FROM term_versions WHERE list = ? ORDER BY number DESC", list);
    while (rows.next())
        versions.push_back(
            {rows.number(0), rows.text(1), QDateTime::fromMSecsSinceEpoch(rows.wideNumber(2), Qt::UTC), rows.text(3)});
    return versions;
}

QList<Term> termsOf(const Database& work, int list, int version)
{
    if (const int latest = latestVersion(work, list); version < 1 || version > latest)
        throw InputError(QString("The list has versions 1 to %1.").arg(latest));
    QList<Term> terms;
    Statement rows =
        work.run("SELECT text, label, enabled, colour FROM terms WHERE list = ? AND version = ? ORDER BY position",
                 list, version);
    while (rows.next())
        terms.push_back({rows.text(0), rows.text(1), rows.number(2) != 0, rows.number(3)});
    return terms;
}

TermList storeVersion(Database& work, TermList list, const QString& note, const QString& reviewer)
{
    Transaction transaction(work);
    checkName(work, list);
    if (list.id == 0)
        list.id =
            work.run("INSERT INTO term_lists (name, field, highlighted, removed) VALUES (?, ?, ?, 0) RETURNING id",
                     list.name, list.field, int(list.highlighted))
                .single<int>()
                .value();
    if (latestVersion(work, list.id) != list.version++)
        throw InputError(
            "Someone else has just changed this list. Look at their version, then make your change again.");
    work.run("INSERT INTO term_versions (list, number, reviewer, time, note) VALUES (?, ?, ?, ?, ?)", list.id,
             list.version, reviewer, QDateTime::currentMSecsSinceEpoch(), note);
    Statement insert = work.prepare(
        "INSERT INTO terms (list, version, position, label, text, enabled, colour) VALUES (?, ?, ?, ?, ?, ?, ?)");
    for (int position = 0; const Term& term : std::as_const(list.terms))
        insert.run(list.id, list.version, position++, term.label, term.text, int(term.enabled), term.colour);
    transaction.commit();
    return list;
}

void storeSettings(Database& work, const TermList& list)
{
    checkName(work, list);
    work.run("UPDATE term_lists SET name = ?, field = ?, highlighted = ? WHERE id = ?", list.name, list.field,
             int(list.highlighted), list.id);
}

void storeNote(Database& work, int list, int version, const QString& note)
{
    work.run("UPDATE term_versions SET note = ? WHERE list = ? AND number = ?", note, list, version);
}

void removeList(Database& work, int list)
{
    work.run("UPDATE term_lists SET removed = 1 WHERE id = ?", list);
}

} // namespace winnow
