#include "engine/intake/digest.h"
#include "engine/text/error.h"
#include "engine/workbench/secrets.h"
#include "engine/workbench/stock_wording.h"
#include "engine/workbench/structure.h"

namespace winnow {
namespace {

/// All that one item has of what is kept back. The first reason found is the one given.
struct Repetition {
    QString reason; ///< With %1 for the source's id and %2 for what is done with it.
    DocumentNumber source = 0;
    Span span{0, -1};
    Fingerprint evidence = 0;
};

using Repetitions = QMap<DocumentNumber, Repetition>;

void note(Repetitions& repetitions, DocumentNumber document, const Repetition& found)
{
    Repetition& all = repetitions[document];
    const Fingerprint evidence = all.evidence + scrambled(found.evidence);
    if (all.reason.isEmpty())
        all = found;
    else if (all.source == found.source && found.span.first >= all.span.first && found.span.first <= all.span.last)
        all.span.last = std::max(all.span.last, found.span.last);
    all.evidence = evidence;
}

/// The words that will be taken out of each item.
using OmittedWords = QHash<DocumentNumber, std::vector<Span>>;

OmittedWords omittedWords(const Collection& collection, std::span<const PlannedItem> plan, const DocumentSet& among)
{
    OmittedWords omitted;
    for (const PlannedItem& item : plan) {
        if (!among.testBit(item.document) || (item.form != DeliveryForm::Redacted && item.within.isEmpty()))
            continue;
        const Document document = collection.document(item.document);
        const Omissions omissions = omissionsOf(collection, document, item);
        for (const TextRange& range : item.form == DeliveryForm::Redacted ? omissions.redacted : omissions.names)
            omitted[item.document].push_back(spanWithin(document, range));
    }
    return omitted;
}

/// A run that starts in a redaction and ends in the signature under it gives nothing away. One that goes on in the same
/// paragraph shows that the redaction stops short.
bool isMostlyOmitted(const OmittedWords& omitted, const Index& index, DocumentNumber document, Span span)
{
    const auto gaps = omitted.find(document);
    if (gaps == omitted.end())
        return false;
    const auto isOmitted = [&](int word) {
        return std::ranges::any_of(*gaps, [word](Span gap) { return gap.first <= word && word <= gap.last; });
    };
    int words = 0;
    for (int word = span.first; word <= span.last; ++word) {
        if (word > span.first && isOmitted(word) != isOmitted(word - 1) &&
            index.tokens(document)[size_t(word)].breakBefore() != Break::Paragraph)
            return false;
        words += isOmitted(word) ? 1 : 0;
    }
    return words * 2 > span.last + 1 - span.first;
}

/// Files with the very bytes of one that is kept back. Pictures and locked files have no words to be found by.
void noteCopies(Repetitions& found, const DeliveryState& state, const Collection& collection, const DocumentSet& among)
{
    QSet<qint64> sizes;
    QMultiHash<QByteArray, DocumentNumber> sources;
    QList<std::pair<qint64, DocumentNumber>> others;
    const auto digest = [&](DocumentNumber one) { return digestOf(collection.original({.number = one})); };
    Statement row = collection.database().run(
        "SELECT number, original_size FROM documents WHERE original_size > 0 AND number < ? ORDER BY number",
        int(among.size()));
    while (row.next())
        if (const DocumentNumber document = row.number(0); state.keptBack.testBit(document)) {
            sizes << row.wideNumber(1);
            sources.insert(digest(document), document);
        } else if (among.testBit(document)) {
            others.append({row.wideNumber(1), document});
        }
    for (const auto& [size, document] : std::as_const(others))
        for (const DocumentNumber source : sizes.contains(size) ? sources.values(digest(document)) : QList<int>())
            note(found, document,
                 {"It is the same file as %1, which is %2.", source, {0, -1}, Fingerprint(source) + 1});
}

void noteNearDuplicates(Repetitions& found, const DeliveryState& state, const DocumentSet& among,
                        const DocumentGroups& groups)
{
    for (const auto group : groups.all()) {
        Repetition near{"It nearly duplicates %1, which is %2."};
        for (const DocumentNumber member : group)
            if (state.keptBack.testBit(member)) {
                near.source = member;
                near.evidence += scrambled(Fingerprint(member) + 2);
            }
        // What remains of one that is itself redacted is judged by its words.
        for (const DocumentNumber member : group)
            if (near.evidence != 0 && among.testBit(member) && !state.keptBack.testBit(member))
                note(found, member, near);
    }
}

ProductionHold holdFor(const DeliveryState& state, const Collection& collection, DocumentNumber number,
                       const Repetition& found)
{
    const bool isPartly =
        formOfCall(state.matter.coding.choice(found.source, privilegeField)) == DeliveryForm::Redacted;
    ProductionHold hold{number,
                        {},
                        HoldKind::Repeats,
                        found.reason.arg(collection.document(found.source, Collection::Text::Without).id,
                                         isPartly ? "partly privileged" : "withheld"),
                        digestOfAll({QByteArray::number(quint64(found.evidence)),
                                     QByteArray::number(state.matter.snapshot->index()->tokens(number).size())}),
                        found.source};
    if (found.span.first <= found.span.last && !isCleared(state.clearances, hold)) {
        const Document document = collection.document(number);
        const TextRange range = locate(document, {&found.span, 1}).front();
        hold.words = textOf(document, range.field).mid(range.begin, std::min<qsizetype>(range.end - range.begin, 2000));
    }
    return hold;
}

} // namespace

QList<ProductionHold> repeatHolds(const DeliveryState& state, std::span<const PlannedItem> plan,
                                  const std::stop_token& stop)
{
    if (state.keptBack.count(true) == 0)
        return {};
    const Snapshot& snapshot = *state.matter.snapshot;
    const Index& index = *snapshot.index();
    const Collection collection = snapshot.collection();
    const Structure& structure = *snapshot.structure({stop});
    const auto habitual = snapshot.boilerplate(stop);
    const Boilerplate boilerplate = trueBoilerplate(snapshot, *habitual, state.keptBack, stop);
    const SecretWords secrets(state, boilerplate, stop);
    const StockWording stock = stockWordingOf(snapshot, boilerplate, secrets.whollyKept(), stop);

    DocumentSet among(snapshot.size());
    for (const PlannedItem& item : plan)
        among.setBit(item.document, !secrets.whollyKept().testBit(item.document));
    const OmittedWords omitted = omittedWords(collection, plan, among);
    const auto isExcused = [&](DocumentNumber document, Span span) {
        return isMostlyOmitted(omitted, index, document, span);
    };

    Repetitions found;
    noteCopies(found, state, collection, among);
    PassageEvidence evidence{index, structure.correspondence, structure.threads, boilerplate};
    evidence.isExcused = [&](DocumentNumber document, Span span) {
        return stock.runs.contains(fingerprintOf(tokensIn(index.tokens(document), span))) || isExcused(document, span);
    };
    for (const SharedPassage& passage : sharedPassages(evidence, secrets.whollyKept(), stock.sharing & among, stop))
        note(found, passage.document,
             {"It shares a passage with %1, which is %2.", passage.source, passage.span, passage.sharing});
    constexpr std::array reasons{
        "It repeats words that are redacted in %1, which is %2.", "It repeats the subject line of %1, which is %2.",
        "It repeats the file name of %1, which is %2.", "It repeats the text of %1, which is %2."};
    for (const DocumentNumber document : membersOf(among)) {
        throwIfStopped(stop);
        for (const auto& [span, source, kind, sources] : secrets.in(document))
            if (!isExcused(document, span))
                note(found, document,
                     {reasons.at(size_t(kind)), source, span,
                      sources + (Fingerprint(span.first) << 32) + Fingerprint(span.last)});
    }
    noteNearDuplicates(found, state, among, structure.duplicates.groups);

    QList<ProductionHold> holds;
    for (const auto& [document, repetition] : found.asKeyValueRange())
        holds << holdFor(state, collection, document, repetition);
    return holds + nativeHolds(state, plan, secrets, stock, stop);
}

} // namespace winnow
