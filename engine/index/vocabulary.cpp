#include "engine/index/vocabulary.h"

#include "engine/text/error.h"

#include <QByteArrayMatcher>
#include <algorithm>
#include <bit>

namespace winnow {

size_t Vocabulary::slotOf(std::string_view word) const
{
    const size_t mask = m_slots.size() - 1;
    size_t slot = std::hash<std::string_view>()(word) & mask;
    while (m_slots[slot] != none && (*this)[m_slots[slot]] != word)
        slot = (slot + 1) & mask;
    return slot;
}

size_t Vocabulary::listOf(std::string_view word)
{
    return word.size() < 2 ? 0 : (uchar(word[0]) & 31U) << 5 | (uchar(word[1]) & 31U);
}

std::optional<WordId> Vocabulary::find(std::string_view word) const
{
    const WordId found = m_slots[slotOf(word)];
    return found == none ? std::nullopt : std::optional(found);
}

WordId Vocabulary::add(std::string_view word)
{
    const size_t slot = slotOf(word);
    if (m_slots[slot] != none)
        return m_slots[slot];

    const auto id = WordId(size());
    if (id == Token::wordLimit)
        throw Error(QString("A matter can hold at most %L1 distinct words.").arg(Token::wordLimit));
    m_text.append(word).push_back('\n');
    m_starts.push_back(m_text.size());
    m_slots[slot] = id;
    m_byStart[listOf(word)].push_back(id);
    if (size() * 2 > m_slots.size())
        rehash(m_slots.size() * 4);
    return id;
}

void Vocabulary::reserve(size_t words, size_t bytes)
{
    m_text.reserve(1 + bytes + words);
    m_starts.reserve(1 + words);
    if (words * 2 > m_slots.size())
        rehash(std::bit_ceil(words * 2));
}

void Vocabulary::rehash(size_t slotCount)
{
    m_slots.assign(slotCount, none);
    for (WordId known = 0; known < size(); ++known)
        m_slots[slotOf((*this)[known])] = known;
}

std::vector<WordId> Vocabulary::containing(std::string_view piece) const
{
    std::vector<WordId> words;
    if (piece.size() > 2 && piece.starts_with('\n') && !piece.ends_with('\n')) {
        piece.remove_prefix(1);
        std::ranges::copy_if(m_byStart[listOf(piece)], std::back_inserter(words),
                             [&](WordId word) { return (*this)[word].starts_with(piece); });
        return words;
    }
    const QByteArrayMatcher matcher(piece.data(), std::ssize(piece));
    const size_t lead = piece.starts_with('\n') ? 1 : 0;
    for (auto next = m_starts.begin(); next + 1 < m_starts.end();) {
        const qsizetype found = matcher.indexIn(m_text.data(), std::ssize(m_text), qsizetype(*next - lead));
        if (found < 0)
            break;
        next = std::upper_bound(next, m_starts.end(), size_t(found) + lead);
        words.push_back(WordId(next - m_starts.begin() - 1));
    }
    return words;
}

} // namespace winnow
