#include "engine/occurrence/examples.h"

#include "engine/occurrence/window.h"
#include "engine/text/error.h"

#include <algorithm>
#include <set>
#include <unordered_map>

namespace winnow {
namespace {

constexpr size_t mostWindowsPerDocument = 32;
constexpr size_t mostWords = 20'000;
/// A word from a single document would only let the network learn that document by heart.
constexpr int fewestDocumentsPerWord = 2;
/// Occurrences that agree for this many words either side are copies of one passage.
constexpr int passageRadius = 4;

std::vector<WordId> wordsAround(Tokens tokens, Span occurrence, int radius = windowRadius)
{
    Span window = windowAround(tokens, occurrence);
    window = {std::max(window.first, occurrence.first - radius), std::min(window.last, occurrence.last + radius)};
    std::vector<WordId> words(size_t(window.last - window.first + 1));
    std::ranges::transform(tokens.subspan(size_t(window.first), words.size()), words.begin(), &Token::word);
    return words;
}

} // namespace

std::vector<CodedOccurrences> thinned(std::span<const CodedOccurrences> documents, const std::stop_token& stop)
{
    std::vector<CodedOccurrences> result;
    std::set<std::vector<WordId>> inPositives;
    for (const CodedOccurrences& document : documents) {
        throwIfStopped(stop);
        std::set<std::vector<WordId>> inThisDocument;
        auto& seen = document.positive ? inPositives : inThisDocument;
        std::vector<Span> distinct;
        for (const Span occurrence : document.occurrences)
            if (seen.insert(wordsAround(document.tokens, occurrence, passageRadius)).second)
                distinct.push_back(occurrence);

        std::vector<Span> kept(std::min(distinct.size(), mostWindowsPerDocument));
        for (size_t i = 0; i < kept.size(); ++i)
            kept[i] = distinct[i * distinct.size() / kept.size()];
        if (!kept.empty())
            result.push_back({document.tokens, std::move(kept), document.positive});
    }
    return result;
}

std::vector<WordId> commonWords(std::span<const CodedOccurrences> documents)
{
    struct Use {
        int documents = 0;
        const CodedOccurrences* latest = nullptr;
    };
    std::unordered_map<WordId, Use> uses;
    for (const CodedOccurrences& document : documents)
        for (const Span occurrence : document.occurrences)
            for (const WordId word : wordsAround(document.tokens, occurrence))
                if (Use& use = uses[word]; use.latest != &document)
                    use = {use.documents + 1, &document};

    std::vector<WordId> words;
    for (const auto& [word, use] : uses)
        if (use.documents >= fewestDocumentsPerWord)
            words.push_back(word);
    std::ranges::sort(words, {}, [&](WordId word) { return std::pair(-uses.at(word).documents, word); });
    words.resize(std::min(words.size(), mostWords));
    return words;
}

Examples examplesOf(std::span<const CodedOccurrences> documents, std::span<const WordId> words)
{
    std::unordered_map<WordId, Row> rows;
    for (size_t i = 0; i < words.size(); ++i)
        rows[words[i]] = Row(i + 1);

    Examples examples;
    for (const CodedOccurrences& document : documents) {
        for (const Span occurrence : document.occurrences) {
            for (const WordId word : wordsAround(document.tokens, occurrence)) {
                const auto known = rows.find(word);
                examples.words.push_back(known == rows.end() ? blankRow : known->second);
            }
            examples.windowStarts.push_back(examples.words.size());
        }
        examples.documentStarts.push_back(examples.windowStarts.size() - 1);
        examples.positive.push_back(document.positive);
    }
    return examples;
}

} // namespace winnow
