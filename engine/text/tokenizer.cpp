#include "engine/text/tokenizer.h"

#include "engine/text/error.h"

#include <algorithm>
#include <array>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>

namespace winnow {
namespace {

using namespace std::literals;

constexpr UChar32 zeroWidthSpace = 0x200B;

/// Words whose full stop ends no sentence. Single letters, as in "J. Smith" and "e.g.", are treated alike.
constexpr std::array abbreviations{"mr"sv,  "mrs"sv,  "ms"sv,  "dr"sv, "prof"sv, "hon"sv,  "messrs"sv,
                                   "jr"sv,  "sr"sv,   "esq"sv, "st"sv, "inc"sv,  "corp"sv, "co"sv,
                                   "ltd"sv, "dept"sv, "vs"sv,  "cf"sv, "gov"sv,  "sen"sv,  "approx"sv};
/// Words whose full stop ends no sentence when a number follows, as in "No. 5" and "Oct. 12".
constexpr std::array beforeNumbers{"no"sv,  "nos"sv, "sec"sv, "art"sv, "para"sv, "pp"sv,   "ex"sv,
                                   "ext"sv, "jan"sv, "feb"sv, "mar"sv, "apr"sv,  "jun"sv,  "jul"sv,
                                   "aug"sv, "sep"sv, "oct"sv, "nov"sv, "dec"sv,  "sept"sv, "vol"sv};

bool isAbbreviation(std::string_view word, QChar next)
{
    return (word.size() == 1 && word[0] >= 'a') || std::ranges::count(abbreviations, word) > 0 ||
           (next.isDigit() && std::ranges::count(beforeNumbers, word) > 0);
}

/// Accents, and the optional vowel points of Hebrew and Arabic. Marks that spell a word, as in Hindi or kana, stay.
bool isAccent(UChar32 c)
{
    return (c >= 0x0300 && c <= 0x036F) || (c >= 0x0591 && c <= 0x0670 && u_charType(c) == U_NON_SPACING_MARK);
}

/// Ligatures and stroked letters that Unicode does not decompose.
const char16_t* spelledOut(UChar32 c)
{
    constexpr std::array<std::pair<UChar32, const char16_t*>, 6> letters{
        {{U'æ', u"ae"}, {U'œ', u"oe"}, {U'ø', u"o"}, {U'ł', u"l"}, {U'đ', u"d"}, {U'ı', u"i"}}};
    const auto* found = std::ranges::find(letters, c, &decltype(letters)::value_type::first);
    return found == letters.end() ? nullptr : found->second;
}

void fold(QStringView word, std::string& folded)
{
    UErrorCode status = U_ZERO_ERROR;
    const auto* caseless = icu::Normalizer2::getInstance(nullptr, "nfkc_cf", UNORM2_DECOMPOSE, status);
    const auto* composed = icu::Normalizer2::getNFCInstance(status);
    if (U_FAILURE(status))
        throw Error("ICU's Unicode tables could not be loaded.");

    const icu::UnicodeString parts = caseless->normalize({false, word.utf16(), int32_t(word.size())}, status);
    icu::UnicodeString bare;
    for (int32_t i = 0; i < parts.length(); i = parts.moveIndex32(i, 1)) {
        const UChar32 c = parts.char32At(i);
        if (const char16_t* letters = spelledOut(c))
            bare.append(letters, -1);
        else if (!isAccent(c) && c != ' ')
            bare.append(c);
    }
    folded.clear();
    composed->normalize(bare, status).toUTF8String(folded);
}

} // namespace

inline Tokenizer::Kind Tokenizer::kindAt(qsizetype position, qsizetype& following) const
{
    UChar32 c = m_text[position].unicode();
    following = position + 1;
    if (c < 0x80) {
        const bool letter = unsigned((c | 0x20) - 'a') < 26 || unsigned(c - '0') < 10 || c == '_' ||
                            (!m_alsoLetters.empty() && m_alsoLetters.find(char(c)) != std::string_view::npos);
        return letter ? Kind::Letter : Kind::Separator;
    }
    if (QChar::isHighSurrogate(c) && following < m_text.size() && m_text[following].isLowSurrogate())
        c = UChar32(QChar::surrogateToUcs4(m_text[position], m_text[following++]));

    const auto category = U_GET_GC_MASK(c);
    if ((category & U_GC_M_MASK) || u_hasBinaryProperty(c, UCHAR_GRAPHEME_EXTEND) ||
        (c != zeroWidthSpace && u_hasBinaryProperty(c, UCHAR_DEFAULT_IGNORABLE_CODE_POINT)))
        return Kind::Attached;
    if (!(category & (U_GC_L_MASK | U_GC_ND_MASK | U_GC_NL_MASK)) || c == U'ʼ')
        return Kind::Separator;
    const bool ideograph = uscript_hasScript(c, USCRIPT_HAN) || uscript_hasScript(c, USCRIPT_HIRAGANA) ||
                           uscript_hasScript(c, USCRIPT_KATAKANA);
    return ideograph ? Kind::Ideograph : Kind::Letter;
}

Break Tokenizer::breakBetween(qsizetype from, qsizetype to) const
{
    if (from == 0)
        return Break::Paragraph;
    if (to - from == 1 && m_text[from] == u' ')
        return Break::None;

    bool stopped = false;
    bool ended = false;
    bool lineIsBlank = false; // The ">" of quoted mail leaves a line blank.
    for (qsizetype i = from; i < to; ++i) {
        const QChar c = m_text[i];
        if (c == QChar::ParagraphSeparator || (c == u'\n' && lineIsBlank))
            return Break::Paragraph;
        lineIsBlank = c == u'\n' || (lineIsBlank && (c.isSpace() || c == u'>'));
        ended |= (stopped && c.isSpace()) || c == u'。' || c == u'！' || c == u'？';
        stopped |= c == u'!' || c == u'?' || (c == u'.' && !(i == from && isAbbreviation(m_word, m_text[to])));
    }
    return ended ? Break::Sentence : Break::None;
}

bool Tokenizer::next()
{
    const qsizetype previousEnd = m_end;
    do {
        Kind first = Kind::Separator;
        while (first != Kind::Letter && first != Kind::Ideograph) {
            if (m_end == m_text.size())
                return false;
            m_begin = m_end;
            first = kindAt(m_begin, m_end);
        }
        for (qsizetype following = 0; m_end < m_text.size(); m_end = following) {
            const Kind kind = kindAt(m_end, following);
            if (kind != Kind::Attached && (kind != Kind::Letter || first == Kind::Ideograph))
                break;
        }
        m_break = breakBetween(previousEnd, m_begin);

        const QStringView word = m_text.sliced(m_begin, m_end - m_begin);
        m_word.resize(size_t(word.size()));
        char16_t allBits = 0;
        std::ranges::transform(word, m_word.begin(), [&](QChar letter) {
            const char16_t c = letter.unicode();
            allBits |= c;
            return char(c >= 'A' && c <= 'Z' ? c | 0x20 : c);
        });
        if (allBits >= 0x80)
            fold(word, m_word);
    } while (m_word.empty());
    return true;
}

std::vector<std::string> wordsOf(QStringView text)
{
    std::vector<std::string> words;
    for (Tokenizer tokenizer(text); tokenizer.next();)
        words.push_back(tokenizer.word());
    return words;
}

} // namespace winnow
