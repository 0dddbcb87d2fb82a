#include "engine/workbench/experiment.h"

namespace winnow {

std::vector<int> foldsOf(const Snapshot& snapshot, std::span<const Label> labels)
{
    const Collection collection = snapshot.collection();
    std::vector<FoldMember> members;
    for (const auto [document, positive] : labels) {
        const DocumentNumber top = snapshot.families().top(document);
        const Metadata about = collection.document(top, Collection::Text::Without).metadata;
        members.push_back({snapshot.index()->tokens(document), positive, top, about.subject,
                           about.messageId + ' ' + about.references});
    }
    return foldsOf(members);
}

} // namespace winnow
