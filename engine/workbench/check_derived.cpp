#include "engine/workbench/check_derived.h"

#include "engine/index/tokens_of.h"
#include "engine/workbench/derived.h"
#include "engine/workbench/seal.h"

#include <QFile>

namespace winnow {
namespace {

/// Whether the token stream holds what the documents say, and each word is posted for as many documents as have it.
bool agrees(const Index& index, const Collection& collection, const Monitor& monitor)
{
    const auto& stored = index.vocabulary();
    Vocabulary words;
    const auto isSame = [&](Token read, Token kept) {
        return kept.word() < stored.size() && read.field() == kept.field() &&
               read.breakBefore() == kept.breakBefore() && words[read.word()] == stored[kept.word()];
    };
    std::vector<int> holders(stored.size());
    std::vector<DocumentNumber> lastHolder(stored.size(), -1);
    bool same = true;
    for (DocumentNumber first = 0; same && first < index.size(); first += 500) {
        throwIfStopped(monitor.stop);
        monitor.report({"Comparing the index with the documents", first, index.size()});
        collection.read(first, std::min(first + 500, index.size()), Collection::Text::With, [&](const Document& one) {
            const Tokens kept = index.tokens(one.number);
            same = same && std::ranges::equal(tokensOf(one, words), kept, isSame);
            for (const Token token : same ? kept : Tokens())
                holders[token.word()] += std::exchange(lastHolder[token.word()], one.number) != one.number ? 1 : 0;
        });
    }
    for (WordId word = 0; same && word < holders.size(); ++word) {
        throwIfStopped(monitor.stop);
        // The count takes in what an import has added since, which is then left out the slow way.
        same = index.postings().countOf({&word, 1}) == holders[word] ||
               index.postings().documentsWith({&word, 1}).count(true) == holders[word];
    }
    return same;
}

} // namespace

QString checkDerived(const MatterFolder& matter, const Monitor& monitor)
{
    const Collection collection(matter.collection());
    MatterFolder folder{matter.path, collection.revision()};
    bool wasSound = verifyDerived(folder, monitor.stop);
    auto index = openIndex(folder, monitor);
    if (!agrees(*index, collection, monitor)) {
        wasSound = false;
        index.reset();
        QFile::remove(indexSealOf(folder));
        index = openIndex(folder, monitor);
        if (!agrees(*index, collection, monitor))
            throw Error("The index does not agree with the documents. If an import is running, check again after it.");
    }
    return wasSound ? "Every word of every document, against the index."
                    : "It was damaged, and has been built again. No work was lost.";
}

} // namespace winnow
