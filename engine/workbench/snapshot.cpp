#include "engine/workbench/snapshot.h"

#include "engine/search/parser.h"
#include "engine/workbench/derived.h"

namespace winnow {

Snapshot::Snapshot(const MatterFolder& folder, const Monitor& monitor)
    : m_folder(folder), m_index(openIndex(folder, monitor)), m_families(collection().families(size())),
      m_propertyNames(collection().propertyNames())
{
}

const Features& Snapshot::features() const
{
    return m_features.get([this](auto& features) { features.emplace(m_folder.derived(), size()); });
}

const std::vector<std::optional<qint64>>& Snapshot::familyDates() const
{
    return m_dates.get([this](auto& dates) {
        dates = collection().dates(size());
        for (DocumentNumber document = 0; document < size(); ++document)
            if (const auto date = dates->at(size_t(m_families.top(document))))
                dates->at(size_t(document)) = date;
    });
}

const Matcher& Snapshot::privilegeMatcher() const
{
    return m_privilegeMatcher.get(
        [this](auto& matcher) { matcher.emplace(m_index, std::vector{parseQuery(privilegeTerms.join(" OR "))}); });
}

} // namespace winnow
