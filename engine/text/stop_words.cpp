#include "engine/text/stop_words.h"

#include "engine/text/tokenizer.h"

#include <algorithm>
#include <unordered_set>

namespace winnow {
namespace {

constexpr auto grammarWords =
    u"about above across after again against all almost along already also although always am among an and another "
    u"any anyone anything are around as at be because been before being below between both but by can cannot could "
    u"did do does doing done down during each either else etc even ever every few for from further had has have "
    u"having he her here hers herself him himself his how however if in including into is it its itself just ll may "
    u"me might more most much must my myself neither no nor not now of off often on once only onto or other others "
    u"our ours out over own per rather re same several shall she should since so some someone something still such "
    u"than that the their theirs them themselves then there therefore these they this those though through "
    u"throughout thus to too toward towards under until up upon us ve very via was we well were what whatever when "
    u"where whether which while who whom whose why will with within without would yet you your yours yourself aren "
    u"couldn didn doesn don hadn hasn haven isn shouldn wasn weren won wouldn";

} // namespace

bool isStopWord(const std::string& word)
{
    static const auto stopWords = [] {
        const auto words = wordsOf(grammarWords);
        return std::unordered_set(words.begin(), words.end());
    }();
    const bool isNumber = std::ranges::all_of(word, [](char c) { return (c >= '0' && c <= '9') || c == '_'; });
    return word.size() < 2 || isNumber || stopWords.contains(word);
}

} // namespace winnow
