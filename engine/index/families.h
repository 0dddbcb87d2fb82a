#pragma once

#include "engine/index/postings.h"

#include <QHash>

namespace winnow {

/// Which documents belong together: each email with its attachments, at any depth.
class Families {
public:
    /// `tops` gives, for each document, the top of its family.
    explicit Families(std::vector<DocumentNumber> tops);

    DocumentNumber top(DocumentNumber document) const { return m_tops[size_t(document)]; }
    /// Whether its family has any other member.
    bool hasRelatives(DocumentNumber document) const { return m_hasRelatives[size_t(document)]; }
    /// The document's whole family, top first.
    QList<DocumentNumber> members(DocumentNumber document) const;
    /// The documents and the rest of their families.
    DocumentSet completed(DocumentSet documents) const;

private:
    std::vector<DocumentNumber> m_tops;
    std::vector<bool> m_hasRelatives;
    std::vector<DocumentNumber> m_attachments; ///< Every document that is not a top, by top and then by number.
};

} // namespace winnow
