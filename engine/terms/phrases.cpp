#include "engine/terms/phrases.h"

#include "engine/search/query.h"
#include "engine/text/stop_words.h"

namespace winnow {

// A phrase has its last word in its low half and, if it is a pair, one more than its first word in its high half.

bool isPair(Phrase phrase)
{
    return phrase >> 32 != 0;
}

bool PhraseFinder::isTelling(Token token)
{
    Kind& kind = m_kinds[token.word()];
    if (kind == Kind::Unknown)
        kind = isStopWord(std::string(m_vocabulary[token.word()])) ? Kind::Useless : Kind::Telling;
    return kind == Kind::Telling && (token.field() == Field::Body || token.field() == Field::Subject);
}

std::vector<Phrase> PhraseFinder::phrasesIn(Tokens tokens)
{
    std::vector<Phrase> phrases;
    Phrase before = 0;
    for (const Token token : tokens) {
        const bool telling = isTelling(token);
        if (telling)
            phrases.push_back(token.word());
        if (telling && before && token.breakBefore() == Break::None)
            phrases.push_back(before << 32 | token.word());
        before = telling ? token.word() + 1 : 0;
    }
    std::ranges::sort(phrases);
    phrases.erase(std::ranges::unique(phrases).begin(), phrases.end());
    return phrases;
}

QString PhraseFinder::textOf(Phrase phrase) const
{
    Query query;
    if (isPair(phrase))
        query.words.emplace_back(std::string(m_vocabulary[WordId(phrase >> 32) - 1]));
    query.words.emplace_back(std::string(m_vocabulary[WordId(phrase)]));
    return describe(query);
}

} // namespace winnow
