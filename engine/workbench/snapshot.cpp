#include "engine/workbench/snapshot.h"

#include "engine/workbench/derived.h"
#include "engine/workbench/kept.h"
#include "engine/workbench/structure.h"

namespace winnow {
namespace {

/// Changes with the way that anything kept here is worked out or laid out.
const QByteArray method = "1";

QByteArray editionOf(const Collection& collection, int size)
{
    QByteArray edition = method + ' ' + collection.history() + QByteArray::number(size);
    const auto add = [&](const QString& sql) {
        for (Statement rows = collection.database().run(sql); rows.next();)
            edition += ' ' + rows.text(0).toUtf8();
    };
    add("SELECT number FROM revision");
    add("SELECT max(number) FROM documents");
    add("SELECT max(id) FROM sources"); // A duplicate adds a custodian and no document.
    // A retry may change a type or a date within a revision, but not without storing text or changing an exception.
    add("SELECT max(id) FROM blocks");
    add("SELECT reason || count(*) || ' ' || sum(document) || ' ' || sum(length(detail)) FROM exceptions "
        "GROUP BY reason ORDER BY reason");
    return edition;
}

Families familiesOf(const Snapshot& snapshot, const QByteArray& edition)
{
    std::vector<DocumentNumber> tops;
    keptOrMade(
        snapshot.folder(), "families", edition, [&] { tops = snapshot.collection().families(snapshot.size()); }, tops);
    return Families(std::move(tops));
}

QMap<QString, std::vector<DocumentNumber>> documentsBy(Attribute attribute, const Snapshot& snapshot)
{
    QMap<QString, std::vector<DocumentNumber>> held;
    snapshot.collection().values(attribute, [&](DocumentNumber document, const QString& name) {
        if (document < snapshot.size())
            held[name].push_back(document);
    });
    for (std::vector<DocumentNumber>& documents : held) {
        std::ranges::sort(documents);
        documents.erase(std::ranges::unique(documents).begin(), documents.end());
    }
    return held;
}

} // namespace

Snapshot::Snapshot(const MatterFolder& folder, const Monitor& monitor)
    : m_folder(folder), m_index(openIndex(m_folder, monitor)), m_edition(editionOf(collection(), size())),
      m_documents(~setOf(collection().purged(), size())), m_families(familiesOf(*this, m_edition)),
      m_propertyNames(collection().propertyNames())
{
}

const Features& Snapshot::features() const
{
    return m_features.get([this](auto& features) {
        Features::Weighting weighting;
        // Named so that it goes when the features are made anew.
        keptOrMade(
            m_folder, "features-weighting", m_edition, [&] { weighting = Features::weigh(m_folder.derived(), size()); },
            weighting.idf, weighting.scales);
        features.emplace(m_folder.derived(), std::move(weighting));
    });
}

const std::vector<std::optional<qint64>>& Snapshot::familyDates() const
{
    return m_dates.get([this](auto& dates) {
        constexpr qint64 none = std::numeric_limits<qint64>::min();
        std::vector<qint64> own;
        const auto read = [&] {
            for (const std::optional<qint64>& date : collection().dates(size()))
                own.push_back(date.value_or(none));
        };
        keptOrMade(m_folder, "dates", m_edition, read, own);
        dates.emplace(own.size());
        for (DocumentNumber document = 0; document < size(); ++document)
            for (const DocumentNumber source : {document, m_families.top(document)})
                if (own[size_t(source)] != none)
                    dates->at(size_t(document)) = own[size_t(source)];
    });
}

const std::vector<DocumentGroup>& Snapshot::groups(Attribute attribute) const
{
    return m_groups[size_t(attribute)].get([&](auto& groups) {
        std::vector<QChar> names;
        std::vector<DocumentNumber> members;
        std::vector<std::array<qsizetype, 2>> lengths; // Of each group's name and members.
        const auto read = [&] {
            for (auto held = documentsBy(attribute, *this); const auto& [name, documents] : held.asKeyValueRange()) {
                names.insert(names.end(), name.begin(), name.end());
                members.insert(members.end(), documents.begin(), documents.end());
                lengths.push_back({name.size(), std::ssize(documents)});
            }
        };
        keptOrMade(m_folder, "groups-" + QString::number(int(attribute)), m_edition, read, names, members, lengths);
        groups.emplace();
        const QChar* name = names.data();
        for (auto member = members.begin(); const auto [letters, documents] : lengths) {
            groups->push_back({QString(name, letters), {member, member + documents}});
            name += letters;
            member += documents;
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

const std::shared_ptr<const Boilerplate>& Snapshot::boilerplate(const std::stop_token& stop) const
{
    return m_boilerplate.get([&](auto& boilerplate) {
        std::vector<Fingerprint> sentences;
        keptOrMade(
            m_folder, "boilerplate", m_edition, [&] { sentences = Boilerplate(*m_index, stop).sentences(); },
            sentences);
        boilerplate = std::make_shared<const Boilerplate>(sentences);
    });
}

void Snapshot::prepare(const std::stop_token& stop) const
{
    for (const Attribute attribute : {Attribute::Custodian, Attribute::Type, Attribute::Exception}) {
        throwIfStopped(stop);
        groups(attribute);
    }
    familyDates();
    throwIfStopped(stop);
    features();
    boilerplate(stop);
}

const std::shared_ptr<const Structure>& Snapshot::structure(const Monitor& monitor) const
{
    return m_structure.get([&](auto& structure) { structure = openStructure(*this, monitor); });
}

} // namespace winnow
