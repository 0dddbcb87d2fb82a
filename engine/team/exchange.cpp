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

} // namespace

std::vector<DocumentNumber> exchangeWork(const Database& work, const std::optional<LeaseRequest>& request)
{
    try {
        sendDecisions(work);
    } catch (const InputError& refusal) {
        refreshCopy(work);
        throw InputError("The server refuses the decisions that wait on this computer. " + refusal.message());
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
