#include "engine/expertise/grouping.h"

#include <algorithm>
#include <numeric>

namespace winnow {
namespace {

/// For each practice; empty for one with no text.
std::vector<SparseVector> importantWords(const Corpus& corpus, const std::vector<PracticeExample>& examples)
{
    constexpr float smoothing = 0.02F;
    std::vector<SparseVector> words(corpus.practiceCount());
    for (const PracticeExample& example : examples)
        for (const int practice : example.practices)
            appendComponents(words[practice], corpus.paper(*example.counts));

    // A word's log probability in a practice is its lift there plus the practice's floor. The floors move all of one
    // practice's sums alike, so only the lifts decide which words come first.
    std::vector<float> allLifts(corpus.lexicon.size());
    float taught = 0;
    for (SparseVector& own : words) {
        own = merged(std::move(own));
        taught += own.empty() ? 0 : 1;
        for (Component& word : own)
            allLifts[word.index] += word.value = std::log1p(word.value / smoothing);
    }
    for (SparseVector& own : words) {
        std::vector<float> sums;
        for (const auto [term, lift] : own)
            sums.push_back(taught * lift - allLifts[term]);
        SparseVector best;
        for (const int place : bestPlaces(sums, (own.size() + 9) / 10, 0))
            best.push_back({own[place].index, sums[place]});
        own = unitLength(merged(std::move(best)));
    }
    return words;
}

} // namespace

std::vector<int> groupsByHierarchy(const Firm& firm)
{
    std::vector<int> groups;
    for (const Practice& practice : firm.practices)
        groups.push_back(practice.group.isEmpty() ? int(groups.size()) : firm.practiceNamed(practice.group));
    return groups;
}

std::vector<int> groupsBySimilarity(const Corpus& corpus, const std::vector<PracticeExample>& examples, int groupCount)
{
    const std::vector<SparseVector> words = importantWords(corpus, examples);
    std::vector<int> groups(words.size()), open;
    std::iota(groups.begin(), groups.end(), 0);
    std::ranges::copy_if(groups, std::back_inserter(open), [&](int practice) { return !words[practice].empty(); });
    std::vector<float> sizes(words.size(), 1);
    std::vector sums(words.size(), std::vector<float>(words.size())); // Of the cosines between two groups' practices.
    for (const int one : open)
        for (const int other : open)
            sums[one][other] = dotOfSorted(words[one], words[other]);

    while (std::ssize(open) > groupCount) {
        float highest = 0;
        int kept = 0, joined = 0;
        for (const int one : open)
            for (const int other : open)
                if (const float mean = sums[one][other] / (sizes[one] * sizes[other]); one < other && mean > highest)
                    std::tie(highest, kept, joined) = std::tuple(mean, one, other);
        if (highest == 0)
            break;
        std::erase(open, joined);
        std::ranges::replace(groups, joined, kept);
        sizes[kept] += sizes[joined];
        for (const int other : open)
            sums[other][kept] = sums[kept][other] += sums[joined][other];
    }
    return groups;
}

} // namespace winnow
