#include "engine/occurrence/profile.h"

#include "engine/text/vectorised.h"

#include <algorithm>
#include <bitset>
#include <numeric>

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

/// The indices lie within one range of 65,536.
SparseVector distinct(SparseVector part)
{
    thread_local std::bitset<1 << 16> seen;
    std::erase_if(part, [](Component one) {
        const bool isRepeat = seen[std::uint16_t(one.index)];
        seen[std::uint16_t(one.index)] = true;
        return isRepeat;
    });
    for (const Component one : part)
        seen[std::uint16_t(one.index)] = false;
    return part;
}

float scaleTo(float length, std::span<const Component> part)
{
    float squares = 0;
    for (const Component component : part)
        squares += component.value * component.value;
    return squares > 0 ? length / std::sqrt(squares) : 0;
}

void addPart(SparseVector& profile, std::span<const Component> part, float length)
{
    if (const float scale = scaleTo(length, part); scale > 0)
        for (const auto [index, value] : part)
            profile.push_back({index, value * scale});
}

/// What a profile is made from.
struct Gist {
    Gist(Tokens tokens, const WordVectors& vectors)
    {
        words.reserve(std::min(tokens.size(), topicWords));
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
    }

    std::vector<Row> words;
    SparseVector people;
};

SparseVector topicPart(const Gist& gist, const WordVectors& vectors)
{
    SparseVector topic;
    topic.reserve(vectorWidth);
    for (std::uint32_t index = topicStart; const float value : topicOf(gist.words, vectors))
        topic.push_back({index++, value});
    return topic;
}

SparseVector allButTopic(Gist gist, const WordVectors& vectors, std::uint16_t signs)
{
    SparseVector opening;
    opening.reserve(openingWords);
    for (const Row row : std::span(gist.words).first(std::min(gist.words.size(), openingWords)))
        if (row != blankRow)
            opening.push_back({openingStart + row, vectors.rarity[row]});

    SparseVector profile;
    profile.reserve(opening.size() + gist.people.size());
    addPart(profile, distinct(std::move(opening)), openingLength);
    addPart(profile, distinct(std::move(gist.people)), peopleLength);
    for (std::uint32_t index = signsStart; index < profiledDimensions; ++index)
        if (signs >> (index - signsStart) & 1)
            profile.push_back({index, signValue});
    return profile;
}

} // namespace

SparseVector profileOf(Tokens tokens, const WordVectors& vectors, std::uint16_t signs)
{
    const Gist gist(tokens, vectors);
    SparseVector profile = allButTopic(gist, vectors, signs);
    addPart(profile, topicPart(gist, vectors), topicLength);
    return profile;
}

float topicScaleOf(Tokens tokens, const WordVectors& vectors)
{
    return scaleTo(topicLength, topicPart(Gist(tokens, vectors), vectors));
}

ProfileScorer::ProfileScorer(const LinearModel& model, const WordVectors& vectors)
    : m_model(model), m_vectors(vectors), m_pushes(vectors.rarity)
{
    const auto weights = std::span(model.weights).subspan(topicStart, vectorWidth);
    for (size_t row = 0; row < m_pushes.size(); ++row)
        m_pushes[row] *=
            std::inner_product(weights.begin(), weights.end(), &vectors.embedding[row * vectorWidth], 0.0F);
}

float ProfileScorer::operator()(Tokens tokens, std::uint16_t signs, float topicScale) const
{
    Gist gist(tokens, m_vectors);
    const float topic = std::transform_reduce(gist.words.begin(), gist.words.end(), 0.0F, std::plus(),
                                              [this](Row row) { return m_pushes[row]; });
    return topic * topicScale + m_model.margin(allButTopic(std::move(gist), m_vectors, signs)) - m_model.bias;
}

} // namespace winnow
