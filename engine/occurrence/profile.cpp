#include "engine/occurrence/profile.h"

#include "engine/text/vectorised.h"

#include <algorithm>

namespace winnow {
namespace {

constexpr std::uint32_t topicStart = Features::dimensions;
constexpr std::uint32_t openingStart = topicStart + vectorWidth;
constexpr std::uint32_t peopleStart = openingStart + (1 << 16);
constexpr std::uint32_t peopleRange = 1 << 16;
constexpr std::uint32_t signsStart = peopleStart + peopleRange;

constexpr size_t topicWords = 500;
constexpr size_t openingWords = 40;

/// The length of each part, where a document's Features have length 1.
constexpr float topicLength = 0.5F;
constexpr float openingLength = 0.5F;
constexpr float peopleLength = 0.4F;
constexpr float signValue = 0.3F;

WINNOW_VECTORISED std::array<float, vectorWidth> topicOf(std::span<const Row> words, const WordVectors& vectors)
{
    std::array<float, vectorWidth> sum{};
    for (const Row row : words) {
        const float* vector = &vectors.embedding[row * vectorWidth];
        const float weight = vectors.rarity[row];
        for (size_t dimension = 0; dimension < vectorWidth; ++dimension)
            sum[dimension] += weight * vector[dimension];
    }
    return sum;
}

SparseVector distinct(SparseVector part)
{
    std::ranges::sort(part, {}, &Component::index);
    part.erase(std::ranges::unique(part, {}, &Component::index).begin(), part.end());
    return part;
}

void addPart(SparseVector& profile, std::span<const Component> part, float length)
{
    float squares = 0;
    for (const Component component : part)
        squares += component.value * component.value;
    if (squares > 0)
        for (const float scale = length / std::sqrt(squares); const auto [index, value] : part)
            profile.push_back({index, value * scale});
}

} // namespace

SparseVector profileOf(Tokens tokens, const WordVectors& vectors, std::uint16_t signs)
{
    std::vector<Row> words;
    words.reserve(std::min(tokens.size(), topicWords));
    SparseVector people;
    people.reserve(openingWords);
    for (const Token token : tokens) {
        const Row row = rowOf(vectors.rows, token);
        const Field field = token.field();
        if (field >= Field::From && field <= Field::Bcc)
            people.push_back(
                {peopleStart + (token.word() * 2 + (field == Field::From)) % peopleRange, vectors.rarity[row]});
        else if (words.size() < topicWords)
            words.push_back(row);
        else if (field == Field::Body)
            break;
    }

    std::array<Component, vectorWidth> topic;
    for (std::uint32_t index = topicStart; const float value : topicOf(words, vectors)) {
        topic[index - topicStart] = {index, value};
        ++index;
    }
    SparseVector opening;
    opening.reserve(openingWords);
    for (const Row row : std::span(words).first(std::min(words.size(), openingWords)))
        if (row != blankRow)
            opening.push_back({openingStart + row, vectors.rarity[row]});

    SparseVector profile;
    profile.reserve(topic.size() + opening.size() + people.size());
    addPart(profile, topic, topicLength);
    addPart(profile, distinct(std::move(opening)), openingLength);
    addPart(profile, distinct(std::move(people)), peopleLength);
    for (std::uint32_t index = signsStart; index < profiledDimensions; ++index)
        if (signs >> (index - signsStart) & 1)
            profile.push_back({index, signValue});
    return profile;
}

} // namespace winnow
