#include "engine/terms/comparison.h"

#include <QSet>

namespace winnow {
namespace {

QStringList countedOnlyIn(const TermReport& report, const TermReport& other)
{
    QSet<QString> others;
    for (const TermRow& row : other.rows)
        if (row.isCounted())
            others << row.term.text;
    QStringList terms;
    for (const TermRow& row : report.rows)
        if (row.isCounted() && !others.contains(row.term.text))
            terms << row.term.text;
    return terms;
}

} // namespace

Comparison compare(const TermReport& earlier, const TermReport& later)
{
    Comparison comparison{later.anyHit & ~earlier.anyHit, earlier.anyHit & ~later.anyHit, countedOnlyIn(later, earlier),
                          countedOnlyIn(earlier, later)};
    for (const TermReport* report : {&earlier, &later})
        for (const TermRow& row : report->rows)
            if (row.term.enabled && row.hasFailed())
                comparison.failed << row.term.text;
    comparison.failed.removeDuplicates();
    return comparison;
}

} // namespace winnow
