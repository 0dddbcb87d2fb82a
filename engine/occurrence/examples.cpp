#include "engine/occurrence/examples.h"

#include "engine/occurrence/window.h"
#include "engine/text/error.h"

#include <algorithm>
#include <set>

namespace winnow {
namespace {

/// Occurrences that agree for this many words either side are copies of one passage.
constexpr int passageRadius = 10;

std::vector<WordId> passageAround(Tokens tokens, Span occurrence)
{
    std::vector<WordId> words;
    for (const Token token : tokensIn(tokens, windowAround(tokens, occurrence, passageRadius)))
        words.push_back(token.word());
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
        auto& seen = document.positive && document.heldOutFrom != reviewersMark ? inPositives : inThisDocument;
        std::vector<Span> distinct;
        for (const Span occurrence : document.occurrences)
            if (seen.insert(passageAround(document.tokens, occurrence)).second)
                distinct.push_back(occurrence);

        std::vector<Span> kept(std::min(distinct.size(), mostWindowsPerDocument));
        for (size_t i = 0; i < kept.size(); ++i)
            kept[i] = distinct[i * distinct.size() / kept.size()];
        if (!kept.empty())
            result.push_back({document.tokens, std::move(kept), document.positive, document.heldOutFrom});
    }
    return result;
}

WordRows rowsForCommonest(std::span<const qint64> counts, size_t most)
{
    std::vector<WordId> words;
    for (WordId word = 0; word < counts.size(); ++word)
        if (counts[word] > 0)
            words.push_back(word);
    std::ranges::sort(words, {}, [&](WordId word) { return std::pair(-counts[word], word); });
    WordRows rows(counts.size(), blankRow);
    for (size_t place = 0; place < std::min(words.size(), most); ++place)
        rows[words[place]] = Row(place + 1);
    return rows;
}

void addExample(Examples& examples, const CodedOccurrences& document, const WordRows& rows, int radius)
{
    for (const Span occurrence : document.occurrences) {
        for (const Token token : tokensIn(document.tokens, windowAround(document.tokens, occurrence, radius)))
            examples.words.push_back(rowOf(rows, token));
        examples.windowStarts.push_back(examples.words.size());
    }
    examples.documentStarts.push_back(examples.windowStarts.size() - 1);
    examples.positive.push_back(document.positive);
    examples.heldOutFrom.push_back(document.heldOutFrom);
}

} // namespace winnow
