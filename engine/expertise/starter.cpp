#include "engine/expertise/starter.h"

#include "engine/text/stem.h"
#include "engine/text/stop_words.h"
#include "engine/text/tokenizer.h"

#include <set>

namespace winnow {
namespace {

const QString starterListPath = ":/starter-practices.csv";

using Stems = std::set<std::string>;

Stems stemsOf(const QString& name)
{
    Stems stems;
    for (const std::string& word : wordsOf(QString(name).replace("M&A", "mergers", Qt::CaseInsensitive)))
        if (!isStopWord(word))
            stems.insert(stemOf(word));
    return stems;
}

struct StarterList {
    QList<Practice> practices;
    std::vector<std::pair<Stems, QString>> descriptions; ///< By each name that a practice goes under.
};

const StarterList& starterList()
{
    static const StarterList list = [] {
        StarterList read;
        for (const TableRow& row : readTable(starterListPath, {"name", "group", "also called", "description"}).rows) {
            read.practices.append({row.cells[0], row.cells[3], row.cells[1]});
            if (!row.cells[3].isEmpty())
                for (const QString& name : itemsOf(row.cells[0] + ';' + row.cells[2]))
                    read.descriptions.emplace_back(stemsOf(name), row.cells[3]);
        }
        return read;
    }();
    return list;
}

} // namespace

FirmTable readStarterList()
{
    // A practice with one of these names gets its description anyway.
    FirmTable list{FirmTableKind::Practices, starterListPath, {{"name", "group"}}, {"name", "group"}};
    for (const Practice& practice : starterPractices())
        list.table.rows.push_back({int(list.table.rows.size()) + 2, {practice.name, practice.group}});
    list.blanksClear = false;
    return list;
}

const QList<Practice>& starterPractices()
{
    return starterList().practices;
}

QString starterDescriptionFor(const QString& name)
{
    const Stems own = stemsOf(name);
    for (const Practice& practice : starterPractices())
        if (practice.name.compare(name, Qt::CaseInsensitive) == 0)
            return practice.description;
    auto mentioned = starterList().descriptions;
    std::erase_if(mentioned, [&](const auto& each) { return !std::ranges::includes(own, each.first); });
    QStringList descriptions;
    for (const auto& [stems, description] : mentioned) {
        // "Patent Litigation" is a field of its own, and not also litigation at large.
        const auto isMoreExact = [&stems](const auto& other) {
            return other.first.size() > stems.size() && std::ranges::includes(other.first, stems);
        };
        if (std::ranges::none_of(mentioned, isMoreExact) && !descriptions.contains(description))
            descriptions << description;
    }
    return descriptions.join("\n\n");
}

} // namespace winnow
