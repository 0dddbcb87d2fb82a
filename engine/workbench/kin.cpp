#include "engine/workbench/kin.h"

#include "engine/workbench/structure.h"

namespace winnow {
namespace {

const DocumentGroups& groupsOf(const Snapshot& snapshot, Kin kin)
{
    return kin == Kin::Thread ? snapshot.structure()->threads.groups : snapshot.structure()->duplicates.groups;
}

std::vector<DocumentNumber> groupOf(const Snapshot& snapshot, Kin kin, DocumentNumber document)
{
    const auto present = [&](const auto& members) {
        std::vector<DocumentNumber> kept;
        std::ranges::copy_if(members, std::back_inserter(kept),
                             [&](DocumentNumber member) { return snapshot.documents().testBit(member); });
        return kept;
    };
    return kin == Kin::Family ? present(snapshot.families().members(document))
                              : present(groupsOf(snapshot, kin).of(document));
}

} // namespace

QString kinWord(Kin kin)
{
    return QStringList{"family", "thread", "near-duplicates"}[int(kin)];
}

std::vector<DocumentNumber> kinOf(const Snapshot& snapshot, Kin kin, DocumentNumber document)
{
    std::vector<DocumentNumber> others = groupOf(snapshot, kin, document);
    std::erase(others, document);
    return others;
}

std::vector<std::vector<DocumentNumber>> kinGroups(const Snapshot& snapshot, Kin kin)
{
    std::vector<std::vector<DocumentNumber>> groups;
    for (DocumentNumber document = 0; document < snapshot.size(); ++document)
        if (document ==
            (kin == Kin::Family ? snapshot.families().top(document) : groupsOf(snapshot, kin).head(document)))
            if (std::vector<DocumentNumber> group = groupOf(snapshot, kin, document); group.size() > 1)
                groups.push_back(std::move(group));
    return groups;
}

} // namespace winnow
