#include "engine/repetition/groups.h"

#include <algorithm>
#include <numeric>

namespace winnow {

DocumentGroups::DocumentGroups(std::vector<DocumentNumber> heads, std::vector<DocumentNumber> members)
    : m_heads(std::move(heads)), m_members(std::move(members))
{
}

std::span<const DocumentNumber> DocumentGroups::of(DocumentNumber document) const
{
    return std::ranges::equal_range(m_members, head(document), {}, [this](DocumentNumber one) { return head(one); });
}

std::vector<std::span<const DocumentNumber>> DocumentGroups::all() const
{
    std::vector<std::span<const DocumentNumber>> groups;
    for (auto first = m_members.begin(), end = first; first != m_members.end(); first = end) {
        end = std::find_if(first, m_members.end(), [&](DocumentNumber one) { return head(one) != *first; });
        if (end - first > 1)
            groups.emplace_back(first, end);
    }
    return groups;
}

DocumentGroups groupedBy(std::span<const int> labels, std::span<const qint64> rank)
{
    std::vector<DocumentNumber> firsts(labels.size(), -1);
    for (size_t document = 0; document < labels.size(); ++document)
        if (DocumentNumber& first = firsts[size_t(labels[document])]; first < 0 || rank[document] < rank[size_t(first)])
            first = DocumentNumber(document);
    std::vector<DocumentNumber> heads(labels.size());
    std::ranges::transform(labels, heads.begin(), [&](int label) { return firsts[size_t(label)]; });
    std::vector<DocumentNumber> members(labels.size());
    std::iota(members.begin(), members.end(), 0);
    std::ranges::sort(members, {},
                      [&](size_t document) { return std::tuple(heads[document], rank[document], document); });
    return {std::move(heads), std::move(members)};
}

} // namespace winnow
