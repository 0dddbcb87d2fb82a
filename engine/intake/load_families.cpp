#include "engine/intake/load_families.h"

#include "engine/store/native_attachments.h"
#include <QRegularExpression>
#include <QSet>

namespace winnow {
namespace {

/// Compares as Bates numbers do: "A9" before "A10".
QString orderKey(const QString& number)
{
    constexpr int widest = 20;
    QString key;
    for (qsizetype begin = 0, end = 0; begin < number.size(); begin = end) {
        const bool digits = number[begin].isDigit();
        while (end < number.size() && number[end].isDigit() == digits)
            ++end;
        const QString run = number.sliced(begin, end - begin);
        key += digits ? run.rightJustified(widest, u'0') : run.toCaseFolded();
    }
    return key;
}

class FamilyFinder {
public:
    FamilyFinder(std::vector<LoadFileRow>& rows, const MappedTable& mapped) : m_rows(rows), m_mapped(mapped)
    {
        for (size_t row = 0; row < rows.size(); ++row)
            m_places.insert(cell(row, "bates").toCaseFolded(), row);
        for (size_t row = 0; row < rows.size(); ++row)
            m_places.insert(rows[row].item.id.toCaseFolded(), row);
        for (size_t row = 0; row < rows.size(); ++row)
            m_places.insert(rows[row].item.id, row);
        m_places.remove({});
    }

    void byParents()
    {
        for (size_t row = 0; row < m_rows.size(); ++row)
            offer(row, cell(row, "parent"));
    }

    void byLists()
    {
        static const QRegularExpression separator("[;,\n®]");
        // A list may name attachments at every depth, so the shortest that names a row is its parent's.
        std::vector<std::pair<QStringList, size_t>> lists;
        for (size_t row = 0; row < m_rows.size(); ++row)
            if (const QString list = cell(row, "attachments"); !list.isEmpty())
                lists.emplace_back(list.split(separator, Qt::SkipEmptyParts), row);
        std::ranges::stable_sort(lists, {}, [](const auto& list) { return list.first.size(); });
        for (const auto& [names, row] : lists)
            for (const QString& name : names)
                if (const auto child = find(name.trimmed()); child && m_rows[row].parentId != m_rows[*child].item.id)
                    offer(*child, m_rows[row].item.id);
    }

    /// Most files give every member the whole family's range. Some give it only to the parent, and some start it at
    /// the first attachment.
    void byRanges()
    {
        if (m_mapped.columnOf("begattach") < 0)
            return;
        bool byBates = false;
        for (size_t row = 0; row < m_rows.size() && !byBates; ++row)
            if (const auto first = find(rangeOf(row).first))
                byBates = cell(*first, "bates") == rangeOf(row).first;
        std::vector<std::pair<QString, size_t>> sorted;
        for (size_t row = 0; row < m_rows.size(); ++row)
            sorted.emplace_back(orderKey(byBates ? cell(row, "bates") : m_rows[row].item.id), row);
        std::ranges::sort(sorted);

        for (size_t at = 0; at < sorted.size();) {
            const auto& [key, top] = sorted[at++];
            const auto [first, last] = rangeOf(top);
            const QString firstKey = orderKey(first);
            const QString lastKey = orderKey(last);
            const bool beforeRange = at < sorted.size() && sorted[at].first == firstKey && firstKey <= lastKey;
            if (first.isEmpty() || (key != firstKey && !beforeRange)) {
                offer(top, first);
                continue;
            }
            for (; at < sorted.size() && sorted[at].first <= lastKey; ++at) {
                const QString own = rangeOf(sorted[at].second).first;
                if (!own.isEmpty() && own != first && find(own) != top)
                    break;
                offer(sorted[at].second, m_rows[top].item.id);
            }
        }
    }

