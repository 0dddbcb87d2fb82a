#include "engine/terms/suggestions.h"

#include "engine/terms/phrases.h"

#include <cmath>

// Both kinds of suggestion are found alike. Phrases are counted in the coded documents and in a sample of the rest,
// the most promising become queries, and those are run exactly. Only exact counts decide what is offered.

namespace winnow {
namespace {

constexpr size_t sampleSize = 1500;
constexpr size_t shortlistSize = 25;
/// What a suggestion is still worth, as an alternative, if earlier ones do all that it does.
constexpr double alternative = 0.25;
/// How many words away from a hit a narrowing looks.
constexpr int reach = 10;
/// Excluding a pair of words is safer than excluding one, and easier to argue for.
constexpr double pairBonus = 2;
/// Only the start of a long document is mined.
constexpr size_t minedWords = 3000;

double countOf(const DocumentSet& documents)
{
    return double(documents.count(true));
}

/// For each phrase, the share of the documents for which `phrasesOf` gives it.
class Shares {
public:
    Shares(const DocumentSet& documents, const auto& phrasesOf, const std::stop_token& stop)
    {
        for (const DocumentNumber document : drawAtRandom(documents, sampleSize, 0)) {
            throwIfStopped(stop);
            ++m_documents;
            for (const Phrase phrase : phrasesOf(document))
                ++m_counts[phrase];
        }
    }

    double operator[](Phrase phrase) const { return m_counts.value(phrase) / std::max(m_documents, 1.0); }

