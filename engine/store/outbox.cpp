#include "engine/store/outbox.h"

#include "engine/store/copy.h"
#include "engine/store/server.h"
#include "engine/store/sql_link.h"

namespace winnow {

void checkMaySend(const Database& copy, const QList<Decision>& decisions, const QString& reviewer)
{
    const QString login = serverOf(copy).login;
    if (reviewer != login)
        throw InputError(QString("In a team's matter you code under your login, %1, not as %2.").arg(login, reviewer));
    const auto rank = copy.run("SELECT rank FROM members WHERE login = ?", login).single<QString>();
    if (rank != "lead" && std::ranges::count(decisions, Origin::Imported, &Decision::origin) > 0)
        throw InputError("Only a lead can import coding.");
    if (rank == "reviewer" && std::ranges::any_of(decisions, isQualityCheck))
        throw InputError("Quality control is for the team's leads and checkers.");
}

int unsentDecisions(const Database& copy)
{
    return copy.local().run("SELECT count(*) FROM outbox").single<int>().value_or(0);
}

void sendDecisions(const Database& copy)
{
    const Database file = copy.local();
    const auto last = file.run("SELECT max(sequence) FROM outbox").single<qint64>();
    if (!last)
        return;
    const QString columns = "uuid, action, reviewer, time, document, field, choice, origin, queue, undoes, redoes, saw";
    const Database server(openServer(serverOf(copy)));
    checkSameDocuments(server, file);
    // A few go as a single statement, which holds no lock while the network is slow.
    std::optional<Transaction> transaction;
    if (unsentDecisions(file) > rowsAtOnce) {
        transaction.emplace(server);
        server.run("SET TRANSACTION ISOLATION LEVEL READ COMMITTED");
    }
    sendRows(file.run("SELECT " + columns +
                          " FROM outbox JOIN decisions USING (sequence) WHERE sequence <= ? "
                          "ORDER BY sequence",
                      last),
             int(columns.count(',')) + 1, server, "decisions (" + columns + ')', "ON CONFLICT DO NOTHING");
    if (transaction)
        transaction->commit();
    file.run("DELETE FROM outbox WHERE sequence <= ?", last);
}

} // namespace winnow
