#include "engine/occurrence/word_vectors.h"

#include "engine/occurrence/examples.h"
#include "engine/occurrence/skip_gram.h"
#include "engine/text/error.h"
#include "engine/text/stem.h"

#include <cmath>
#include <random>
#include <unordered_map>

namespace winnow {
namespace {

constexpr size_t mostStems = 20'000;
/// These bound the time taken, however large the collection.
constexpr size_t wordsToRead = 7'000'000;
constexpr size_t mostPasses = 10;
/// Neither a long attachment nor a long list of recipients may crowd out the rest.
constexpr size_t mostBodyWords = 2000;
constexpr size_t mostHeaderWords = 50;

/// The stems of documents drawn at random.
struct StemSample {
    static constexpr WordId none = ~WordId();

    std::vector<std::vector<WordId>> texts;
    std::vector<WordId> stems; ///< By word: the first word met that has its stem, which stands for the stem.
    size_t words = 0;
};

StemSample sampleStems(std::span<const Tokens> documents, const Vocabulary& vocabulary, const std::stop_token& stop)
{
    StemSample sample{.stems = std::vector(vocabulary.size(), StemSample::none)};
    std::unordered_map<std::string, WordId> firstWords;
    std::vector left(documents.begin(), documents.end());
    for (std::mt19937 random; !left.empty() && sample.words < wordsToRead; left.pop_back()) {
        throwIfStopped(stop);
        std::swap(left.back(), left[random() % left.size()]);
        std::vector<WordId>& text = sample.texts.emplace_back();
        for (const Field field : allFields) {
            const Tokens all = tokensIn(left.back(), spanOf(left.back(), field));
            const size_t most = field == Field::Body ? mostBodyWords : mostHeaderWords;
            for (const Token token : all.first(std::min(all.size(), most))) {
                WordId& stem = sample.stems[token.word()];
                if (stem == StemSample::none)
                    stem = firstWords.try_emplace(stemOf(vocabulary[token.word()]), token.word()).first->second;
                text.push_back(stem);
            }
        }
        sample.words += text.size();
    }
    return sample;
}

/// By stem: how many texts have it, or zero if only one does, since that could say nothing about another.
std::vector<qint64> spreadOf(const StemSample& sample)
{
    std::vector<qint64> counts(sample.stems.size());
    std::vector<const void*> latest(counts.size());
    for (const std::vector<WordId>& text : sample.texts)
        for (const WordId stem : text)
            counts[stem] += std::exchange(latest[stem], &text) != &text;
    std::ranges::replace(counts, 1, 0);
    return counts;
}

} // namespace

WordVectors learnWordVectors(std::span<const Tokens> documents, const Vocabulary& vocabulary,
                             const std::stop_token& stop)
{
    const StemSample sample = sampleStems(documents, vocabulary, stop);
    const std::vector<qint64> spread = spreadOf(sample);
    const WordRows stemRows = rowsForCommonest(spread, mostStems);
    const auto rarityOf = [&](qint64 count) { return 1 + std::log(float(sample.texts.size() + 1) / float(count + 1)); };

    WordVectors vectors{.rarity = {rarityOf(1)}, .documents = int(documents.size())};
    for (const WordId stem : sample.stems) {
        const Row row = vectors.rows.emplace_back(stem == StemSample::none ? blankRow : stemRows[stem]);
        vectors.rarity.resize(std::max<size_t>(vectors.rarity.size(), row + 1));
        if (row != blankRow)
            vectors.rarity[row] = rarityOf(spread[stem]);
    }

    std::vector<std::vector<Row>> texts;
    for (const std::vector<WordId>& text : sample.texts)
        for (std::vector<Row>& known = texts.emplace_back(); const WordId stem : text)
            if (stemRows[stem] != blankRow)
                known.push_back(stemRows[stem]);
    const size_t passes = std::clamp<size_t>(wordsToRead / (sample.words + 1), 1, mostPasses);
    vectors.embedding = skipGram(texts, vectors.rarity.size(), passes, stop);
    return vectors;
}

} // namespace winnow
