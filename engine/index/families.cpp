#include "engine/index/families.h"

#include <algorithm>

namespace winnow {

Families::Families(std::vector<DocumentNumber> tops) : m_tops(std::move(tops)), m_hasRelatives(m_tops.size())
{
    for (DocumentNumber document = 0; document < std::ssize(m_tops); ++document) {
        if (top(document) == document)
            continue;
        m_attachments.push_back(document);
        m_hasRelatives[size_t(document)] = true;
        m_hasRelatives[size_t(top(document))] = true;
    }
    if (const auto topOf = [this](DocumentNumber one) { return top(one); };
        !std::ranges::is_sorted(m_attachments, {}, topOf))
        std::ranges::stable_sort(m_attachments, {}, topOf);
}

QList<DocumentNumber> Families::members(DocumentNumber document) const
{
    QList members{top(document)};
    if (hasRelatives(document))
        std::ranges::copy(
            std::ranges::equal_range(m_attachments, top(document), {}, [this](DocumentNumber one) { return top(one); }),
            std::back_inserter(members));
    return members;
}

DocumentSet Families::completed(DocumentSet documents) const
{
    documents.resize(std::ssize(m_tops));
    for (const DocumentNumber attachment : m_attachments)
        if (documents.testBit(attachment))
            documents.setBit(top(attachment));
    for (const DocumentNumber attachment : m_attachments)
        if (documents.testBit(top(attachment)))
            documents.setBit(attachment);
    return documents;
}

} // namespace winnow
