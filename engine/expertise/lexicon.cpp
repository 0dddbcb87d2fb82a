#include "engine/expertise/lexicon.h"

#include "engine/expertise/words.h"
#include "engine/text/stem.h"
#include "engine/text/stop_words.h"
#include "engine/text/tokenizer.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace winnow {
namespace {

bool looksLikeName(QStringView word)
{
    const bool isAcronym = word.size() >= 3 && word[1].isUpper() && word[2].isUpper();
    return word.front().isUpper() && !isAcronym;
}

} // namespace

bool holds(const Bag& bag, int stem)
{
    return std::ranges::binary_search(bag, stem, {}, &Weight::stem);
}

Lexicon::Lexicon(const QStringList& texts)
{
    std::vector<int> lastText;
    for (const QString& text : texts) {
        m_texts += !text.isEmpty();
        for (Tokenizer tokenizer(text); tokenizer.next();) {
            if (isStopWord(tokenizer.word()))
                continue;
            const int stem = add(tokenizer.word());
            lastText.resize(m_entries.size());
            m_entries[stem].texts += std::exchange(lastText[stem], m_texts) != m_texts;
            m_entries[stem].isWord |=
                !looksLikeName(QStringView(text).sliced(tokenizer.begin(), tokenizer.end() - tokenizer.begin()));
        }
    }
}

int Lexicon::add(const std::string& word)
{
    if (const auto known = m_words.find(word); known != m_words.end())
        return known->second;
    const auto [stem, isNew] = m_stems.try_emplace(stemOf(word), size());
    if (isNew)
        m_entries.push_back({.isEveryday = isEverydayStem(stem->first)});
    return m_words[word] = stem->second;
}

std::optional<int> Lexicon::find(const std::string& word) const
{
    if (const auto known = m_words.find(word); known != m_words.end())
        return known->second;
    const auto stem = isStopWord(word) ? m_stems.end() : m_stems.find(stemOf(word));
    return stem == m_stems.end() ? std::nullopt : std::optional(stem->second);
}

Bag Lexicon::weigh(QStringView text) const
{
    std::vector<int> stems;
    for (Tokenizer tokenizer(text); tokenizer.next();)
        if (const auto stem = find(tokenizer.word()))
            stems.push_back(*stem);
    return weigh(std::move(stems));
}

Bag Lexicon::weigh(std::vector<int> stems) const
{
    std::ranges::sort(stems);
    Bag bag;
    double squares = 0;
    for (auto first = stems.begin(); first != stems.end();) {
        const auto last = std::upper_bound(first, stems.end(), *first);
        const double rarity = 1 + std::log((1.0 + m_texts) / (1.0 + m_entries[*first].texts));
        const double value = (1 + std::log(double(last - first))) * rarity;
        bag.push_back({*first, float(value)});
        squares += value * value;
        first = last;
    }
    for (Weight& weight : bag)
        weight.value /= float(std::sqrt(squares));
    return bag;
}

} // namespace winnow
