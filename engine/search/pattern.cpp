#include "engine/search/pattern.h"

#include "engine/text/error.h"
#include "engine/text/stem.h"

#include <algorithm>
#include <numeric>

namespace winnow {
namespace {

constexpr std::string_view wildcards = "*?=";
constexpr size_t nowhere = std::string::npos;

/// The bytes of the UTF-8 character that `text` starts with.
std::string_view firstCharacter(std::string_view text)
{
    return text.substr(0, size_t(std::max(1, std::countl_one(uchar(text.front())))));
}

bool isDigit(std::string_view character)
{
    return character.size() == 1 ? character[0] >= '0' && character[0] <= '9'
                                 : QChar::isDigit(QString::fromUtf8(QByteArrayView(character)).toUcs4().first());
}

bool matchesWildcards(std::string_view pattern, std::string_view word)
{
    // On a mismatch, the last "*" takes one more character and matching resumes after it.
    std::optional<std::pair<std::string_view, std::string_view>> afterStar;
    while (!word.empty()) {
        const std::string_view character = firstCharacter(word);
        if (pattern.starts_with('*')) {
            pattern.remove_prefix(1);
            if (pattern.empty())
                return true;
            afterStar = {pattern, word};
        } else if (pattern.starts_with('?') || (pattern.starts_with('=') && isDigit(character)) ||
                   pattern.starts_with(character)) {
            pattern.remove_prefix(firstCharacter(pattern).size());
            word.remove_prefix(character.size());
        } else if (afterStar) {
            afterStar->second.remove_prefix(firstCharacter(afterStar->second).size());
            std::tie(pattern, word) = *afterStar;
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of('*') == nowhere;
}

/// Whether at most `allowed` insertions, deletions and substitutions turn one word into the other.
bool isWithinEdits(std::string_view from, std::string_view to, qsizetype allowed)
{
    constexpr qsizetype bytesPerCharacter = 4;
    if (std::abs(std::ssize(from) - std::ssize(to)) > allowed * bytesPerCharacter)
        return false;
    const QList<uint> a = QString::fromUtf8(QByteArrayView(from)).toUcs4();
    const QList<uint> b = QString::fromUtf8(QByteArrayView(to)).toUcs4();
    std::vector<qsizetype> edits(b.size() + 1);
    std::iota(edits.begin(), edits.end(), 0);
    for (const uint letter : a)
        for (qsizetype diagonal = edits[0]++, j = 0; j < b.size(); ++j)
            diagonal =
                std::exchange(edits[j + 1], std::min({diagonal + (letter != b[j]), edits[j] + 1, edits[j + 1] + 1}));
    return edits.back() <= allowed;
}

/// The longest run of plain characters, with "\n" for an end of the word.
std::string longestPiece(const std::string& pattern)
{
    const std::string bounded = '\n' + pattern + '\n';
    std::string longest;
    for (size_t begin = 0, end = 0; begin < bounded.size(); begin = end + 1) {
        end = std::min(bounded.find_first_of(wildcards, begin), bounded.size());
        if (end - begin > longest.size())
            longest = bounded.substr(begin, end - begin);
    }
    return longest;
}

} // namespace

Pattern::Pattern(std::string text) : m_text(std::move(text))
{
    const auto refuse = [this](const char* why) {
        throw InputError(QString("“%1”: %2").arg(QString::fromStdString(m_text), why));
    };
    if (const size_t last = m_text.find_last_not_of('!'); last + 1 < m_text.size())
        m_text.replace(last + 1, nowhere, "*");
    const size_t tilde = m_text.find('~');
    const size_t percent = m_text.find('%');
    const bool wild = m_text.find_first_of(wildcards) != nowhere;
    if (m_text.find('!') != nowhere || (tilde != nowhere && tilde + 1 < m_text.size()))
        refuse("! and ~ can only end a word.");
    if (int(wild) + int(tilde != nowhere) + int(percent != nowhere) > 1)
        refuse("a word can have wildcards, ~ or %, but not two of them.");
    if (m_text.find_first_of(patternMarks) != nowhere && QString::fromStdString(m_text).size() > patternLengthLimit)
        throw InputError(
            QString("A word with wildcards, ~ or % can have at most %1 characters.").arg(patternLengthLimit));

    if (wild) {
        m_form = Form::Wildcard;
        m_piece = longestPiece(m_text);
    } else if (tilde != nowhere) {
        // Stemming rewrites at most the last three letters that it keeps, and never the first.
        m_form = Form::Stemmed;
        m_root = stemOf(m_text.substr(0, tilde));
        m_piece = '\n' + m_root.substr(0, std::max<size_t>(m_root.size(), 4) - 3);
    } else if (percent != nowhere) {
        m_form = Form::Fuzzy;
        std::ranges::remove_copy(m_text, std::back_inserter(m_root), '%');
        m_piece = '\n' + m_text.substr(0, percent);
    }
}

bool Pattern::matches(std::string_view word) const
{
    switch (m_form) {
    case Form::Wildcard:
        return matchesWildcards(m_text, word);
    case Form::Stemmed:
        return stemOf(word) == m_root;
    case Form::Fuzzy:
        return word.starts_with(std::string_view(m_piece).substr(1)) &&
               isWithinEdits(m_root, word, std::ssize(m_text) - std::ssize(m_root));
    default:
        return word == m_text;
    }
}

std::vector<WordId> Pattern::expand(const Vocabulary& vocabulary) const
{
    if (isExact()) {
        const auto word = vocabulary.find(m_text);
        return word ? std::vector{*word} : std::vector<WordId>();
    }
    std::vector<WordId> words = vocabulary.containing(m_piece);
    std::erase_if(words, [&](WordId word) { return !matches(vocabulary[word]); });
    words.shrink_to_fit();
    return words;
}

std::vector<Pattern> patternsOf(QStringView phrase)
{
    // Other typefaces' asterisks would be dropped as punctuation, and the search silently narrowed.
    QString text = phrase.toString();
    std::ranges::replace_if(text, [](QChar c) { return QStringView(u"＊∗⁎﹡").contains(c); }, QChar(u'*'));

    std::vector<Pattern> patterns;
    qsizetype previousEnd = -1;
    for (Tokenizer tokenizer(text, patternMarks); tokenizer.next(); previousEnd = tokenizer.end()) {
        std::string word = tokenizer.word();
        if (word.ends_with('%') && word.find_first_not_of("0123456789") == word.size() - 1)
            word.pop_back(); // "50%" is a percentage.
        // Marks with no word are punctuation. So is "*" against a Chinese or Japanese character, a whole word already.
        const auto touches = [&] {
            Tokenizer ahead = tokenizer;
            return tokenizer.begin() == previousEnd || (ahead.next() && ahead.begin() == tokenizer.end());
        };
        if (word.find_first_not_of("%~!") != nowhere && (word.find_first_not_of("*!") != nowhere || !touches()))
            patterns.emplace_back(std::move(word));
    }
    return patterns;
}

bool occursIn(std::span<const Pattern> phrase, QStringView text)
{
    const auto matches = [](const std::string& word, const Pattern& pattern) { return pattern.matches(word); };
    const std::vector<std::string> words = wordsOf(text);
    return !std::ranges::search(words, phrase, matches).empty();
}

} // namespace winnow
