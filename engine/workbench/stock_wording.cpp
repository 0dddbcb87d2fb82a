#include "engine/workbench/stock_wording.h"

#include "engine/deliver/stock_phrases.h"
#include "engine/repetition/sightings.h"
#include "engine/workbench/snapshot.h"
#include "engine/workbench/structure.h"

#include <algorithm>
#include <unordered_map>

namespace winnow {
namespace {

/// The fewest unrelated documents that stock wording is in.
constexpr size_t stockPlaces = 8;
/// A run of stock wording may take in this many words of whatever stands beside it.
constexpr int strayWords = 3;

Tokens peopleOn(Tokens tokens)
{
    const auto from = [&](Field field) { return std::ranges::lower_bound(tokens, field, {}, &Token::field); };
    return {from(Field::From), from(Field::FileName)};
}

/// For each word of a span, whether the piece of its sentence that lies in the span reads as stock.
std::vector<bool> stockWordsIn(const StockPhrases& phrases, Tokens tokens, Span span)
{
    std::vector<bool> isStock;
    for (int first = span.first, last = first; last <= span.last; ++last)
        if (last == span.last || tokens[size_t(last) + 1].breakBefore() != Break::None) {
            const Tokens piece = tokensIn(tokens, {std::exchange(first, last + 1), last});
            isStock.insert(isStock.end(), piece.size(), phrases.isStock(piece, peopleOn(tokens)));
        }
    return isStock;
}

/// Those of a withheld document's widespread runs that may be its substance all the same.
std::vector<Fingerprint> tellingRuns(Tokens tokens, const Boilerplate& boilerplate, const StockPhrases& phrases,
                                     const std::unordered_set<Fingerprint>& widespread)
{
    const auto runAt = [&](int first) { return fingerprintOf(tokensIn(tokens, {first, first + passageLength - 1})); };
    std::vector<int> starts;
    std::vector<int> spread;
    for (const Span said : boilerplate.remainder(tokens))
        for (int first = said.first; first + passageLength - 1 <= said.last; ++first)
            if (widespread.contains(runAt(starts.emplace_back(first))))
                spread.push_back(first);

    std::vector<Fingerprint> telling;
    for (auto first = spread.begin(), end = first; first != spread.end(); first = end) {
        end = std::adjacent_find(first, spread.end(), [](int one, int next) { return next != one + 1; });
        end += end == spread.end() ? 0 : 1;
        const std::vector<bool> isStock = stockWordsIn(phrases, tokens, {*first, end[-1] + passageLength - 1});
        // Stock wording comes after what someone has to say, and is the lesser part of it.
        for (const int start : std::span(first, end))
            if (const auto words = isStock.begin() + (start - *first);
                start == starts.front() || spread.size() * 2 > starts.size() ||
                std::count(words, words + passageLength, false) > strayWords)
                telling.push_back(runAt(start));
    }
    return telling;
}

} // namespace

Boilerplate trueBoilerplate(const Snapshot& snapshot, const Boilerplate& boilerplate, const DocumentSet& keptBack,
                            const std::stop_token& stop)
{
    const Index& index = *snapshot.index();
    const Correspondence& mail = snapshot.structure({stop})->correspondence;
    const StockPhrases phrases(index.vocabulary());
    const std::vector<Fingerprint> all = boilerplate.sentences();
    const std::unordered_set<Fingerprint> known(all.begin(), all.end());

    std::unordered_map<Fingerprint, qint64> statements; // With when each was first made. No date is the earliest.
    qint64 latest = MessagePart::noTime;
    for (const DocumentNumber document : membersOf(keptBack)) {
        throwIfStopped(stop);
        const qint64 time = mail.parts(document).front().time;
        for (const Tokens tokens = index.tokens(document); const Span span : sentencesOf(tokens))
            if (const Fingerprint sentence = fingerprintOf(tokensIn(tokens, span));
                known.contains(sentence) && phrases.isStatement(tokensIn(tokens, span), peopleOn(tokens))) {
                qint64& first = statements.try_emplace(sentence, time).first->second;
                first = std::min(first, time);
                latest = std::max(latest, time);
            }
    }
    for (const DocumentNumber document : membersOf(snapshot.documents() & ~keptBack)) {
        throwIfStopped(stop);
        const qint64 time = mail.parts(document).front().time;
        if (time == MessagePart::noTime || time >= latest || statements.empty())
            continue;
        for (const Tokens tokens = index.tokens(document); const Span span : sentencesOf(tokens))
            if (const auto made = statements.find(fingerprintOf(tokensIn(tokens, span)));
                made != statements.end() && time < made->second)
                statements.erase(made);
    }
    std::vector<Fingerprint> kept = all;
    std::erase_if(kept, [&](Fingerprint sentence) { return statements.contains(sentence); });
    return Boilerplate(kept);
}

StockWording stockWordingOf(const Snapshot& snapshot, const Boilerplate& boilerplate, const DocumentSet& withheld,
                            const std::stop_token& stop)
{
    const Index& index = *snapshot.index();
    const Structure& structure = *snapshot.structure({stop});
    const StockPhrases phrases(index.vocabulary());
    StockWording stock{{}, DocumentSet(withheld.size())};

    // Copies of one memo in many threads count once, and so do the replies in one thread.
    std::unordered_map<Fingerprint, std::vector<std::pair<DocumentNumber, DocumentNumber>>> places;
    PassageEvidence evidence{index, structure.correspondence, structure.threads, boilerplate};
    evidence.isExcused = [&](DocumentNumber document, Span span) {
        stock.sharing.setBit(document);
        const Tokens tokens = index.tokens(document);
        const Tokens words = tokensIn(tokens, span);
        const DocumentNumber thread = structure.threads.groups.head(snapshot.families().top(document));
        const DocumentNumber text = structure.duplicates.groups.head(document);
        const auto isRelated = [&](const auto& place) { return place.first == thread || place.second == text; };
        auto& seen = places[fingerprintOf(words)];
        if (seen.size() < stockPlaces && std::ranges::none_of(seen, isRelated)) {
            seen.emplace_back(thread, text);
            // A short message is judged here, whole. A run is judged below, with the words around it.
            if (seen.size() == stockPlaces &&
                (words.size() == passageLength || phrases.isStock(words, peopleOn(tokens))))
                stock.runs.insert(fingerprintOf(words));
        }
        return true;
    };
    sharedPassages(evidence, withheld, snapshot.documents() & ~withheld, stop);

    const std::unordered_set<Fingerprint> widespread = stock.runs;
    for (const DocumentNumber source : membersOf(withheld)) {
        throwIfStopped(stop);
        for (const Fingerprint run : tellingRuns(index.tokens(source), boilerplate, phrases, widespread))
            stock.runs.erase(run);
    }
    return stock;
}

} // namespace winnow
