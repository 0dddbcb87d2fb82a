#include "engine/repetition/sightings.h"

#include <algorithm>
#include <bit>

namespace winnow {
namespace {

/// A shorter sentence, such as a greeting, says nothing about which message it is in.
constexpr size_t tellingLength = 5;
/// What closes a message may still be followed by this many rare words: names of attachments, or part of a header.
constexpr size_t trailingWords = 30;

/// Tells common sentences from the rest in a byte for every few words. It may take a rare one for common.
class SentenceCounts {
public:
    SentenceCounts(const Index& index, const std::stop_token& stop)
    {
        size_t words = 1 << 16;
        for (DocumentNumber document = 0; document < index.size(); ++document)
            words += index.tokens(document).size();
        m_counts.resize(std::bit_floor(words / 2));
        for (DocumentNumber document = 0; document < index.size(); ++document) {
            throwIfStopped(stop);
            for (const Tokens tokens = index.tokens(document); const Span sentence : sentencesOf(tokens)) {
                std::uint8_t& count = m_counts[slotOf(fingerprintOf(tokensIn(tokens, sentence)))];
                count += count < unrelatedNeeded ? 1 : 0;
            }
        }
    }

    bool isCommon(Fingerprint sentence) const { return m_counts[slotOf(sentence)] == unrelatedNeeded; }

private:
    size_t slotOf(Fingerprint sentence) const { return sentence & (m_counts.size() - 1); }

    std::vector<std::uint8_t> m_counts;
};

/// Knows the lines that mail programs put above a quoted message. A false alarm only leaves a footer undimmed.
class QuotedHeaders {
public:
    explicit QuotedHeaders(const Vocabulary& vocabulary) : m_vocabulary(vocabulary) {}

    bool isIn(Tokens sentence) const
    {
        for (size_t i = 0; i < sentence.size(); ++i) {
            const WordId word = sentence[i].word();
            const WordId next = i + 1 < sentence.size() ? sentence[i + 1].word() : Token::wordLimit + 1;
            if (word == m_wrote || (word == m_subject && next != m_to) ||
                (word == m_forwarded && (next == m_by || next == m_message)) ||
                (i == 0 && word == m_original && next == m_message))
                return true;
        }
        return false;
    }

private:
    WordId idOf(std::string_view word) const { return m_vocabulary.find(word).value_or(Token::wordLimit); }

    const Vocabulary& m_vocabulary;
    WordId m_wrote = idOf("wrote"), m_subject = idOf("subject"), m_to = idOf("to"), m_forwarded = idOf("forwarded"),
           m_by = idOf("by"), m_original = idOf("original"), m_message = idOf("message");
};

/// Leaves out numbers, since a report that differs from the last only in its figures is no new message, and words as
/// short as "Re" and "Fwd".
Fingerprint gistOf(Tokens tokens, const Vocabulary& vocabulary)
{
    Fingerprint gist = 0;
    for (const Token token : tokens)
        if (const std::string_view word = vocabulary[token.word()]; word.size() > 3 && uchar(word[0]) > '9')
            gist = scrambled(gist + token.word() + 1);
    return gist;
}

/// Adds a sighting like `seen` for each common sentence that closes the message.
void addClosing(std::span<const Tokens> message, Sighting seen, const SentenceCounts& counts,
                const Vocabulary& vocabulary, std::vector<Sighting>& sightings)
{
    const auto isTelling = [](Tokens words) { return words.size() >= tellingLength; };
    const auto opening = std::ranges::find_if(message, isTelling);
    if (opening == message.end())
        return;
    seen.opening = gistOf(*opening, vocabulary);
    seen.subject = seen.subject ? seen.subject : seen.opening;
    const auto firstRare = std::find_if(opening, message.end(), [&](Tokens words) {
        return isTelling(words) && !counts.isCommon(fingerprintOf(words));
    });
    size_t rareWords = 0;
    for (auto words = message.end(); words != opening && rareWords <= trailingWords;) {
        seen.sentence = fingerprintOf(*--words);
        seen.isWholeMessage = words < firstRare;
        if (counts.isCommon(seen.sentence))
            sightings.push_back(seen);
        else
            rareWords += words->size();
    }
}

} // namespace

std::vector<Span> sentencesOf(Tokens tokens)
{
    std::vector<Span> sentences;
    const Span body = spanOf(tokens, Field::Body);
    for (int first = body.first, last = first; last <= body.last; ++last)
        if (last == body.last || tokens[size_t(last) + 1].breakBefore() != Break::None)
            sentences.push_back({std::exchange(first, last + 1), last});
    return sentences;
}

Fingerprint senderOf(Tokens tokens)
{
    return fingerprintOf(tokensIn(tokens, spanOf(tokens, Field::From)));
}

std::vector<Sighting> sightingsIn(const Index& index, const std::stop_token& stop)
{
    const SentenceCounts counts(index, stop);
    const QuotedHeaders headers(index.vocabulary());
    std::vector<Sighting> sightings;
    for (DocumentNumber document = 0; document < index.size(); ++document) {
        throwIfStopped(stop);
        const Tokens tokens = index.tokens(document);
        Sighting seen{.subject = gistOf(tokensIn(tokens, spanOf(tokens, Field::Subject)), index.vocabulary()),
                      .sender = senderOf(tokens),
                      .document = document};
        const std::vector<Span> sentences = sentencesOf(tokens);
        std::vector<Tokens> message;
        for (size_t i = 0; i <= sentences.size(); ++i) {
            if (i < sentences.size() && !headers.isIn(tokensIn(tokens, sentences[i]))) {
                message.push_back(tokensIn(tokens, sentences[i]));
            } else {
                addClosing(message, seen, counts, index.vocabulary(), sightings);
                message.clear();
                seen.isQuoted = true;
            }
        }
    }
    std::ranges::sort(sightings, {}, [](const Sighting& one) { return std::pair(one.sentence, one.document); });
    return sightings;
}

} // namespace winnow
