#include "engine/expertise/clues.h"

#include "engine/expertise/jargon.h"
#include "engine/text/stem.h"
#include "engine/text/stop_words.h"
#include "engine/text/tokenizer.h"

namespace winnow {

Clues cluesIn(const QString& text, const Lexicon& lexicon)
{
    Clues clues;
    std::unordered_map<std::string, size_t> places;
    for (Tokenizer tokenizer(text); tokenizer.next();) {
        const std::string& word = tokenizer.word();
        const QStringView written = QStringView(text).sliced(tokenizer.begin(), tokenizer.end() - tokenizer.begin());
        if (isStopWord(word) || written == u"Sue") // The one common name that is a term of art.
            continue;
        const auto [place, isNew] = places.try_emplace(stemOf(word), clues.list.size());
        if (isNew) {
            Clue& clue = clues.list.emplace_back();
            clue.spelling = written.toString().isUpper() ? written.toString() : written.toString().toLower();
            if (const auto stem = lexicon.find(word); stem && lexicon.isTelling(*stem))
                clue.stem = stem;
            for (const std::string& name : fieldWordsOf(place->first))
                if (const auto field = lexicon.find(name))
                    clue.fields.push_back(*field);
        }
        ++clues.list[place->second].uses;
    }
    clues.words = int(clues.list.size());
    std::erase_if(clues.list, [](const Clue& clue) { return !clue.stem && clue.fields.empty(); });
    return clues;
}

Bag bagOf(const Clues& clues, const Lexicon& lexicon)
{
    std::vector<int> stems;
    for (const Clue& clue : clues.list) {
        if (clue.stem)
            stems.insert(stems.end(), clue.uses, *clue.stem);
        stems.insert(stems.end(), clue.fields.begin(), clue.fields.end());
    }
    return lexicon.weigh(std::move(stems));
}

} // namespace winnow
