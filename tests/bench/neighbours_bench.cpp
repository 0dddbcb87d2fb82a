// Times the nearest-neighbour selection at the size that Chhatwal et al. report, on windows from a real matter.

#include "engine/evaluation/neighbours.h"
#include "engine/evaluation/word_counts.h"
#include "engine/workbench/snapshot.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <random>

using namespace winnow;

namespace {

constexpr size_t candidateCount = 115'000;
constexpr size_t negativeCount = 142'000;

/// Windows around one word, drawn at random. Only a word as common as "the" has enough of them in a modest matter.
std::vector<LabelledWindow> windowsOf(const Index& index, std::string_view word)
{
    const std::optional<WordId> id = index.vocabulary().find(word);
    std::vector<LabelledWindow> windows;
    for (DocumentNumber document = 0; document < index.size(); ++document)
        for (int position = 0; const Token token : index.tokens(document)) {
            if (token.word() == id && token.field() == Field::Body)
                windows.push_back({index.tokens(document), {position, position}});
            ++position;
        }
    if (windows.size() < candidateCount + negativeCount)
        throw InputError(QString("The matter has only %1.").arg(counted(std::ssize(windows), "such window")));
    std::ranges::shuffle(windows, std::mt19937());
    windows.resize(candidateCount + negativeCount);
    return windows;
}

} // namespace

int main(int argc, char** argv)
try {
    const QCoreApplication application(argc, argv);
    if (argc != 2)
        throw InputError("Usage: neighbours_bench MATTER");
    const Snapshot snapshot(Matter(argv[1]).folder());
    const std::vector<LabelledWindow> windows = windowsOf(*snapshot.index(), "the");
    const WordCounter counter(windows, windowRadius);
    std::vector<SparseVector> candidates, negatives;
    for (const LabelledWindow& window : windows)
        (candidates.size() < candidateCount ? candidates : negatives).push_back(counter.countsIn(window));

    const Monitor monitor{{}, [](const Progress& now) { std::fprintf(stderr, "%s\n", qUtf8Printable(describe(now))); }};
    std::puts("approach,seconds,cpu_seconds");
    for (const Approach approach : {Approach::One, Approach::Two}) {
        QElapsedTimer timer;
        timer.start();
        const std::clock_t start = std::clock();
        doubtsAbout(candidates, negatives, approach, monitor);
        std::printf("%d,%.1f,%.1f\n", int(approach) + 1, double(timer.elapsed()) / 1000,
                    double(std::clock() - start) / CLOCKS_PER_SEC);
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
