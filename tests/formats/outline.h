#pragma once

#include "engine/store/item.h"

namespace winnow::test {

/// Each item as "type[reasons] text", after a ">" for each of its ancestors.
inline QString outline(const QList<Item>& family)
{
    QStringList lines;
    for (const Item& item : family) {
        QString line = item.metadata.type;
        for (int parent = item.parent; parent >= 0; parent = family[parent].parent)
            line.prepend('>');
        for (const Problem& problem : item.problems)
            line += '[' + problem.reason + ']';
        lines << (line + ' ' + item.text).simplified();
    }
    return lines.join(" | ");
}

} // namespace winnow::test
