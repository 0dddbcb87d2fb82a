#pragma once

#include "engine/expertise/directory.h"

#include <QHash>
#include <vector>

namespace winnow {

/// Finds attorneys, by their places in the list, from what people call them. It never picks among several.
class AttorneyNames {
public:
    explicit AttorneyNames(const QList<Attorney>& attorneys);

    /// Those who have this id, else this email address, else this name. Case and accents never matter; "Marsh, Zoë"
    /// is "Zoë Marsh"; and titles and middle initials may be left out, but not contradicted.
    std::vector<int> candidatesFor(const QString& reference) const;

    /// Those whose address a text holds.
    std::vector<int> addressedIn(const QString& text) const;
    /// Those whose full name, which nobody else in the firm has, a text holds.
    std::vector<int> namedIn(const QString& text) const;

private:
    struct Name {
        QStringList words;
        QString initials;
    };

    static Name nameIn(const QString& text);
    std::vector<int> bearing(const Name& name) const;

    QHash<QString, int> m_ids;
    QHash<QString, std::vector<int>> m_foldedIds, m_emails;
    QHash<QStringList, std::vector<int>> m_words;
    std::vector<QString> m_initials;
};

} // namespace winnow
