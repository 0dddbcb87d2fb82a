#include "engine/terms/expansions.h"

namespace winnow {
namespace {

using Kind = Query::Kind;

/// A phrase with a wildcard that a term looks for, and what is excluded from it.
struct Sought {
    Query phrase;
    QStringList excluded;
    qsizetype end = 0; ///< Of the exclusion in the term's text, or of the phrase if there is none.

    bool covers(std::string_view word) const
    {
        return std::ranges::any_of(phrase.words,
                                   [&](const Pattern& one) { return !one.isExact() && one.matches(word); });
    }
};

bool isWild(const Query& query)
{
    return !std::ranges::all_of(query.words, &Pattern::isExact);
}

/// The words of `phrase NOT W/0 (a OR b)`; none if the query has another form.
QStringList exclusionsOf(const Query& query)
{
    const Proximity& near = query.proximity;
    if (!near.negated || near.ordered || near.distance != 0 || near.unit != Proximity::Unit::Words ||
        !isWild(query.operands[0]))
        return {};
    const Query& right = query.operands[1];
    QStringList words;
    for (const Query& one : right.kind == Kind::Or ? std::span(right.operands) : std::span(&right, 1)) {
        if (one.words.size() != 1 || isWild(one))
            return {};
        words << QString::fromStdString(one.words.front().text());
    }
    return words;
}

/// Finds what the query looks for, in the order of its text, and takes the exclusions out of it.
void findSought(Query& query, std::vector<Sought>& found)
{
    if (const QStringList excluded = exclusionsOf(query); !excluded.isEmpty()) {
        found.push_back({query.operands[0], excluded, query.operands[1].end});
        query = found.back().phrase;
    } else if (isWild(query)) {
        found.push_back({query, {}, query.end});
    } else if (query.kind != Kind::Not) {
        for (Query& operand : std::span(query.operands).first(query.proximity.negated ? 1 : query.operands.size()))
            findSought(operand, found);
    }
}

QString exclusionText(QStringList words)
{
    for (QString& word : words)
        word = describe({.words = {Pattern(word.toStdString())}});
    return words.isEmpty() ? QString()
                           : " NOT W/0 " + (words.size() > 1 ? '(' + words.join(" OR ") + ')' : words.first());
}

} // namespace

std::vector<Expansion> expansionsOf(const QString& term, const Population& population, const std::stop_token& stop)
{
    Query query = population.parse(term);
    std::vector<Sought> sought;
    findSought(query, sought);
    if (sought.empty())
        return {};

    const Vocabulary& vocabulary = population.index->vocabulary();
    std::vector<int> places(vocabulary.size(), -1); // Of each word among the expansions; -1 if it is no expansion.
    constexpr int unseen = -2;
    for (const Sought& one : sought)
        for (const Pattern& pattern : one.phrase.words)
            for (const WordId word : pattern.isExact() ? std::vector<WordId>() : pattern.expand(vocabulary))
                places[word] = unseen;

    std::vector<Expansion> expansions;
    const Matcher matcher(population.index, {query}, stop);
    Scan scan(matcher, stop);
    for (const DocumentNumber document : membersOf(search(matcher, stop) & population.documents)) {
        scan.load(document);
        const Tokens tokens = population.index->tokens(document);
        for (int next = 0; const Span hit : scan.occurrences(0))
            for (next = std::max(next, hit.first); next <= hit.last; ++next) {
                const WordId word = tokens[size_t(next)].word();
                if (places[word] == unseen) {
                    places[word] = int(expansions.size());
                    expansions.push_back({QString::fromUtf8(QByteArrayView(vocabulary[word]))});
                }
                if (places[word] < 0)
                    continue;
                Expansion& expansion = expansions[size_t(places[word])];
                ++expansion.occurrences;
                if (expansion.documents.empty() || expansion.documents.back() != document)
                    expansion.documents.push_back(document);
            }
    }
    for (Expansion& expansion : expansions)
        expansion.isExcluded =
            std::ranges::any_of(sought, [&](const Sought& one) { return one.excluded.contains(expansion.word); });
    std::ranges::stable_sort(expansions, std::greater(), [](const Expansion& one) { return one.documents.size(); });
    return expansions;
}

QString withExclusion(const QString& term, const QString& word, bool excluded, const Population& population)
{
    Query query = population.parse(term);
    std::vector<Sought> sought;
    findSought(query, sought);
    std::ranges::reverse(sought); // From the end, so that each edit leaves the positions before it true.

    QString text = term;
    for (const Sought& one : sought) {
        if (!one.covers(word.toStdString()))
            continue;
        QStringList words = one.excluded;
        words.removeAll(word);
        if (excluded)
            words << word;
        const qsizetype begin = one.phrase.begin;
        const QString phrase = text.mid(begin, one.phrase.end - begin);
        const bool isWhole = text.left(begin).trimmed().isEmpty() && text.mid(one.end).trimmed().isEmpty();
        const bool needsParentheses = one.excluded.isEmpty() && !words.isEmpty() && !isWhole;
        const QString rewritten = phrase + exclusionText(words);
        text.replace(begin, one.end - begin, needsParentheses ? '(' + rewritten + ')' : rewritten);
    }
    return text;
}

} // namespace winnow
