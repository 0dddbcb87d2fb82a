#include "engine/deliver/native_strings.h"
#include "engine/intake/digest.h"
#include "engine/text/error.h"
#include "engine/text/parallel.h"
#include "engine/workbench/secrets.h"
#include "engine/workbench/stock_wording.h"
#include "engine/workbench/structure.h"

#include <map>
#include <ranges>

namespace winnow {
namespace {

/// The runs of words that are the substance of withheld documents.
class WithheldRuns {
public:
    WithheldRuns(const Snapshot& snapshot, const SecretWords& secrets, const StockWording& stock,
                 const std::stop_token& stop)
    {
        const Correspondence& mail = snapshot.structure({stop})->correspondence;
        for (const DocumentNumber source : membersOf(secrets.whollyKept())) {
            throwIfStopped(stop);
            const Tokens tokens = snapshot.index()->tokens(source);
            const std::vector<Span> said = secrets.boilerplate().remainder(tokens);
            for (const MessagePart& part : mail.parts(source))
                for (const Span message = spanOf(tokens, part); const Span span : said)
                    for (int first = std::max(span.first, message.first);
                         first + passageLength - 1 <= std::min(span.last, message.last); ++first)
                        if (const Fingerprint run = fingerprintOf(tokens.subspan(size_t(first), passageLength));
                            !stock.runs.contains(run))
                            m_runs.emplace_back(run, source);
        }
        std::ranges::sort(m_runs);
        for (const Run& run : m_runs)
            m_isPresent[run.first % m_isPresent.size()] = true;
    }

    std::optional<DocumentNumber> sourceOf(Fingerprint run) const
    {
        if (!m_isPresent[run % m_isPresent.size()])
            return std::nullopt;
        const auto found = std::ranges::lower_bound(m_runs, run, {}, &Run::first);
        return found != m_runs.end() && found->first == run ? std::optional(found->second) : std::nullopt;
    }

private:
    using Run = std::pair<Fingerprint, DocumentNumber>;

