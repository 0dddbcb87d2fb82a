#include "tests/bench/scale_prose.h"

#include "engine/people/quotes.h"
#include "engine/text/error.h"

#include <QRegularExpression>
#include <unordered_map>

namespace winnow::test {
namespace {

/// The words between spaces, each followed by a space, or by an empty line where a paragraph ends.
std::vector<std::string> spacedWords(const std::string& text)
{
    constexpr std::string_view blank = " \t\r\n";
    std::vector<std::string> words;
    for (size_t begin = text.find_first_not_of(blank); begin != text.npos;) {
        const size_t end = std::min(text.size(), text.find_first_of(blank, begin));
        const size_t next = text.find_first_not_of(blank, end);
        const bool endsParagraph = next == text.npos || std::count(&text[end], &text[next], '\n') > 1;
        words.push_back(text.substr(begin, end - begin) + (endsParagraph ? "\n\n" : " "));
        begin = next;
    }
    return words;
}

bool endsSentence(std::string_view word)
{
    return word.ends_with('\n') || word.ends_with(". ") || word.ends_with("? ");
}

} // namespace

std::string coinedWord(quint64 rank)
{
    constexpr std::string_view consonants = "bdfghklmnprstvz";
    constexpr std::string_view vowels = "aeiou";
    std::string word;
    for (rank += 75; rank > 0; rank /= 75)
        word += {consonants[rank % 15], vowels[rank / 15 % 5]};
    return word + 'n';
}

MailModel::MailModel(const Collection& source)
{
    const QRegularExpression address(R"((?:([a-z]{3,})\.)?[\w.-]+@([a-z0-9.-]+\.[a-z]+))");
    const QRegularExpression prefixes(R"(^((re|fwd?)\s*:\s*)+)", QRegularExpression::CaseInsensitiveOption);
    std::unordered_map<std::string, quint32> numbers;
    source.read(0, source.size(), Collection::Text::With, [&](const Document& email) {
        const std::vector<QuotedMessage> quotes = quotedMessages(email.text);
        const std::vector<std::string> words =
            spacedWords(email.text.left(quotes.empty() ? email.text.size() : quotes[0].begin).toStdString());
        if (email.metadata.type != "email" || words.empty())
            return;
        topics.push_back({QString(email.metadata.subject).remove(prefixes).simplified().toStdString(), m_text.size(),
                          m_text.size() + words.size()});
        if (!quotes.empty())
            replyLengths.push_back(words.size());
        for (const std::string& word : words) {
            const auto [entry, isNew] = numbers.try_emplace(word, quint32(m_words.size()));
            if (isNew)
                m_words.push_back({word});
            m_words[entry->second].places.push_back(quint32(m_text.size()));
            m_text.push_back(entry->second);
        }
        const QRegularExpressionMatch sender = address.match(email.metadata.from.toLower());
        if (sender.capturedLength(1) > 0)
            firstNames.push_back(sender.captured(1).toStdString());
        if (sender.hasMatch())
            domains.push_back(sender.captured(2).toStdString());
    });
    if (topics.empty())
        throw InputError("The source has no email with any text.");
    // So that there is always one to draw.
    replyLengths.push_back(30);
    firstNames.emplace_back("alex");
    domains.emplace_back("example.com");
}

size_t MailModel::sentenceAfter(size_t place) const
{
    while (!endsSentence(m_words[m_text[place]].spelling))
        ++place;
    return (place + 1) % m_text.size();
}

std::string MailModel::prose(const Topic& topic, size_t length, Dice& dice) const
{
    std::string text;
    size_t line = 0;
    bool between = true;
    for (size_t written = 0, place = 0; written < length || (!between && written < length + 20); ++written) {
        if (between) {
            place = sentenceAfter(topic.begin + dice.below(topic.end - topic.begin));
            place = place > topic.begin && place < topic.end ? place : dice.among(topics).begin;
        }
        const Word& word = m_words[m_text[place]];
        if (text.size() > line + 66) {
            text.back() = '\n';
            line = text.size();
        }
        const bool isRare = word.places.size() < 3 && dice.percent(50);
        text += isRare || dice.percent(1) ? coinedWord(dice.rank(10'000)) + ' ' : word.spelling;
        line = text.back() == '\n' ? text.size() : line;
        between = endsSentence(word.spelling);
        place = (dice.percent(25) ? dice.among(word.places) : place) + 1;
    }
    text.erase(text.find_last_not_of(" \n") + 1);
    return text + '\n';
}

} // namespace winnow::test
