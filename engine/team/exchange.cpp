#include "engine/team/exchange.h"

#include "engine/store/copy.h"
#include "engine/store/outbox.h"
#include "engine/store/server.h"
#include "engine/store/sql_link.h"

namespace winnow {
namespace {

QString arrayOf(const std::vector<DocumentNumber>& numbers)
{
    QStringList items;
    for (const DocumentNumber number : numbers)
        items << QString::number(number);
    return '{' + items.join(',') + '}';
}

/// Empty if the server has taken them.
QString refusalOfDecisions(const Database& work)
try {
    sendDecisions(work);
    return {};
} catch (const ServerUnreachable&) {
    throw;
} catch (const Error& error) {
    return error.message();
}

} // namespace

std::vector<DocumentNumber> exchangeWork(const Database& work, const std::optional<LeaseRequest>& request)
{
    if (!refusalOfDecisions(work).isEmpty()) {
        refreshCopy(work); // A restored server may lack decisions that these name. They now wait to be sent too.
        if (const QString refusal = refusalOfDecisions(work); !refusal.isEmpty())
            throw InputError("The server refuses the decisions that wait on this computer. " + refusal);
    }
    std::vector<DocumentNumber> held;
    if (request) {
        const Database server(openServer(serverOf(work)));
        Statement row = server.run("SELECT lease(?, ?, ?, ?, ?)", request->holder, arrayOf(request->kept),
                                   arrayOf(request->wanted), request->most, int(request->term.count()));
        while (row.next())
            held.push_back(row.number(0));
    }
    refreshCopy(work);
    return held;
}

} // namespace winnow
