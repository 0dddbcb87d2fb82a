#include "engine/text/header_row.h"

#include <QSet>
#include <algorithm>
#include <span>

namespace winnow {
namespace {

constexpr qsizetype longestName = 200;

/// A title can be an expected name too, as "Terms" is above "Term, Notes". It stands alone above wider rows.
bool isTitle(const std::vector<TableRow>& rows, size_t index)
{
    const auto below = std::span(rows).first(std::min(rows.size(), headerSearchRows)).subspan(index + 1);
    return filledWidth(rows[index].cells) == 1 && below.size() > 1 && filledWidth(below[0].cells) > 1 &&
           std::ranges::all_of(below, [](const TableRow& row) { return row.cells.size() > 1; });
}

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
        if (matches > best.matches || (matches > 0 && i == best.index + 1 && isTitle(rows, best.index)))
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
