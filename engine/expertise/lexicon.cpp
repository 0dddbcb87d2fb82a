#include "engine/expertise/lexicon.h"

#include "engine/expertise/words.h"
#include "engine/text/stem.h"
#include "engine/text/stop_words.h"
#include "engine/text/tokenizer.h"

#include <QRegularExpression>
#include <algorithm>

namespace winnow {
namespace {

/// Later pairs are not learned. By then the firm has used every pair that it uses often.
constexpr qsizetype mostPairs = 400'000;

bool looksLikeName(QStringView word)
{
    const bool isAcronym = word.size() >= 3 && word[1].isUpper() && word[2].isUpper();
    return word.front().isUpper() && !isAcronym;
}

/// For each sum of money, its currency and two overlapping bands of size, each half a power of ten wide.
std::vector<std::string> amountsIn(const QString& text)
{
    static const QRegularExpression amount(R"((\b[A-Z]{1,3}\$|[$€£¥₹₩]|\b(?:USD|EUR|GBP|CHF|JPY|RMB|CNY|INR) ?))"
                                           R"((\d[\d,]{0,15}(?:\.\d+)?) ?((?i:million|billion|bn|mm|m)\b)?)");
    std::vector<std::string> keys;
    for (const QRegularExpressionMatch& match : amount.globalMatch(text)) {
        const QString unit = match.captured(3).toLower();
        const double power =
            std::log10(std::max(1e-3, match.captured(2).remove(',').toDouble())) + (unit.isEmpty()         ? 0
                                                                                    : unit.startsWith('b') ? 9
                                                                                                           : 6);
        keys.push_back('#' + match.captured(1).trimmed().toStdString());
        keys.push_back("#<" + std::to_string(int(2 * power)));
        keys.push_back("#>" + std::to_string(std::lround(2 * power)));
    }
    return keys;
}

float factorOf(const Lexicon& lexicon, std::uint32_t term, TermWeights::Purpose purpose)
{
    // For each purpose, by kind: stem, name, pair, amount, opening.
    constexpr float factors[][5] = {{1, 1, 0, 0, 0}, {1, 0.5F, 0.5F, 0, 0}, {1, 0.5F, 0.5F, 0.6F, 1}};
    constexpr float vagueWord = 0.7F;
    const FirmTermKind kind = lexicon.kindOf(term);
    const bool isVague =
        purpose == TermWeights::Purpose::Subject && kind == FirmTermKind::Stem && !lexicon.isTelling(term);
    return isVague ? vagueWord : factors[size_t(purpose)][size_t(kind)];
}

} // namespace

Lexicon::Lexicon(const Firm& firm)
{
    for (const Attorney& attorney : firm.attorneys)
        for (const std::string& word : wordsOf(attorney.name))
            m_attorneyWords.insert(word);
    for (const Practice& practice : firm.practices)
        for (const std::string& word : wordsOf(practice.name))
            m_practiceWords.insert(word);
    // "Banks" or "Leases" in a title is a subject, even if it is also someone's name.
    std::erase_if(m_attorneyWords, [this](const std::string& word) { return m_practiceWords.contains(word); });
}

std::optional<std::uint32_t> Lexicon::find(const std::string& key) const
{
    const auto known = m_keys.find(key);
    return known == m_keys.end() ? std::nullopt : std::optional(known->second);
}

std::uint32_t Lexicon::add(const std::string& key, FirmTermKind kind)
{
    const auto [known, isNew] = m_keys.try_emplace(key, size());
    if (isNew)
        m_terms.push_back({kind, kind == FirmTermKind::Stem && isEverydayStem(key)});
    return known->second;
}

std::optional<std::uint32_t> Lexicon::stemFor(const std::string& word) const
{
    if (const auto known = m_stemOfWord.find(word); known != m_stemOfWord.end())
        return known->second;
    return isStopWord(word) ? std::nullopt : find(stemOf(word));
}

template <typename Self>
SparseVector Lexicon::count(Self& self, const QString& text)
{
    using Found = std::optional<std::uint32_t>;
    constexpr bool learns = !std::is_const_v<Self>;
    SparseVector uses;
    const auto use = [&](Found term) {
        if (term)
            uses.push_back({*term, 1});
        return term;
    };
    const auto keyed = [&](const std::string& key, [[maybe_unused]] FirmTermKind kind) -> Found {
        if constexpr (learns)
            return self.add(key, kind);
        return self.find(key);
    };
    const auto stemmed = [&](const std::string& word, [[maybe_unused]] bool isCapitalised) -> Found {
        if constexpr (learns) {
            const auto [known, isNew] = self.m_stemOfWord.try_emplace(word);
            if (isNew)
                known->second = self.add(stemOf(word), FirmTermKind::Stem);
            self.m_terms[*known->second].isWord |= !isCapitalised;
            return known->second;
        }
        return self.stemFor(word);
    };
    const auto paired = [&](quint64 both) -> Found {
        if (const auto known = self.m_pairs.constFind(both); known != self.m_pairs.cend())
            return *known;
        if constexpr (learns) {
            if (self.m_pairs.size() < mostPairs) {
                self.m_terms.push_back({FirmTermKind::Pair});
                return self.m_pairs[both] = self.size() - 1;
            }
        }
        return std::nullopt;
    };

    constexpr std::uint32_t none = ~0U;
    std::uint32_t previous = none;
    bool isFirst = true;
    for (Tokenizer tokenizer(text); tokenizer.next();) {
        const std::string& word = tokenizer.word();
        if (tokenizer.breakBefore() != Break::None)
            previous = none;
        if (isStopWord(word))
            continue;
        const bool isCapitalised =
            looksLikeName(QStringView(text).sliced(tokenizer.begin(), tokenizer.end() - tokenizer.begin()));
        const bool isPerson = isCapitalised && self.m_attorneyWords.contains(word);
        const Found term = use(isPerson ? keyed('=' + word, FirmTermKind::Name) : stemmed(word, isCapitalised));
        if (isCapitalised && self.m_practiceWords.contains(word))
            use(keyed('=' + word, FirmTermKind::Name));
        if (std::exchange(isFirst, false))
            use(keyed('^' + word, FirmTermKind::Opening));
        if (previous != none && term)
            use(paired(quint64(previous) << 32 | *term));
        previous = term.value_or(none);
    }
    for (const std::string& key : amountsIn(text))
        use(keyed(key, FirmTermKind::Amount));
    return merged(std::move(uses));
}

SparseVector Lexicon::learn(const QString& text)
{
    return count(*this, text);
}

SparseVector Lexicon::count(const QString& text) const
{
    return count(*this, text);
}

TermWeights::TermWeights(const Lexicon& lexicon, std::span<const SparseVector> texts, Purpose purpose)
    : m_weights(lexicon.size()), m_isLogarithmic(purpose != Purpose::Paper)
{
    float all = 0;
    for (const SparseVector& counts : texts) {
        all += counts.empty() ? 0 : 1;
        for (const Component use : counts)
            ++m_weights[use.index];
    }
    for (std::uint32_t term = 0; term < lexicon.size(); ++term) {
        const float users = m_weights[term];
        // A pair that only one text has is an accident of its wording.
        const bool isAccident = users == 1 && purpose == Purpose::Subject && lexicon.kindOf(term) == FirmTermKind::Pair;
        m_weights[term] =
            users == 0 || isAccident ? 0 : factorOf(lexicon, term, purpose) * (1 + std::log((1 + all) / (1 + users)));
    }
}

SparseVector TermWeights::operator()(const SparseVector& counts) const
{
    SparseVector vector;
    vector.reserve(counts.size());
    for (const auto [term, uses] : counts)
        if (m_weights[term] > 0)
            vector.push_back({term, m_weights[term] * (m_isLogarithmic && uses > 1 ? 1 + std::log(uses) : uses)});
    return unitLength(std::move(vector));
}

} // namespace winnow
