#include "engine/deliver/redactions.h"

#include "engine/deliver/phrase_set.h"
#include "engine/intake/digest.h"
#include "engine/people/quotes.h"
#include "engine/text/error.h"
#include "engine/text/stop_words.h"

#include <QRegularExpression>

namespace winnow {
namespace {

static_assert(int(Field::Subject) == 0 && int(Field::FileName) == 5 && int(Field::Body) == 6,
              "Redactions store fields by number.");

/// A sentence shorter than this, such as "Thanks, Miriam", gives nothing away by itself.
constexpr int shortestSentence = 4;

struct PlacedWord {
    TextRange range;
    WordId word = 0; ///< A hash: a collision can only black out more.
    bool startsSentence = false;
    bool isGrammar = false;
};

/// As in the token stream.
std::vector<PlacedWord> placedWords(const Document& document)
{
    std::vector<PlacedWord> words;
    for (const Field field : allFields)
        for (Tokenizer next(textOf(document, field)); next.next();)
            words.push_back({{field, next.begin(), next.end()},
                             WordId(std::hash<std::string>()(next.word())),
                             next.breakBefore() != Break::None,
                             isStopWord(next.word()) && !textOf(document, field)[next.begin()].isDigit()});
    return words;
}

Span wordsIn(std::span<const PlacedWord> words, const TextRange& range)
{
    const auto start = [](const PlacedWord& word) { return std::pair(word.range.field, word.range.begin); };
    const auto place = [&](qsizetype at) {
        return int(std::ranges::lower_bound(words, std::pair(range.field, at), {}, start) - words.begin());
    };
    return {place(range.begin), place(range.end) - 1};
}

/// A passage without the quoted headers in it, whose names and dates are in many documents. If it is nothing but
/// header, that is what the reviewer meant.
std::vector<TextRange> withoutHeaders(TextRange passage, std::span<const QuotedMessage> quoted)
{
    std::vector<TextRange> pieces;
    for (const QuotedMessage& message : passage.field == Field::Body ? quoted : quoted.first(0)) {
        if (!message.hasHeader() || message.body <= passage.begin || message.begin >= passage.end)
            continue;
        if (message.begin <= passage.begin && passage.end <= message.body)
            break;
        pieces.push_back({passage.field, passage.begin, std::max(passage.begin, message.begin)});
        passage.begin = std::min(message.body, passage.end);
    }
    pieces.push_back(passage);
    return pieces;
}

std::vector<TextRange> markedIn(const Document& document, const QList<Redaction>& redactions)
{
    std::vector<TextRange> marked;
    for (const Redaction& redaction : redactions)
        if (!redaction.isStale(document))
            marked.push_back(redaction.range);
    return marked;
}

std::vector<Span> tellingSpans(const Document& document, std::span<const PlacedWord> words,
                               std::span<const TextRange> marked)
{
    std::vector<Span> spans;
    const std::vector<QuotedMessage> quoted = quotedMessages(document.text);
    for (TextRange passage : marked) {
        if (passage.field == Field::Subject)
            passage.begin = std::clamp(startOfTopic(document.metadata.subject), passage.begin, passage.end);
        for (const TextRange& piece : withoutHeaders(passage, quoted)) {
            const auto [first, last] = wordsIn(words, piece);
            if (const auto all = words.subspan(size_t(first), size_t(last + 1 - first));
                all.size() < shortestSentence && std::ranges::all_of(all, &PlacedWord::isGrammar))
                continue;
            spans.push_back({first, last});
            for (int start = first, end = first + 1; end <= last + 1; ++end) {
                if (end <= last && !words[size_t(end)].startsSentence)
                    continue;
                if (const int length = end - start; length >= shortestSentence && length < PhraseSet::longest)
                    spans.push_back({start, end - 1});
                start = end;
            }
        }
    }
    return spans;
}

TextRange widened(const Document& document, TextRange range)
{
    const QString& text = textOf(document, range.field);
    range.end = std::clamp<qsizetype>(range.end, 0, text.size());
    range.begin = std::clamp<qsizetype>(range.begin, 0, range.end);
    while (range.begin < range.end && text[range.begin].isSpace())
        ++range.begin;
    while (range.begin < range.end && text[range.end - 1].isSpace())
        --range.end;
    for (Tokenizer words(text); range.begin < range.end && words.next() && words.begin() < range.end;)
        if (words.end() > range.begin)
            range = {range.field, std::min(range.begin, words.begin()), std::max(range.end, words.end())};
    return range;
}

} // namespace

bool Redaction::isStale(const Document& marked) const
{
    return digestOf(textOf(marked, range.field).toUtf8()) != digest;
}

Redactions standingRedactions(const Database& work, std::optional<DocumentNumber> document)
{
    Redactions standing;
    Statement row = work.run(R"(
        SELECT id, document, part, first_unit, end_unit, digest, reviewer, time FROM redactions
        WHERE document BETWEEN ? AND ? AND id NOT IN (SELECT redaction FROM removed_redactions)
            AND document NOT IN (SELECT document FROM purged_documents)
        ORDER BY id)",
                             document.value_or(0), document.value_or(std::numeric_limits<int>::max()));
    while (row.next())
        standing[row.number(1)].append({row.number(0),
                                        row.number(1),
                                        {Field(row.number(2)), row.wideNumber(3), row.wideNumber(4)},
                                        row.bytes(5),
                                        row.text(6),
                                        QDateTime::fromMSecsSinceEpoch(row.wideNumber(7), Qt::UTC)});
    return standing;
}