    std::vector<Run> m_runs;
    std::vector<bool> m_isPresent = std::vector<bool>(1 << 26);
};

/// What the text between two words is: the start of another value, or of another name in a path, or neither.
Break breakIn(QStringView gap)
{
    for (const QChar c : gap | std::views::reverse)
        if (QStringView(u"\n:<>()\"=/\\").contains(c))
            return c == u'/' || c == u'\\' ? Break::Sentence : Break::Paragraph;
    return Break::None;
}

/// The words of a native, as SecretWords::inNative() takes them.
std::vector<Token> valuesIn(const QString& text, const Vocabulary& vocabulary)
{
    constexpr WordId unknown = Token::wordLimit - 1;
    std::vector<Token> tokens;
    qsizetype end = 0;
    for (Tokenizer words(text); words.next(); end = words.end())
        tokens.emplace_back(vocabulary.find(words.word()).value_or(unknown), Field::Body,
                            breakIn(QStringView(text).first(std::max(end, words.begin())).sliced(end)));
    return tokens;
}

QString textAt(const QString& text, Span span)
{
    Tokenizer words(text);
    qsizetype begin = 0;
    for (int word = 0; word <= span.last && words.next(); ++word)
        begin = word == span.first ? words.begin() : begin;
    return text.mid(begin, std::min<qsizetype>(words.end() - begin, 2000)).simplified();
}

struct Trace {
    Span span;
    DocumentNumber source = 0;
    Fingerprint sources = 0;
};

/// By their words.
using Traces = std::map<Fingerprint, Trace>;

/// Leaves out the words that the family shows in what it produces, since repeatHolds() judges those.
void forgetShown(Traces& traces, const DeliveryState& state, DocumentNumber document)
{
    const Snapshot& snapshot = *state.matter.snapshot;
    QSet<size_t> lengths;
    for (const auto& [words, trace] : traces)
        lengths << size_t(trace.span.last + 1 - trace.span.first);
    const auto forget = [&](DocumentNumber member) {
        const Tokens tokens = state.keptBack.testBit(member) ? Tokens() : snapshot.index()->tokens(member);
        for (const size_t length : std::as_const(lengths))
            for (size_t first = 0; first + length <= tokens.size() && !traces.empty(); ++first)
                traces.erase(fingerprintOf(tokens.subspan(first, length)));
    };
    forget(document); // That is nearly always all of them, which spares reading a large family once for each member.
    if (!traces.empty())
        std::ranges::for_each(snapshot.families().members(document), forget);
}

std::optional<ProductionHold> holdOnNative(const DeliveryState& state, const Collection& collection,
                                           const SecretWords& secrets, const WithheldRuns& runs, DocumentNumber number)
{
    const Document document = collection.document(number, Collection::Text::Without);
    if (document.metadata.type == u"text")
        return std::nullopt;
    QString text = stringsInNative(collection.original(document));
    // The reader has unpacked the properties of a PDF or an older Office file. A load file's columns never go out.
    for (const Property& property :
         isMail(document.metadata) ? QList<Property>() : collection.provenance(document).properties)
        if (QStringList{"Title", "Topic", "Keywords", "Description"}.contains(property.name))
            text += u'\n' + property.value;
    const std::vector<Token> tokens = valuesIn(text, state.matter.snapshot->index()->vocabulary());

    Traces traces;
    for (const SecretWords::Sighting& seen : secrets.inNative(number, tokens))
        traces.try_emplace(fingerprintOf(tokensIn(tokens, seen.span)), Trace{seen.span, seen.source, seen.sources});
    for (int first = 0; first + passageLength <= std::ssize(tokens); ++first) {
        const Span span{first, first + passageLength - 1};
        const Fingerprint run = fingerprintOf(tokensIn(tokens, span));
        if (const std::optional<DocumentNumber> source = runs.sourceOf(run))
            traces.try_emplace(run, Trace{span, *source, Fingerprint(*source)});
    }
    forgetShown(traces, state, number);
    if (traces.empty())
        return std::nullopt;

    // The lead is shown every place, since one clearance covers them all.
    std::vector<Trace> found;
    Fingerprint evidence = 0;
    for (const auto& [words, trace] : traces) {
        found.push_back(trace);
        evidence += scrambled(scrambled(trace.sources + 1) + (Fingerprint(trace.span.first) << 32) +
                              Fingerprint(trace.span.last));
    }
    std::ranges::sort(found, {}, &Trace::span);
    std::vector<Span> places;
    for (const Trace& trace : found)
        if (!places.empty() && trace.span.first <= places.back().last)
            places.back().last = std::max(places.back().last, trace.span.last);
        else
            places.push_back(trace.span);
    constexpr size_t mostShown = 10;
    QStringList quoted;
    for (const Span place : std::span(places).first(std::min(places.size(), mostShown)))
        quoted << textAt(text, place);
    return ProductionHold{number,
                          {},
                          HoldKind::Metadata,
                          QString("Its native has words of %1, which is coded privileged, in a header, a property or "
                                  "another place that is not shown.")
                              .arg(collection.document(found.front().source, Collection::Text::Without).id),
                          digestOf(QByteArray::number(quint64(evidence))),
                          found.front().source,
                          quoted.join(" … ")};
}

} // namespace

QList<ProductionHold> nativeHolds(const DeliveryState& state, std::span<const PlannedItem> plan,
                                  const SecretWords& secrets, const StockWording& stock, const std::stop_token& stop)
{
    const Snapshot& snapshot = *state.matter.snapshot;
    std::vector<DocumentNumber> natives;
    for (const PlannedItem& item : plan)
        if (item.form == DeliveryForm::Native)
            natives.push_back(item.document);
    if (natives.empty())
        return {};
    const WithheldRuns runs(snapshot, secrets, stock, stop);

    constexpr size_t batch = 32; // Neighbours share a compressed block.
    std::vector<QList<ProductionHold>> batches((natives.size() + batch - 1) / batch);
    shareOut(batches.size(), [&](Tickets& tickets) {
        const Collection collection = snapshot.collection();
        while (const std::optional<size_t> ticket = tickets.next())
            for (size_t at = *ticket * batch; at < std::min(natives.size(), (*ticket + 1) * batch); ++at) {
                throwIfStopped(stop);
                if (const auto hold = holdOnNative(state, collection, secrets, runs, natives[at]))
                    batches[*ticket] << *hold;
            }
    });
    QList<ProductionHold> holds;
    for (const QList<ProductionHold>& some : batches)
        holds += some;
    return holds;
}

} // namespace winnow
