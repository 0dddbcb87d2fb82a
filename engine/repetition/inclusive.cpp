#include "engine/repetition/inclusive.h"

#include <algorithm>

namespace winnow {
namespace {

bool startsSentence(Tokens words, size_t place)
{
    return place == 0 || place == words.size() || words[place].breakBefore() != Break::None;
}

size_t endOfSentence(Tokens words, size_t place)
{
    while (!startsSentence(words, ++place)) {
    }
    return place;
}

/// Whether `quotation` has every word of `text`, in order. Whole sentences may come between its sentences, as inline
/// answers and footers do; but a word added to one of them could turn its sense, and so is a difference.
bool hasAllOf(Tokens quotation, Tokens text)
{
    size_t at = 0;
    for (size_t first = 0, end = 0; first < text.size(); first = end) {
        end = endOfSentence(text, first);
        const Tokens sentence = text.subspan(first, end - first);
        for (;; at = endOfSentence(quotation, at)) {
            if (quotation.size() - at < sentence.size())
                return false;
            if (std::ranges::equal(sentence, quotation.subspan(at, sentence.size()), {}, &Token::word, &Token::word))
                break;
            if (!startsSentence(quotation, at))
                return false;
        }
        at += sentence.size();
    }
    return startsSentence(quotation, at);
}

/// Whether a reader of the later message sees just who the earlier one went to: in the quoted header, or because the
/// same people are on both.
bool showsSamePeople(const Correspondence& mail, const MessagePart& later, const MessagePart& quotation,
                     const MessagePart& earlier)
{
    const auto agree = [&](const MessagePart& other, Field first, Field last) {
        return peopleIn(mail, earlier, first, last) == peopleIn(mail, other, first, last);
    };
    const FormNumber sender = senderOf(mail, earlier);
    if (sender < 0 || !agree(quotation, Field::Bcc, Field::Bcc))
        return false;
    const auto quotedSenders = peopleIn(mail, quotation, Field::From, Field::From);
    const bool namesSender = std::ranges::binary_search(quotedSenders, sender);
    return (namesSender && agree(quotation, Field::To, Field::Cc)) || agree(later, Field::From, Field::Cc);
}

} // namespace

FormNumber senderOf(const Correspondence& mail, const MessagePart& part)
{
    const auto people = mail.appearances(part);
    return people.empty() || people[0].field() != Field::From ? -1 : mail.merged[size_t(people[0].form())];
}

std::vector<FormNumber> peopleIn(const Correspondence& mail, const MessagePart& part, Field first, Field last)
{
    std::vector<FormNumber> people;
    for (const Appearance one : mail.appearances(part))
        if (one.field() >= first && one.field() <= last)
            people.push_back(mail.merged[size_t(one.form())]);
    std::ranges::sort(people);
    people.erase(std::ranges::unique(people).begin(), people.end());
    return people;
}

bool holdsWhole(const ThreadEvidence& evidence, DocumentNumber later, const MessagePart& quotation,
                DocumentNumber earlier)
{
    const Correspondence& mail = evidence.correspondence;
    const MessagePart& first = mail.parts(earlier)[0];
    const MessagePart& second = mail.parts(later)[0];
    if (evidence.families.top(earlier) != earlier || evidence.families.top(later) != later ||
        first.time == MessagePart::noTime || second.time <= first.time)
        return false;
    if (first.subject != 0 && first.subject != quotation.subject && first.subject != second.subject)
        return false;
    const Tokens text = evidence.index.tokens(earlier);
    const Tokens reply = evidence.index.tokens(later);
    return showsSamePeople(mail, second, quotation, first) &&
           hasAllOf(reply.subspan(size_t(spanOf(reply, quotation).first)), tokensIn(text, spanOf(text, Field::Body))) &&
           evidence.keepsAttachments(earlier, later);
}

} // namespace winnow
