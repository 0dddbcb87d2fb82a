// structure_bench MATTER: the CPU time that people, threads and near-duplicates take, beside that of reading the
// documents; and, if the mail has reply headers, how well threads are found with those hidden.

#include "engine/people/disjoint_sets.h"
#include "engine/workbench/structure.h"

#include <QCoreApplication>
#include <ctime>
#include <map>

using namespace winnow;

namespace {

auto timed(const char* stage, const auto& work)
{
    const std::clock_t start = std::clock();
    auto result = work();
    std::printf("%-18s %6.2f CPU s\n", stage, double(std::clock() - start) / CLOCKS_PER_SEC);
    return result;
}

/// How many pairs of documents agree in both labels.
qint64 pairsIn(std::span<const int> a, std::span<const int> b)
{
    std::map<std::pair<int, int>, qint64> sizes;
    qint64 pairs = 0;
    for (size_t document = 0; document < a.size(); ++document)
        pairs += sizes[{a[document], b[document]}]++;
    return pairs;
}

std::vector<int> threadsByHeaders(const ReplyHeaders& headers, int size)
{
    DisjointSets sets{size_t(size)};
    std::map<Fingerprint, DocumentNumber> first;
    for (const auto* list : {&headers.ids, &headers.references})
        for (const auto& [id, document] : *list)
            sets.join(first.try_emplace(id, document).first->second, document);
    return sets.labels();
}

} // namespace

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    if (argc != 2)
        return std::fputs("Usage: structure_bench MATTER\n", stderr), 2;
    const Snapshot snapshot(Matter(argv[1]).folder());
    const Collection collection = snapshot.collection();
    const Index& index = *snapshot.index();
    timed("Reading alone",
          [&] { return collection.read(0, index.size(), Collection::Text::With, [](Document&) {}), 0; });
    ReplyHeaders headers;
    const Correspondence mail = timed("Reading and people", [&] {
        return readCorrespondence(collection, index.size(), {}, [&](const Document& one) { headers.add(one); });
    });
    const auto threadsWith = [&](const ReplyHeaders& known) {
        return findThreads({index, snapshot.families(), mail, known, [](int, int) { return true; }}, {});
    };
    const Threads threads = timed("Threads", [&] { return threadsWith(headers); });
    const Boilerplate boilerplate = timed("Boilerplate", [&] { return Boilerplate(index, {}); });
    timed("Near-duplicates", [&] { return findNearDuplicates(index, boilerplate, {}); });
    DocumentSet sources(index.size());
    for (DocumentNumber document = 0; document < index.size(); document += 20)
        sources.setBit(document);
    timed("Passages of 5%", [&] { return sharedPassages({index, mail, threads, boilerplate}, sources, ~sources); });

    if (!headers.references.empty()) {
        const std::vector<int> truth = threadsByHeaders(headers, index.size());
        const std::vector<int> found = threadsWith({.mail = headers.mail}).groups.heads();
        std::printf("Pairs in one thread: %lld by headers, %lld with them hidden, %lld in both\n",
                    pairsIn(truth, truth), pairsIn(found, found), pairsIn(truth, found));
    }
}
