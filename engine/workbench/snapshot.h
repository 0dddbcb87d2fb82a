#pragma once

#include "engine/index/families.h"
#include "engine/learn/features.h"
#include "engine/search/search.h"
#include "engine/workbench/matter.h"

namespace winnow {

class Boilerplate;
struct Structure;

/// The terms whose occurrences are scored for privilege.
inline const QStringList privilegeTerms{"privi*", "legal", "counsel*", "attorney*"};

/// A matter's documents as they were at one moment. It never changes, so any thread may use it; an import makes a
/// new one. The costlier parts are worked out when first asked for, and kept in derived/.
class Snapshot {
public:
    /// Brings derived/ up to date first, which takes as long as indexing what it lacks.
    explicit Snapshot(const MatterFolder& folder, const Monitor& monitor = {});

    /// How many document numbers there are: the length of whatever is indexed by them. Some may have been purged.
    int size() const { return m_index->size(); }
    /// The documents that exist. Whatever is counted, listed, sampled or learned from lies within them.
    const DocumentSet& documents() const { return m_documents; }
    int count() const { return int(m_documents.count(true)); }
    const MatterFolder& folder() const { return m_folder; }
    /// A new connection, for the calling thread.
    Collection collection() const { return Collection(m_folder.collection()); }
    const std::shared_ptr<const Index>& index() const { return m_index; }
    const Families& families() const { return m_families; }
    const QStringList& propertyNames() const { return m_propertyNames; }

    const Features& features() const;
    /// Each document's date for searching and sorting: an attachment has its family's.
    const std::vector<std::optional<qint64>>& familyDates() const;
    /// Each value of an attribute that has few, such as Custodian, in order, with the documents that have it.
    const std::vector<DocumentGroup>& groups(Attribute attribute) const;
    /// The documents by their ids in lower case.
    const QMultiHash<QString, DocumentNumber>& ids() const;
    const std::shared_ptr<const Boilerplate>& boilerplate(const std::stop_token& stop = {}) const;
    /// Works out now whatever a ranking or a search would otherwise wait for, but for the structure.
    void prepare(const std::stop_token& stop = {}) const;
    /// Threads, near-duplicates and who is on what. The first call may take as long as reading every document.
    const std::shared_ptr<const Structure>& structure(const Monitor& monitor = {}) const;

private:
    template <typename T>
    class Lazy {
    public:
        const T& get(const auto& make) const
        {
            const std::lock_guard lock(m_mutex);
            if (!m_value)
                make(m_value);
            return *m_value;
        }

    private:
        mutable std::mutex m_mutex;
        mutable std::optional<T> m_value;
    };

    MatterFolder m_folder;
    std::shared_ptr<const Index> m_index;
    QByteArray m_edition; ///< Differs whenever anything about the documents may.
    DocumentSet m_documents;
    Families m_families;
    QStringList m_propertyNames;
    Lazy<Features> m_features;
    Lazy<std::vector<std::optional<qint64>>> m_dates;
    std::array<Lazy<std::vector<DocumentGroup>>, size_t(Attribute::Exception) + 1> m_groups;
    Lazy<QMultiHash<QString, DocumentNumber>> m_ids;
    Lazy<std::shared_ptr<const Boilerplate>> m_boilerplate;
    Lazy<std::shared_ptr<const Structure>> m_structure;
};

} // namespace winnow
