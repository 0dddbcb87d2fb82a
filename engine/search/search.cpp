#include "engine/search/search.h"

#include "engine/search/phrase.h"
#include "engine/text/parallel.h"

#include <cmath>
#include <set>

namespace winnow {
namespace {

using Kind = Query::Kind;
using Node = Matcher::Node;

/// What the postings alone can tell. The token stream decides the documents in between.
struct Bounds {
    DocumentSet certain;
    DocumentSet possible;
};

/// Whether a pattern has so many words that reading their postings would take longer than reading every document.
bool isBroad(const Matcher& matcher, int pattern)
{
    return std::ssize(matcher.expansion(pattern)) > 200 + matcher.index().size() / 50;
}

Bounds phraseBounds(const Matcher& matcher, const Node& phrase, const std::stop_token& stop)
{
    const Postings& postings = matcher.index().postings();
    const int size = matcher.index().size();
    std::vector<std::pair<qint64, int>> rarestFirst;
    for (const int pattern : phrase.patterns)
        if (!isBroad(matcher, pattern))
            rarestFirst.emplace_back(phrase.patterns.size() > 1 ? postings.countOf(matcher.expansion(pattern)) : 0,
                                     pattern);
    std::ranges::sort(rarestFirst);

    DocumentSet possible(size, true);
    for (const auto& [count, pattern] : rarestFirst) {
        throwIfStopped(stop);
        // Postings are worth reading only while they could rule out documents that would take longer to read.
        constexpr int postingsPerDocument = 3;
        if (double(count) > double(possible.count(true)) * postingsPerDocument * (1 - double(count) / (size + 1)))
            break;
        possible &= postings.documentsWith(matcher.expansion(pattern));
    }
    for (size_t next = 1; next < phrase.patterns.size(); ++next) {
        const std::vector<WordId>& first = matcher.expansion(phrase.patterns[next - 1]);
        const std::vector<WordId>& second = matcher.expansion(phrase.patterns[next]);
        if (first.size() == 1 && second.size() == 1)
            for (const DocumentNumber document : membersOf(possible))
                possible.setBit(document, mayHoldPair(matcher.index().pairs(document), first[0], second[0]));
        throwIfStopped(stop);
    }
    const bool exact = phrase.patterns.size() == 1 && !phrase.query->field && !isBroad(matcher, phrase.patterns[0]);
    return {exact ? possible : DocumentSet(size), possible};
}

Bounds boundsOf(const Matcher& matcher, const Node& node, const std::stop_token& stop)
{
    throwIfStopped(stop);
    const Kind kind = node.query->kind;
    if (kind == Kind::Filter)
        return {node.selected, node.selected};
    if (kind == Kind::Phrase)
        return phraseBounds(matcher, node, stop);

    Bounds bounds = boundsOf(matcher, node.operands.front(), stop);
    if (kind == Kind::Not)
        return {~bounds.possible, ~bounds.certain};
    for (const Node& operand : std::span(node.operands).subspan(1)) {
        const Bounds next = boundsOf(matcher, operand, stop);
        if (kind == Kind::Or)
            bounds = {bounds.certain | next.certain, bounds.possible | next.possible};
        else if (node.query->proximity.negated)
            bounds.certain &= ~next.possible;
        else
            bounds = {bounds.certain & next.certain, bounds.possible & next.possible};
    }
    if (kind == Kind::Near && !node.query->proximity.negated)
        bounds.certain.fill(false);
    return bounds;
}

/// The words of a phrase in which each stands for just one; none for any other query.
std::vector<WordId> plainWords(const Matcher& matcher, const Node& node)
{
    std::vector<WordId> words;
    for (const int pattern : node.patterns) {
        if (matcher.expansion(pattern).size() != 1)
            return {};
        words.push_back(matcher.expansion(pattern).front());
    }
    return words;
}

void soughtPatterns(const Node& node, std::set<int>& patterns)
{
    patterns.insert(node.patterns.begin(), node.patterns.end());
    const size_t sought = node.query->kind == Kind::Not ? 0 : node.query->proximity.negated ? 1 : node.operands.size();
    for (const Node& operand : std::span(node.operands).first(sought))
        soughtPatterns(operand, patterns);
}

} // namespace

DocumentSet search(const Matcher& matcher, const std::stop_token& stop)
{
    Bounds bounds = boundsOf(matcher, matcher.root(0), stop);
    const std::vector<DocumentNumber> undecided = membersOf(bounds.possible ^ bounds.certain);
    std::vector<char> matched(undecided.size());
    const Node& root = matcher.root(0);
    const std::vector<WordId> words = plainWords(matcher, root);
    const std::optional<Field> field = root.query->field ? root.query->field->text : std::nullopt;
    // One broad wildcard is decided by the first word that it takes.
    std::vector<bool> isTaken(root.patterns.size() == 1 && !field ? matcher.index().vocabulary().size() : 0);
    if (!isTaken.empty())
        for (const WordId word : matcher.expansion(root.patterns[0]))
            isTaken[word] = true;
    shareOut(undecided.size(), [&](Tickets& tickets) {
        std::optional<Scan> scan;
        while (const auto i = tickets.next()) {
            throwIfStopped(stop);
            if (const Tokens tokens = matcher.index().tokens(undecided[*i]); !words.empty() || !isTaken.empty()) {
                const auto takes = [&](Token token) { return isTaken[token.word()]; };
                matched[*i] =
                    (words.empty() ? std::ranges::any_of(tokens, takes) : holdsPhrase(tokens, words, field)) ? 1 : 0;
                continue;
            }
            (scan ? *scan : scan.emplace(matcher, stop)).load(undecided[*i]);
            matched[*i] = scan->matches(0) ? 1 : 0;
        }
    });
    for (size_t i = 0; i < undecided.size(); ++i)
        bounds.certain.setBit(undecided[i], matched[i] != 0);
    return bounds.certain;
}

std::vector<Hits> countHits(const Matcher& matcher, const DocumentSet& scope, const std::stop_token& stop)
{
    std::vector<DocumentSet> possible;
    DocumentSet wanted(scope.size());
    std::vector<Hits> none;
    for (const Node& root : matcher.roots()) {
        none.push_back({DocumentSet(scope.size()), 0, root.error});
        wanted |= possible.emplace_back(root.error.isEmpty() ? boundsOf(matcher, root, stop).possible & scope
                                                             : none.back().documents);
    }
    const std::vector<DocumentNumber> documents = membersOf(wanted);

    std::vector<std::atomic<bool>> failed(none.size());
    std::vector<Hits> all = none;
    std::mutex mutex;
    const auto isOpen = [&](size_t query, DocumentNumber document) {
        return possible[query].testBit(document) && !failed[query];
    };
    shareOut(documents.size(), [&](Tickets& tickets) {
        Scan scan(matcher, stop);
        std::vector<Hits> own = none;
        while (const auto i = tickets.next()) {
            const DocumentNumber document = documents[*i];
            scan.load(document);
            for (size_t query = 0; query < own.size(); ++query) {
                if (!isOpen(query, document))
                    continue;
                try {
                    const Kind kind = matcher.roots()[query].query->kind;
                    const qint64 occurrences = std::ssize(scan.occurrences(query));
                    own[query].occurrences += occurrences;
                    if (occurrences > 0 || (kind != Kind::Phrase && kind != Kind::Near && scan.matches(query)))
                        own[query].documents.setBit(document);
                } catch (const InputError& error) {
                    own[query].error = error.message();
                    failed[query] = true;
                }
            }
        }
        const std::lock_guard lock(mutex);
        for (size_t query = 0; query < own.size(); ++query)
            all[query] = {all[query].documents | own[query].documents, all[query].occurrences + own[query].occurrences,
                          std::max(all[query].error, own[query].error)};
    });
    return all;
}

std::vector<float> relevance(const Matcher& matcher)
{
    std::set<int> patterns;
    soughtPatterns(matcher.root(0), patterns);
    const Index& index = matcher.index();
    std::vector<float> scores(size_t(index.size()));
    if (scores.empty())
        return scores;
    const Tokens last = index.tokens(index.size() - 1);
    const float meanLength = float(last.data() + last.size() - index.tokens(0).data()) / float(index.size());
    size_t wordsLeft = 2000; // It cannot be stopped, so it reads no more than it can in a moment.
    for (const int pattern : patterns) {
        const std::vector<WordId>& words = matcher.expansion(pattern);
        if (isBroad(matcher, pattern) || words.empty() || words.size() > wordsLeft)
            continue;
        wordsLeft -= words.size();
        const std::vector<std::uint32_t> counts = index.postings().frequencies(words);
        const auto without = float(std::ranges::count(counts, 0U));
        const float rarity = std::log1p((without + 0.5F) / (float(index.size()) - without + 0.5F));
        for (DocumentNumber document = 0; document < index.size(); ++document)
            if (const auto count = float(counts[size_t(document)]); count > 0) {
                const float length = std::max(float(index.tokens(document).size()) / meanLength, 0.5F);
                scores[size_t(document)] += rarity * 2 * count / (count + (1 + length) / 2);
            }
    }
    return scores;
}

} // namespace winnow
