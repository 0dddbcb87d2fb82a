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
            if (const auto stem = lexicon.stemFor(word); stem && lexicon.isTelling(*stem))
                clue.stem = stem;
        }
        Clue& clue = clues.list[place->second];
        ++clue.uses;
        if (clue.fields.empty())
            for (const std::string& name : fieldWordsOf(word))
                if (const auto field = lexicon.stemFor(name))
                    clue.fields.push_back(*field);
    }
    clues.words = int(clues.list.size());
    std::erase_if(clues.list, [](const Clue& clue) { return !clue.stem && clue.fields.empty(); });
    return clues;
}

SparseVector countsOf(const Clues& clues)
{
    SparseVector uses;
    for (const Clue& clue : clues.list) {
        if (clue.stem)
            uses.push_back({*clue.stem, float(clue.uses)});
        for (const std::uint32_t field : clue.fields)
            uses.push_back({field, 1});
    }
    return merged(std::move(uses));
}

} // namespace winnow