    /// Its phrases with the highest merit above zero. Of equals, a pair comes before a word: it is the safer term.
    std::vector<Phrase> shortlist(const auto& merit) const
    {
        std::vector<std::pair<double, Phrase>> ranked;
        for (auto phrase = m_counts.keyBegin(); phrase != m_counts.keyEnd(); ++phrase)
            if (const double value = merit(*phrase); value > 0)
                ranked.emplace_back(value, *phrase);
        std::ranges::sort(ranked, std::greater());
        std::vector<Phrase> best;
        for (const auto& [value, phrase] : std::span(ranked).first(std::min(shortlistSize, ranked.size())))
            best.push_back(phrase);
        return best;
    }

private:
    PhraseCounts m_counts;
    double m_documents = 0;
};

/// Runs each suggestion's term, and sets its documents to the hits. Those that are no sound query are dropped.
void run(std::vector<Suggestion>& suggestions, const Population& population, const DocumentSet& within,
         const std::stop_token& stop)
{
    std::vector<Query> queries;
    std::vector<Suggestion> sound;
    for (const Suggestion& suggestion : suggestions) {
        try {
            queries.push_back(population.parse(suggestion.term));
            sound.push_back(suggestion);
        } catch (const QueryError&) {
            continue; // Such as proximity to a term that has a filter in it.
        }
    }
    suggestions.clear();
    for (size_t i = 0; const Hits& hits : population.hits(std::move(queries), within, stop))
        if (const Suggestion& suggestion = sound[i++]; hits.error.isEmpty())
            suggestions.push_back({suggestion.change, suggestion.term, hits.documents});
}

/// Takes the candidate of most merit, over and over, favouring those that reach `wanted` documents not yet reached.
std::vector<Suggestion> bestOf(size_t count, std::vector<Suggestion> candidates, DocumentSet wanted, const auto& merit)
{
    std::vector<Suggestion> taken;
    const DocumentSet all = wanted;
    const auto meritOf = [&](const Suggestion& candidate) {
        const double fresh = countOf(candidate.documents & wanted) / (countOf(candidate.documents & all) + 1);
        return merit(candidate) * (alternative + fresh);
    };
    while (taken.size() < count && !candidates.empty()) {
        const auto best = std::ranges::max_element(candidates, {}, meritOf);
        if (meritOf(*best) <= 0)
            break;
        wanted &= ~best->documents;
        taken.push_back(std::move(*best));
        candidates.erase(best);
    }
    return taken;
}

Tokens minedPart(const Index& index, DocumentNumber document)
{
    const Tokens tokens = index.tokens(document);
    return tokens.first(std::min(tokens.size(), size_t(spanOf(tokens, Field::Body).first) + minedWords));
}

/// The phrases that stand near every occurrence of the matcher's query, so that excluding one sheds the document.
std::vector<Phrase> nearEveryHit(DocumentNumber document, const Index& index, Scan& scan, PhraseFinder& finder)
{
    scan.load(document);
    const Tokens tokens = index.tokens(document);
    std::optional<std::vector<Phrase>> common;
    for (const Span hit : scan.occurrences(0)) {
        const int first = std::max(0, hit.first - reach - 1);
        const int end = std::min(int(tokens.size()), hit.last + reach + 2);
        std::vector<Phrase> near = finder.phrasesIn(tokens.subspan(size_t(first), size_t(end - first)));
        std::erase_if(near, [&](Phrase phrase) { return common && !std::ranges::binary_search(*common, phrase); });
        if ((common = std::move(near))->empty())
            break;
    }
    return common.value_or(std::vector<Phrase>());
}

} // namespace

std::vector<Suggestion> suggestAdditions(const TermReport& report, const Judged& judged, const std::stop_token& stop)
{
    const Index& index = *report.population.index;
    const DocumentSet unhit = report.noHit();
    const DocumentSet missed = unhit & judged.positive;
    if (countOf(missed) == 0)
        return {};

    PhraseFinder finder(index.vocabulary());
    const auto phrasesOf = [&](DocumentNumber document) { return finder.phrasesIn(minedPart(index, document)); };
    const Shares inMissed(missed, phrasesOf, stop);
    const Shares inPositive(judged.positive, phrasesOf, stop);
    const Shares inOthers(unhit & ~missed, phrasesOf, stop);
    // A good term is in many missed documents, is a mark of positive ones at large, and is rare elsewhere.
    const double smoothing = 1 / std::min(countOf(unhit), double(sampleSize));
    const double once = 1.5 / std::min(countOf(judged.positive), double(sampleSize));
    std::vector<Suggestion> candidates;
    for (const Phrase phrase : inMissed.shortlist([&](Phrase one) {
             const double rarity = std::log(inPositive[one] / (inOthers[one] + smoothing) / 2);
             return inMissed[one] * rarity * (inPositive[one] < once ? 0.1 : 1);
         }))
        candidates.push_back({finder.textOf(phrase), finder.textOf(phrase)});

    run(candidates, report.population, unhit, stop);
    return bestOf(8, std::move(candidates), missed, [&](const Suggestion& candidate) {
        const DocumentSet& gained = candidate.documents;
        const double found = countOf(gained & missed);
        const double lift = found / countOf(missed) * countOf(unhit) / (countOf(gained & ~missed) + 1);
        return found * std::log(std::max(lift, 1.0)) * found / (countOf(gained & judged.coded()) + 1);
    });
}

std::vector<Suggestion> suggestNarrowings(const TermRow& row, const Population& population, const Judged& judged,
                                          const std::stop_token& stop)
{
    const DocumentSet& hits = row.hits.documents;
    const double positives = countOf(hits & judged.positive);
    const double negatives = countOf(hits & judged.negative);
    if (negatives == 0)
        return {};
    // Losing a share of the known positives costs four times what shedding that share of the rest gains.
    const auto merit = [](double ofNegative, double ofAll, double ofPositive) {
        return ofNegative > 0 ? (ofNegative + std::min(ofAll, 2 * ofNegative)) / 2 - 4 * ofPositive : 0;
    };

    const Index& index = *population.index;
    const Matcher matcher(population.index, {*row.query}, stop);
    Scan scan(matcher, stop);
    PhraseFinder finder(index.vocabulary());
    const QString term = row.query->operands.empty() ? row.term.text : '(' + row.term.text + ')';
    const auto propose = [&](size_t count, const QString& clause, bool keeps, const auto& phrasesOf) {
        const Shares negative(hits & judged.negative, phrasesOf, stop);
        const Shares positive(hits & judged.positive, phrasesOf, stop);
        const Shares all(hits & ~judged.positive, phrasesOf, stop);
        const auto shed = [keeps](double share) { return keeps ? 1 - share : share; };
        std::vector<Suggestion> candidates;
        for (const Phrase one : (keeps ? positive : negative).shortlist([&](Phrase phrase) {
                 return merit(shed(negative[phrase]), shed(all[phrase]), shed(positive[phrase])) *
                        (isPair(phrase) ? pairBonus : 1);
             }))
            candidates.push_back({clause + finder.textOf(one), term + ' ' + clause + finder.textOf(one)});

        run(candidates, population, hits, stop);
        for (Suggestion& candidate : candidates)
            candidate.documents = hits & ~candidate.documents;
        return bestOf(count, std::move(candidates), hits, [&](const Suggestion& candidate) {
            const DocumentSet& gone = candidate.documents;
            const double worth = merit(countOf(gone & judged.negative) / negatives, countOf(gone) / countOf(hits),
                                       countOf(gone & judged.positive) / std::max(positives, 1.0));
            return gone == hits ? 0 : worth * (candidate.change.endsWith('"') ? pairBonus : 1);
        });
    };
    const auto nearby = [&](DocumentNumber document) { return nearEveryHit(document, index, scan, finder); };
    const auto anywhere = [&](DocumentNumber document) { return finder.phrasesIn(minedPart(index, document)); };

    std::vector<Suggestion> suggestions = propose(6, QString("NOT W/%1 ").arg(reach), false, nearby);
    if (suggestions.empty())
        suggestions = propose(4, "AND NOT ", false, anywhere);
    if (constexpr double enough = 5; positives >= enough) // Fewer would share many words by chance.
        std::ranges::move(propose(3, "AND ", true, anywhere), std::back_inserter(suggestions));
    return suggestions;
}

} // namespace winnow
