#include "engine/workbench/produced_fields.h"

#include "engine/deliver/record.h"
#include "engine/text/error.h"
#include "engine/workbench/lookups.h"

namespace winnow {
namespace {

DocumentSet numberedWhere(const Snapshot& snapshot, const auto& holds)
{
    DocumentSet documents(snapshot.size());
    const BatesNumbers given = storedBates(workOf(snapshot));
    for (const auto& [document, range] : given.asKeyValueRange())
        if (document < documents.size() && holds(range))
            documents.setBit(document);
    return documents;
}

DocumentSet producedIn(const Snapshot& snapshot, const QString& which)
{
    if (which == u"yes" || which == u"no") {
        const DocumentSet produced = numberedWhere(snapshot, [](const BatesRange&) { return true; });
        return which == u"yes" ? produced : ~produced;
    }
    DocumentSet documents(snapshot.size());
    const Database work = workOf(snapshot);
    for (const SentItem& item : itemsOfProduction(work, productionNumbered(work, which.toInt()).number))
        if (item.document < documents.size())
            documents.setBit(item.document);
    return documents;
}

/// With or without its leading zeros.
bool hasPage(const BatesRange& range, const QString& number)
{
    const qint64 page = number.startsWith(range.prefix, Qt::CaseInsensitive)
                            ? QStringView(number).sliced(range.prefix.size()).toLongLong()
                            : 0;
    return page >= range.first && page < range.first + range.pages;
}

} // namespace

QList<SearchField> producedFields(const std::shared_ptr<const MatterState>& state)
{
    const auto produced = [state](const QString& text) -> Selection {
        const QString which = text.toLower();
        if (which != u"yes" && which != u"no" && which.toInt() < 1)
            throw InputError("produced: takes yes, no or a production's number.");
        return [=] { return producedIn(*state->snapshot, which); };
    };
    const auto bates = [state](const QString& number) -> Selection {
        return [=] {
            return numberedWhere(*state->snapshot, [&](const BatesRange& range) { return hasPage(range, number); });
        };
    };
    return {{"produced", "Whether it has gone out, or in which production", {"yes", "no"}, {}, produced, true},
            {"produced_as", "A Bates number that this matter gave to any of its pages", {}, {}, bates, true}};
}

} // namespace winnow
