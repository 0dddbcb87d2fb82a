#include "engine/workbench/reading.h"

#include "engine/occurrence/window.h"
#include "engine/search/parser.h"
#include "engine/workbench/filters.h"
#include "engine/workbench/kinship.h"

#include <numeric>

namespace winnow {
namespace {

/// A query that is too broad to match here must not hide the others, or keep the document shut. It sets `refused`.
Spans hitsIn(DocumentNumber document, const Matcher* matcher, const std::stop_token& stop, bool* refused = nullptr)
{
    Spans hits;
    if (!matcher || document >= matcher->index().size())
        return hits;
    Scan scan(*matcher, stop);
    scan.load(document);
    for (size_t query = 0; query < matcher->roots().size(); ++query) {
        try {
            std::ranges::copy(scan.occurrences(query), std::back_inserter(hits));
        } catch (const InputError&) {
            if (refused)
                *refused = true;
        }
    }
    normalize(hits);
    return hits;
}

std::vector<TermMark> marksIn(const Document& document, const Highlights& highlights, const std::stop_token& stop)
{
    std::vector<TermMark> marks;
    if (document.number >= highlights.matcher->index().size())
        return marks;
    Scan scan(*highlights.matcher, stop);
    scan.load(document.number);
    Spans spans;
    for (size_t query = 0; const Term& term : highlights.terms) {
        try {
            std::ranges::copy(scan.occurrences(query++), std::back_inserter(spans));
        } catch (const InputError&) {
            continue; // The term's report says that it is too broad; the document must still open.
        }
        marks.resize(spans.size(), {{}, term});
    }
    for (size_t i = 0; const TextRange& range : locate(document, spans))
        marks[i++].range = range;
    return marks;
}

/// On one line, without the marks of quoted mail or runs of white space.
QString flattened(QStringView text)
{
    QString line;
    for (bool atMargin = false; const QChar c : text) {
        atMargin = c == u'\n' || (atMargin && (c == u'>' || c.isSpace()));
        if (!atMargin && !c.isSpace())
            line += c;
        else if (!line.endsWith(' '))
            line += ' ';
    }
    return line;
}

std::vector<Occurrence> occurrencesIn(const MatterState& state, Reading& reading, const std::stop_token& stop)
{
    const Document& document = reading.document;
    const Tokens tokens = state.snapshot->index()->tokens(document.number);
    const OccurrenceModel* model = reading.scores && reading.scores->model ? &*reading.scores->model : nullptr;
    std::vector<Occurrence> occurrences;
    std::vector<Span> spans; // Each occurrence, its window and its drivers, so that the text is read once.
    for (const Span hit :
         hitsIn(document.number, state.highlights->scored.value(reading.field).get(), stop, &reading.lacksHighlights)) {
        Occurrence& occurrence = occurrences.emplace_back();
        spans.insert(spans.end(), {hit, windowAround(tokens, hit)});
        if (!model)
            continue;
        occurrence.score = shownScore(model->score(tokens, hit));
        for (const int position : model->drivers(tokens, hit)) {
            spans.push_back({position, position});
            occurrence.drivers.emplace_back();
        }
    }

    QList<OccurrenceMark> marks = state.marks;
    marks.removeIf([&](const OccurrenceMark& mark) { return mark.document != document.number; });
    const std::vector<TextRange> ranges = locate(document, spans);
    for (auto next = ranges.begin(); Occurrence & occurrence : occurrences) {
        occurrence.range = *next++;
        occurrence.window = *next++;
        for (TextRange& driver : occurrence.drivers)
            driver = *next++;
        occurrence.excerpt = excerptOf(document, occurrence.range);
        for (const bool positive : {false, true})
            if (marks.contains(markOn(document.number, reading.field, occurrence.range, positive)))
                occurrence.mark = positive;
    }
    return occurrences;
}

std::vector<Relative> relativesNear(const Collection& collection, const QList<DocumentNumber>& family,
                                    DocumentNumber open)
{
    constexpr qsizetype mostListed = 100;
    const qsizetype first =
        std::max<qsizetype>(std::min(family.indexOf(open) - mostListed / 2, family.size() - mostListed), 1);
    QHash<DocumentNumber, Document> known;
    const auto read = [&](DocumentNumber number) {
        if (!known.contains(number))
            known[number] = collection.document(number, Collection::Text::Without);
        return known[number];
    };
    std::vector<Relative> relatives;
    for (const DocumentNumber member : family.first(1) + family.mid(first, mostListed)) {
        Relative& relative = relatives.emplace_back(Relative{member, read(member).metadata.title()});
        for (auto above = read(member).parent; above && relative.depth < mostListed; above = read(*above).parent)
            ++relative.depth;
    }
    return relatives;
}

} // namespace

Spans allOccurrences(Scan& scan, const Matcher& matcher, DocumentNumber document)
{
    Spans hits;
    scan.load(document);
    for (size_t query = 0; query < matcher.roots().size(); ++query)
        std::ranges::copy(scan.occurrences(query), std::back_inserter(hits));
    normalize(hits);
    return hits;
}

Excerpt excerptOf(const Document& document, const TextRange& range)
{
    constexpr qsizetype context = 240;
    const QStringView text = textOf(document, range.field);
    return {flattened(text.first(range.begin).right(context)),
            flattened(text.sliced(range.begin, range.end - range.begin)),
            flattened(text.sliced(range.end).left(context))};
}

std::vector<Summary> summarize(const MatterState& state, std::span<const DocumentNumber> documents,
                               const Matcher* matcher, const std::stop_token& stop)
{
    const Collection collection = state.snapshot->collection();
    // In the order that they are stored, so that no block is unpacked twice.
    std::vector<size_t> places(documents.size());
    std::iota(places.begin(), places.end(), 0);
    std::ranges::sort(places, {}, [&](size_t place) { return documents[place]; });
    std::vector<Summary> summaries(documents.size());
    for (const size_t place : places) {
        throwIfStopped(stop);
        const DocumentNumber number = documents[place];
        const Document document = collection.document(number);
        const Spans hits = hitsIn(number, matcher, stop);
        const int bodyStart = spanOf(state.snapshot->index()->tokens(number), Field::Body).first;
        const auto inBody = std::ranges::lower_bound(hits, bodyStart, {}, &Span::first);
        const qsizetype indent =
            std::ranges::find_if_not(document.text, [](QChar c) { return c.isSpace(); }) - document.text.begin();
        const TextRange shown = hits.empty()
                                    ? TextRange{Field::Body, indent, indent}
                                    : locate(document, {inBody == hits.end() ? hits.begin() : inBody, 1}).front();
        summaries[place] = {number, document.id, document.metadata, excerptOf(document, shown),
                            document.parent.has_value()};
    }
    return summaries;
}

QStringList driverWords(const Document& document, const Occurrence& occurrence)
{
    QStringList words;
    for (const auto& [field, begin, end] : occurrence.drivers)
        words << textOf(document, field).mid(begin, end - begin).toLower();
    words.removeDuplicates();
    words.removeIf([](const QString& word) { return word.size() == 1 && word[0].isLower(); }); // The "s" of "Ann's".
    return words;
}

std::vector<size_t> bestFirst(std::span<const Occurrence> occurrences)
{
    std::vector<size_t> places(occurrences.size());
    std::iota(places.begin(), places.end(), 0);
    std::ranges::stable_sort(places, std::greater(), [&](size_t place) { return occurrences[place].score; });
    return places;
}

std::shared_ptr<const Highlights> highlightsOf(const MatterState& state, const std::stop_token& stop)
{
    const QList<SearchField> fields = searchFields(state);
    QList<Term> terms;
    std::vector<Query> queries;
    for (const TermList& list : state.lists)
        for (const Term& term : list.highlighted ? list.terms : QList<Term>()) {
            try {
                // A term that depends on coding would go stale with the next decision.
                if (Query query = parseQuery(term.text, fields);
                    term.enabled && term.colour && !usesWorkProduct(query)) {
                    terms << term;
                    queries.push_back(std::move(query));
                }
            } catch (const QueryError&) {
                continue; // The list's report shows its faulty lines.
            }
        }
    const auto matcherOf = [&](std::vector<Query> of) {
        return std::make_shared<const Matcher>(state.snapshot->index(), std::move(of), stop);
    };
    const auto highlights = std::make_shared<Highlights>(Highlights{terms, matcherOf(std::move(queries))});
    for (const CodingField& field : state.fields) {
        std::vector<Query> scored = parseTerms(termsOf(state, field.name), fields);
        if (!scored.empty())
            highlights->scored[field.name] = matcherOf(std::move(scored));
    }
    return highlights;
}

Reading readDocument(const MatterState& state, DocumentNumber number, const QString& field, const Matcher* matcher,
                     const std::stop_token& stop)
{
    const Collection collection = state.snapshot->collection();
    Reading reading{collection.document(number)};
    reading.provenance = collection.provenance(reading.document);
    reading.hits = locate(reading.document, hitsIn(number, matcher, stop, &reading.lacksHighlights));
    reading.field = field;
    reading.scores = state.scores.value(field);
    if (state.highlights) {
        reading.occurrences = occurrencesIn(state, reading, stop);
        reading.marks = marksIn(reading.document, *state.highlights, stop);
    }
    if (state.boilerplate)
        reading.boilerplate =
            locate(reading.document, state.boilerplate->passages(state.snapshot->index()->tokens(number)));

    reading.labels = labelledRanges(collection, number);
    reading.kin = kinshipOf(state, collection, reading.document);
    const QList<DocumentNumber> members = state.snapshot->families().members(number);
    reading.family = relativesNear(collection, members, number);
    reading.familySize = int(members.size());
    return reading;
}

} // namespace winnow
