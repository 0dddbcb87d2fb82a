#include "engine/deliver/stock_phrases.h"

#include "engine/text/stop_words.h"

#include <algorithm>

namespace winnow {
namespace {

constexpr auto contactWords = u"ave avenue blvd boulevard com copyright edu ext facsimile fax gov http https mailto "
                              u"mobile org ph phone suite tel telephone www";

constexpr auto courtesyWords =
    u"appreciate assistance attached best call cheers comments concerns contact discuss faithfully feel forward free "
    u"fyi give glad happy hearing help hesitate kind kindly know let like look need please question questions reach "
    u"regards see sincerely thank thanks truly wishes";

constexpr auto noticeWords =
    u"accept accepts action address addressed addressee addressees advise advised affiliate affiliates agent "
    u"applicable attachment attachments attorney author authorised authorized believed business case client "
    u"communication communications company computer conclusions confidential confidentiality consent contain "
    u"contained containing contains content contents copies copy copying delete deleting deliver delivering delivery "
    u"destroy disclose disclosed disclosure dissemination distribute distributed distribution electronic email emails "
    u"employee employer endorsed entity environment error exempt expressed files footer forbidden given hereby "
    u"immediately indicated individual information intended internet law legally liability mail material message "
    u"messages mistake monitored named necessarily note notice notified notify notifying official opinions original "
    u"permanently person persons print printing privilege privileged prohibited property proprietary protected read "
    u"reader receive received recipient recipients relate reliance remove reply replying reserved responsibility "
    u"responsible retain return review rights sender sent sole solely strictly subject system taking transmission "
    u"transmitted unauthorised unauthorized understood unlawful unsubscribe use used views virus viruses";

constexpr auto titleWords = u"assistant associate chief co corp corporation counsel department director esq general "
                            u"inc legal limited llc llp ltd manager office officer paralegal partner plc president "
                            u"senior specialist vice";

/// A longer run of words with no full stop is a list or a table, whatever stands at its end.
constexpr size_t longestContactLine = 40;

} // namespace

StockPhrases::StockPhrases(const Vocabulary& vocabulary) : m_vocabulary(vocabulary)
{
    const auto add = [&](std::unordered_set<WordId>& set, QStringView words) {
        for (const std::string& word : wordsOf(words))
            if (const std::optional<WordId> id = vocabulary.find(word))
                set.insert(*id);
    };
    add(m_contact, contactWords);
    for (const QStringView words : {contactWords, courtesyWords, noticeWords, titleWords})
        add(m_stock, words);
}

StockPhrases::Census StockPhrases::censusOf(Tokens sentence, Tokens people) const
{
    constexpr size_t mostPeopleWords = 200; // The sender comes first.
    people = people.first(std::min(people.size(), mostPeopleWords));
    Census census;
    for (const Token token : sentence) {
        const std::string word(m_vocabulary[token.word()]);
        census.contact += int(m_contact.count(token.word()));
        if (m_stock.contains(token.word()))
            ++census.stock;
        else if (isStopWord(word))
            census.grammar += word.size() > 1 && word[0] >= 'a' ? 1 : 0;
        else if (std::ranges::count(people, token.word(), &Token::word) > 0)
            ++census.names;
        else
            ++census.other;
    }
    return census;
}

bool StockPhrases::isStock(Tokens sentence, Tokens people) const
{
    const Census census = censusOf(sentence, people);
    const bool isNotice = census.stock > 0 && census.stock >= 2 * census.other;
    const bool isName = census.names > 0 && census.other + census.grammar == 0;
    const bool isContactLine =
        census.contact > 0 && sentence.size() <= longestContactLine && 6 * census.grammar <= std::ssize(sentence);
    return isNotice || isName || isContactLine;
}

bool StockPhrases::isStatement(Tokens sentence, Tokens people) const
{
    const Census census = censusOf(sentence, people);
    return census.other > census.stock && 6 * census.grammar > std::ssize(sentence);
}

} // namespace winnow
