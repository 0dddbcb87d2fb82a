#include "engine/index/families.h"

#include <algorithm>

namespace winnow {

Families::Families(std::vector<DocumentNumber> tops) : m_tops(std::move(tops))
{
    for (DocumentNumber document = 0; document < std::ssize(m_tops); ++document) {
        if (top(document) == document)
            continue;
        QList<DocumentNumber>& members = m_members[top(document)];
        if (members.isEmpty())
            members << top(document);
        members << document;
    }
}

QList<DocumentNumber> Families::members(DocumentNumber document) const
{
    const auto family = m_members.find(top(document));
    return family == m_members.end() ? QList{document} : *family;
}

DocumentSet Families::completed(DocumentSet documents) const
{
    documents.resize(std::ssize(m_tops));
    for (const QList<DocumentNumber>& members : m_members)
        if (std::ranges::any_of(members, [&](DocumentNumber member) { return documents.testBit(member); }))
            for (const DocumentNumber member : members)
                documents.setBit(member);
    return documents;
}

} // namespace winnow