    /// A group is usually named after its top document. Otherwise the top is its first email, or its first document.
    void byGroups()
    {
        QHash<QString, std::vector<size_t>> groups;
        for (size_t row = 0; row < m_rows.size(); ++row)
            if (const QString group = cell(row, "group"); !group.isEmpty())
                groups[group].push_back(row);
        for (auto group = groups.cbegin(); group != groups.cend(); ++group) {
            const auto named = find(group.key());
            const size_t top = *std::ranges::min_element(*group, {}, [&](size_t row) {
                const LoadFileRow& member = m_rows[row];
                return std::tuple(!member.parentId.isEmpty(), row != named, member.item.metadata.type != "email",
                                  orderKey(member.item.id));
            });
            // The top's own group may be blank.
            const size_t parent = named && cell(*named, "group").isEmpty() ? *named : top;
            for (const size_t row : *group)
                offer(row, m_rows[parent].item.id);
        }
    }

private:
    QString cell(size_t row, const QString& target) const { return m_mapped.cell(m_mapped.table.rows[row], target); }

    std::optional<size_t> find(const QString& name) const
    {
        const auto found = m_places.constFind(m_places.contains(name) ? name : name.toCaseFolded());
        return found == m_places.cend() ? std::nullopt : std::optional(*found);
    }

    /// From two columns, or from one such as "A001 - A005" or "A-001-A-005".
    std::pair<QString, QString> rangeOf(size_t row) const
    {
        static const QRegularExpression both(R"(^(.+?)\s+[-–]\s+(.+)$|^(([^\d]+)\d.*?)[-–](\4\d.*)$)");
        const QString first = cell(row, "begattach");
        if (m_mapped.columnOf("endattach") >= 0 || find(first))
            return {first, cell(row, "endattach")};
        const QRegularExpressionMatch match = both.match(first);
        return match.hasMatch()
                   ? std::pair(match.captured(1) + match.captured(3), match.captured(2) + match.captured(5))
                   : std::pair(first, QString());
    }

    /// A surer column's word stands, and the top of a family often names itself.
    void offer(size_t row, const QString& parent)
    {
        const auto place = find(parent);
        if (m_rows[row].parentId.isEmpty() && place != row && (place || parent != "0"))
            m_rows[row].parentId = place ? m_rows[*place].item.id : parent;
    }

    std::vector<LoadFileRow>& m_rows;
    const MappedTable& m_mapped;
    QHash<QString, size_t> m_places; ///< By id and by Bates number.
};

} // namespace

void findParents(std::vector<LoadFileRow>& rows, const MappedTable& mapped)
{
    FamilyFinder finder(rows, mapped);
    finder.byParents();
    finder.byLists();
    finder.byRanges();
    finder.byGroups();
    QHash<QString, int> children;
    for (const LoadFileRow& row : rows)
        ++children[row.parentId];
    for (LoadFileRow& row : rows) {
        row.hasAttachments = !row.item.id.isEmpty() && children.contains(row.item.id);
        // The load file's count, until the native is read and checked against it.
        if (row.hasAttachments && !row.nativePath.isEmpty())
            row.item.properties.push_back({nativeAttachmentsProperty, QString::number(children[row.item.id])});
    }
}

std::vector<LoadFileRow> parentsFirst(std::vector<LoadFileRow> rows, const QString& name)
{
    QHash<QString, size_t> places;
    for (size_t place = 0; place < rows.size(); ++place) {
        const LoadFileRow& row = rows[place];
        if (row.item.id.isEmpty() || row.item.id.contains('\n'))
            throw InputError(QString("%1: row %2 has no id, or a line break in it.").arg(name).arg(row.number));
        if (places.contains(row.item.id))
            throw InputError(QString("%1: rows %2 and %3 both have the id “%4”.")
                                 .arg(name, QString::number(rows[places[row.item.id]].number),
                                      QString::number(row.number), row.item.id));
        places.insert(row.item.id, place);
    }

    std::vector<LoadFileRow> ordered;
    for (const LoadFileRow& row : rows) {
        std::vector<size_t> line; // The row and its ancestors that are not placed yet.
        for (QString id = row.item.id; places.contains(id); id = rows[line.back()].parentId)
            line.push_back(places.take(id));
        if (!line.empty() &&
            std::ranges::count(line, rows[line.back()].parentId, [&](size_t place) { return rows[place].item.id; }) > 0)
            throw InputError(QString("%1: the parents of row %2 form a circle.").arg(name).arg(row.number));
        std::transform(line.rbegin(), line.rend(), std::back_inserter(ordered), [&](size_t at) { return rows[at]; });
    }
    return ordered;
}

} // namespace winnow
