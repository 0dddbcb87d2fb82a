#pragma once

#include "engine/store/document.h"

#include <span>

namespace winnow {

/// Documents divided into groups, such as threads. Each is in just one, which may hold nothing else.
class DocumentGroups {
public:
    DocumentGroups() = default;
    /// `members` has every document once, group after group; `heads` gives each document the first of its group.
    DocumentGroups(std::vector<DocumentNumber> heads, std::vector<DocumentNumber> members);

    /// The first of the document's group.
    DocumentNumber head(DocumentNumber document) const { return m_heads[size_t(document)]; }
    /// The document's whole group, itself included.
    std::span<const DocumentNumber> of(DocumentNumber document) const;
    /// The groups of more than one.
    std::vector<std::span<const DocumentNumber>> all() const;

    const std::vector<DocumentNumber>& heads() const { return m_heads; }
    const std::vector<DocumentNumber>& members() const { return m_members; }

private:
    std::vector<DocumentNumber> m_heads;
    std::vector<DocumentNumber> m_members; ///< The groups are in order of their heads.
};

/// Groups the documents that share a label, which is any number below their count, each group in order of `rank`.
DocumentGroups groupedBy(std::span<const int> labels, std::span<const qint64> rank);

} // namespace winnow
