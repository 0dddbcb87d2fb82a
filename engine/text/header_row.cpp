#include "engine/text/header_row.h"

#include <QSet>
#include <algorithm>

namespace winnow {
namespace {

constexpr qsizetype longestName = 200;

} // namespace

HeaderRow findHeader(const std::vector<TableRow>& rows, const QStringList& expected)
{
    QSet<QString> wanted;
    for (const QString& name : expected)
        wanted.insert(columnKey(name));
    wanted.remove({});

    HeaderRow best;
    for (size_t i = 0; i < std::min(rows.size(), headerSearchRows); ++i) {
        QSet<QString> keys;
        for (const QString& cell : rows[i].cells) {
            if (cell.size() <= longestName)
                keys.insert(columnKey(cell));
        }
        const qsizetype matches = keys.intersect(wanted).size();
        // A title can be an expected name too, as "Terms" is above "Term, Notes".
        const bool underTitle = matches > 0 && i == best.index + 1 && filledWidth(rows[best.index].cells) == 1 &&
                                filledWidth(rows[i].cells) > 1;
        if (matches > best.matches || underTitle)
            best = {i, matches};
    }
    return best;
}

qsizetype filledWidth(const QStringList& cells)
{
    qsizetype width = cells.size();
    while (width > 0 && cells[width - 1].isEmpty())
        --width;
    return width;
}

} // namespace winnow