void storeRedactions(Database& work, const Document& document, const QList<TextRange>& passages,
                     const QString& reviewer)
{
    Transaction transaction(work);
    bool any = false;
    for (const TextRange& passage : passages) {
        const TextRange range = widened(document, passage);
        if (range.begin == range.end)
            continue;
        any = true;
        work.run("INSERT INTO redactions (reviewer, time, document, part, first_unit, end_unit, digest) "
                 "VALUES (?, ?, ?, ?, ?, ?, ?)",
                 reviewer, QDateTime::currentMSecsSinceEpoch(), document.number, int(range.field), qint64(range.begin),
                 qint64(range.end), digestOf(textOf(document, range.field).toUtf8()));
    }
    if (!any)
        throw InputError("There is no text there to redact.");
    transaction.commit();
}

void removeRedactions(Database& work, const QList<Redaction>& redactions, const QString& reviewer)
{
    Transaction transaction(work);
    for (const Redaction& redaction : redactions)
        work.run("INSERT INTO removed_redactions VALUES (?, ?, ?) ON CONFLICT DO NOTHING", redaction.id, reviewer,
                 QDateTime::currentMSecsSinceEpoch());
    transaction.commit();
}

std::vector<Span> tellingSpans(const Document& document, const QList<Redaction>& redactions)
{
    return tellingSpans(document, placedWords(document), joinedRanges(document, markedIn(document, redactions)));
}

std::vector<TextRange> blackoutsOf(const Document& document, const QList<Redaction>& redactions)
{
    std::vector<TextRange> ranges = markedIn(document, redactions);
    if (ranges.empty())
        return {};
    const std::vector<PlacedWord> words = placedWords(document);
    std::vector<WordId> ids;
    std::ranges::transform(words, std::back_inserter(ids), &PlacedWord::word);
    PhraseSet phrases(16);
    for (const std::vector<TextRange>& marked : {ranges, joinedRanges(document, ranges)})
        for (const auto [first, last] : tellingSpans(document, words, marked))
            phrases.add(std::span(ids).subspan(size_t(first), size_t(last + 1 - first)), 0);
    phrases.find(ids, 0, [&](Span span, const PhraseSet::Owners&) {
        const TextRange& first = words[size_t(span.first)].range;
        if (const TextRange& last = words[size_t(span.last)].range; first.field == last.field)
            ranges.push_back({first.field, first.begin, last.end});
    });
    // A saved message is often named after its subject, cut short or respelt.
    if (std::ranges::count(ranges, Field::Subject, &TextRange::field) > 0 && !document.metadata.fileName.isEmpty())
        ranges.push_back({Field::FileName, 0, document.metadata.fileName.size()});
    return joinedRanges(document, std::move(ranges));
}

std::vector<TextRange> joinedRanges(const Document& document, std::vector<TextRange> ranges)
{
    std::ranges::sort(ranges, {}, [](const TextRange& range) { return std::pair(range.field, range.begin); });
    std::vector<TextRange> joined;
    for (const TextRange& range : ranges) {
        TextRange* last = !joined.empty() && joined.back().field == range.field ? &joined.back() : nullptr;
        if (last &&
            (range.begin <= last->end ||
             QStringView(textOf(document, range.field)).first(range.begin).sliced(last->end).trimmed().isEmpty()))
            last->end = std::max(last->end, range.end);
        else
            joined.push_back(range);
    }
    return joined;
}

qsizetype startOfTopic(const QString& subject)
{
    static const QRegularExpression prefixes(R"(\A(?:\s*(?:re|fwd?|aw|wg|sv|rv|tr)\s*(?:\[\d+\])?:)*\s*)",
                                             QRegularExpression::CaseInsensitiveOption);
    return prefixes.match(subject).capturedEnd();
}

} // namespace winnow
