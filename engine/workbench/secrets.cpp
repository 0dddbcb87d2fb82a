#include "engine/workbench/secrets.h"

#include "engine/text/error.h"
#include "engine/workbench/structure.h"

#include <QRegularExpression>

namespace winnow {
namespace {

constexpr Fingerprint everywhere = 0;
/// The scope of the headers and properties in natives.
constexpr Fingerprint asValue = 1;
/// From these lengths up, the same words elsewhere are taken for a copy. Redacted words are known to be privileged;
/// those of a withheld document's subject, name or text only may be.
constexpr int tellingRedaction = 4;
constexpr int tellingTitle = 6;

int lengthOf(Span span)
{
    return span.last + 1 - span.first;
}

std::vector<WordId> wordsIn(Tokens tokens, Span span)
{
    std::vector<WordId> words;
    std::ranges::transform(tokensIn(tokens, span), std::back_inserter(words), &Token::word);
    return words;
}

/// The scope of a thread's subject lines, apart from that of its text.
Fingerprint repliesIn(Fingerprint thread)
{
    return thread + 1;
}

} // namespace

SecretWords::SecretWords(const DeliveryState& state, const Boilerplate& boilerplate, const std::stop_token& stop)
    : m_state(state), m_snapshot(*state.matter.snapshot), m_boilerplate(boilerplate),
      m_threads(m_snapshot.structure({stop})->threads.groups), m_whollyKept(state.keptBack)
{
    const Collection collection = m_snapshot.collection();
    for (const DocumentNumber number : membersOf(state.keptBack)) {
        throwIfStopped(stop);
        const QList<Redaction> redactions = state.redactions.value(number);
        const Document document =
            collection.document(number, redactions.isEmpty() ? Collection::Text::Without : Collection::Text::With);
        if (!redactions.isEmpty())
            addRedacted(document, redactions);
        if (formOfCall(state.matter.coding.choice(number, privilegeField)) == DeliveryForm::Withheld ||
            redactions.isEmpty() ||
            std::ranges::any_of(redactions, [&](const Redaction& one) { return one.isStale(document); }))
            addWithheld(document, collection);
        else
            m_whollyKept.clearBit(number);
    }
}

void SecretWords::addRedacted(const Document& document, const QList<Redaction>& redactions)
{
    const DocumentNumber number = document.number;
    const Tokens tokens = m_snapshot.index()->tokens(number);
    const std::vector<Span> said = m_boilerplate.remainder(tokens);
    for (const Span span : tellingSpans(document, redactions)) {
        if (span.last >= std::ssize(tokens))
            throw Error("The documents changed while they were being checked. Try again.");
        // A footer that was swept up with the advice above it is in every message from that firm.
        std::vector<Span> pieces;
        for (const Span part : said)
            if (const Span piece{std::max(part.first, span.first), std::min(part.last, span.last)}; lengthOf(piece) > 0)
                pieces.push_back(piece);
        if (pieces.empty() && (tokens[size_t(span.first)].field() != Field::Body || redactions.size() == 1))
            pieces.push_back(span);
        for (const Span piece : pieces) {
            addTitle(number, piece, Kind::Redacted);
            add(number, piece, Kind::Redacted,
                lengthOf(piece) >= tellingRedaction || hasRareWord(number, piece) ? everywhere : threadOf(number));
        }
    }
}

void SecretWords::addWithheld(const Document& document, const Collection& collection)
{
    static const QRegularExpression suffix(R"(\.[A-Za-z][A-Za-z0-9]{0,7}\z)");
    const DocumentNumber number = document.number;
    const Tokens tokens = m_snapshot.index()->tokens(number);
    const Span subject = spanOf(tokens, Field::Subject);
    if (const qsizetype start = startOfTopic(document.metadata.subject);
        start == 0 || !hasBorrowedSubject(document, collection)) {
        const Span topic{subject.first + int(wordsOf(document.metadata.subject.left(start)).size()), subject.last};
        add(number, topic, Kind::Subject,
            start == 0 && lengthOf(topic) >= tellingTitle ? everywhere : repliesIn(threadOf(number)));
        addTitle(number, topic, Kind::Subject);
    }
    if (const Span name = spanOf(tokens, Field::FileName);
        document.metadata.fileName.contains(suffix) && lengthOf(name) > 1) {
        addTitle(number, name, Kind::FileName);
        add(number, name, Kind::FileName,
            lengthOf(name) >= tellingTitle || hasRareWord(number, {name.first, name.last - 1}) ? everywhere
                                                                                               : threadOf(number));
    }
    if (document.metadata.type == u"archive") // Its text is the names of documents that have their own coding.
        return;
    if (const std::vector<Span> said = m_boilerplate.remainder(tokens);
        said.size() == 1 && lengthOf(said[0]) < passageLength &&
        (lengthOf(said[0]) >= tellingTitle || hasRareWord(number, said[0])))
        add(number, said[0], Kind::Text, everywhere);
}

/// Whether an earlier message of its thread had the subject, before there was anything to withhold.
bool SecretWords::hasBorrowedSubject(const Document& reply, const Collection& collection) const
{
    const auto topicOf = [](const Metadata& about) { return wordsOf(about.subject.mid(startOfTopic(about.subject))); };
    return std::ranges::any_of(m_threads.of(reply.number), [&](DocumentNumber other) {
        if (m_state.keptBack.testBit(other))
            return false;
        const Metadata about = collection.document(other, Collection::Text::Without).metadata;
        return about.date.isValid() && about.date < reply.metadata.date && topicOf(about) == topicOf(reply.metadata);
    });
}

void SecretWords::add(DocumentNumber document, Span span, Kind kind, Fingerprint scope)
{
    if (lengthOf(span) <= 0)
        return;
    if (m_owners.empty() || m_owners.back() != std::pair(document, kind))
        m_owners.emplace_back(document, kind);
    m_scopes << scope;
    m_phrases.add(wordsIn(m_snapshot.index()->tokens(document), span), int(m_owners.size()) - 1, Fingerprint(document),
                  scope);
}

/// One common word, such as "Draft" or "Normal", is the value of some property in any file.
void SecretWords::addTitle(DocumentNumber document, Span span, Kind kind)
{
    const bool isFoundAnyway = kind == Kind::Redacted && lengthOf(span) >= tellingRedaction;
    if (!isFoundAnyway && (lengthOf(span) > 1 || (lengthOf(span) == 1 && hasRareWord(document, span))))
        add(document, span, kind, asValue);
}

bool SecretWords::hasRareWord(DocumentNumber document, Span span) const
{
    const Index& index = *m_snapshot.index();
    const int most = std::clamp(m_snapshot.size() / 1000, 5, 20);
    return std::ranges::any_of(wordsIn(index.tokens(document), span), [&](const WordId& word) {
        return index.postings().documentsWith({&word, 1}).count(true) <= most;
    });
}

/// Whether its own family produces a file of the same name as the source's, which is then no secret.
bool SecretWords::isOwnFileName(DocumentNumber document, DocumentNumber source) const
{
    const auto nameOf = [this](DocumentNumber one) {
        const Tokens tokens = m_snapshot.index()->tokens(one);
        return wordsIn(tokens, spanOf(tokens, Field::FileName));
    };
    return std::ranges::any_of(m_snapshot.families().members(document), [&, name = nameOf(source)](int member) {
        return !m_whollyKept.testBit(member) && nameOf(member) == name;
    });
}

Fingerprint SecretWords::threadOf(DocumentNumber document) const
{
    return 2 * Fingerprint(m_threads.head(m_snapshot.families().top(document))) + 2;
}

void SecretWords::find(DocumentNumber document, Tokens tokens, Span within, Fingerprint scope,
                       std::vector<Sighting>& found) const
{
    if (lengthOf(within) <= 0 || !m_scopes.contains(scope))
        return;
    m_phrases.find(wordsIn(tokens, within), scope, [&](Span span, const PhraseSet::Owners& owners) {
        for (const int owner : {owners.first, owners.last})
            if (const auto [source, kind] = m_owners[size_t(owner)];
                source != document && (kind != Kind::FileName || !isOwnFileName(document, source))) {
                found.push_back({{within.first + span.first, within.first + span.last}, source, kind, owners.all});
                return;
            }
    });
}

std::vector<SecretWords::Sighting> SecretWords::in(DocumentNumber document) const
{
    const Tokens tokens = m_snapshot.index()->tokens(document);
    const Fingerprint thread = threadOf(document);
    const bool isReply = m_snapshot.structure()->correspondence.parts(document).front().isReply != 0;
    std::vector<Sighting> sightings;
    for (const Field field : {Field::Subject, Field::FileName, Field::Body})
        for (const Fingerprint scope : {everywhere, thread, repliesIn(thread)})
            if (scope != repliesIn(thread) || (isReply && field == Field::Subject))
                find(document, tokens, spanOf(tokens, field), scope, sightings);
    return sightings;
}

std::vector<SecretWords::Sighting> SecretWords::inNative(DocumentNumber document, Tokens values) const
{
    const Span all{0, int(values.size()) - 1};
    std::vector<Sighting> sightings;
    find(document, values, all, asValue, sightings);
    find(document, values, all, repliesIn(threadOf(document)), sightings);
    const auto startsValue = [&](int word) {
        return word == 0 || word > all.last || values[size_t(word)].breakBefore() != Break::None;
    };
    std::erase_if(sightings, [&](const Sighting& one) {
        // Mail is filed in folders that are named, as subjects are, after what it is about.
        const bool isFolder =
            one.kind == Kind::Subject && values[size_t(one.span.first)].breakBefore() == Break::Sentence;
        return lengthOf(one.span) < tellingTitle &&
               (isFolder || !startsValue(one.span.first) || !startsValue(one.span.last + 1));
    });
    find(document, values, all, everywhere, sightings);
    find(document, values, all, threadOf(document), sightings);
    return sightings;
}

} // namespace winnow
