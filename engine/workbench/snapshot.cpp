#include "engine/workbench/snapshot.h"

#include "engine/workbench/derived.h"
#include "engine/workbench/structure.h"

namespace winnow {

Snapshot::Snapshot(const MatterFolder& folder, const Monitor& monitor)
    : m_folder(folder), m_index(openIndex(m_folder, monitor)), m_documents(~setOf(collection().purged(), size())),
      m_families(collection().families(size())), m_propertyNames(collection().propertyNames())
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

const std::vector<DocumentGroup>& Snapshot::groups(Attribute attribute) const
{
    return m_groups[size_t(attribute)].get([&](auto& groups) {
        QMap<QString, std::vector<DocumentNumber>> held;
        collection().values(attribute, [&](DocumentNumber document, const QString& name) {
            if (document < size())
                held[name].push_back(document);
        });
        groups.emplace();
        for (auto&& [name, documents] : held.asKeyValueRange()) {
            std::ranges::sort(documents);
            groups->push_back({name, {documents.begin(), std::ranges::unique(documents).begin()}});
        }
    });
}

const QMultiHash<QString, DocumentNumber>& Snapshot::ids() const
{
    return m_ids.get([this](auto& ids) {
        QMultiHash<QString, DocumentNumber> all;
        collection().values(Attribute::Id, [&](DocumentNumber document, const QString& id) {
            if (document < size())
                all.insert(id.toLower(), document);
        });
        ids = std::move(all);
    });
}

const std::shared_ptr<const Structure>& Snapshot::structure(const Monitor& monitor) const
{
    return m_structure.get([&](auto& structure) { structure = openStructure(*this, monitor); });
}

} // namespace winnow
