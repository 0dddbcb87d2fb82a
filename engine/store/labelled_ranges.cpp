#include "engine/store/labelled_ranges.h"

#include "engine/store/collection.h"

#include <algorithm>

namespace winnow {

QList<LabelledRange> labelledRanges(const Collection& collection, DocumentNumber document)
{
    QList<LabelledRange> ranges;
    Statement rows = collection.database().run(
        "SELECT kind, start, length, label FROM labelled_ranges WHERE document = ? ORDER BY start, length DESC, kind",
        document);
    while (rows.next())
        ranges.push_back({LabelledRange::Kind(rows.number(0)), rows.number(1), rows.number(2), rows.text(3)});
    return ranges;
}

std::vector<DocumentNumber> documentsWithHiddenContent(const Collection& collection)
{
    std::vector<DocumentNumber> documents;
    Statement rows = collection.database().run(
        "SELECT DISTINCT document FROM labelled_ranges WHERE kind NOT IN (?, ?) ORDER BY document",
        int(LabelledRange::Page), int(LabelledRange::Sheet));
    while (rows.next())
        documents.push_back(rows.number(0));
    return documents;
}

QString describeHiddenContent(const QList<LabelledRange>& ranges)
{
    QStringList kinds;
    for (const auto& [kind, name] : {std::pair{LabelledRange::Comment, "comments"},
                                     {LabelledRange::Inserted, "tracked changes"},
                                     {LabelledRange::Deleted, "tracked changes"},
                                     {LabelledRange::Note, "speaker notes"},
                                     {LabelledRange::Hidden, "hidden content"}})
        if (std::ranges::count(ranges, kind, &LabelledRange::kind) > 0 && !kinds.contains(name))
            kinds << name;
    const QString last = kinds.isEmpty() ? QString() : kinds.takeLast();
    return kinds.isEmpty() ? last : kinds.join(", ") + " and " + last;
}

} // namespace winnow
