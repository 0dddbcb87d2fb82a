#include "engine/review/ranking.h"

#include "engine/learn/sampling.h"
#include "engine/text/parallel.h"

namespace winnow {
namespace {

/// Most of a collection is not responsive, so random uncoded documents stand in for it, at a discount.
constexpr size_t presumedCount = 300;
constexpr double presumedWeight = 0.08;
/// The mean cost of an example: higher fits the coding more closely.
constexpr double cost = 4.5;
/// The mean squared length of the examples, beside the bias's 1. A short length leaves the bias nearly free.
constexpr double squaredLength = 1.0 / 3;

/// An example for each label, in order, that starts where it ended in the ranking before.
std::vector<WeightedExample> codedExamples(const Features& features, std::span<const Label> labels,
                                           const Ranking* before)
{
    QHash<DocumentNumber, size_t> places;
    for (size_t place = 0; before && !before->scores.empty() && place < before->teaching.labels.size(); ++place)
        places.insert(before->teaching.labels[place].document, place);
    std::vector<WeightedExample> examples(labels.size());
    forEachOnAllCores(labels.size(), [&](size_t i) {
        const auto place = places.constFind(labels[i].document);
        const bool isSame = place != places.cend() && before->teaching.labels[*place] == labels[i];
        examples[i] = {features.vector(labels[i].document), labels[i].positive, 1,
                       isSame ? before->model.shares[*place] : 0};
    });
    return examples;
}

/// By feature: what to multiply it by. The solver's penalty spreads belief thinly over every word of the positives.
/// Lengthening those that are far commoner there than in the collection lets them carry more of it.
std::vector<float> stressesOf(const Features& features, std::span<const WeightedExample> coded)
{
    constexpr float leastLift = 1; // The log of how many times commoner it must be.
    constexpr float gain = 0.35F;  // For each unit of lift beyond that.
    constexpr float doubt = 3.5F;  // In documents: a feature seen less often than this is only half believed.
    std::vector<float> stresses(Features::dimensions, 1);
    std::vector<std::uint32_t> held;
    float positives = 0;
    for (const WeightedExample& example : coded) {
        if (!example.positive)
            continue;
        for (const Component part : example.vector)
            if (stresses[part.index]++ == 1) // For now, one more than its count.
                held.push_back(part.index);
        ++positives;
    }
    for (const std::uint32_t feature : held) {
        const float count = stresses[feature] - 1;
        const float lift = std::log((count / features.frequency(feature) + doubt) / (positives + doubt));
        stresses[feature] = 1 + gain * std::max(lift - leastLift, 0.0F) * count / (count + doubt);
    }
    return stresses;
}

/// Fits the examples with their features stressed, and returns the model for features that are not.
LinearModel fitStressed(std::span<WeightedExample> examples, std::span<const float> stresses,
                        const std::stop_token& stop)
{
    double squares = 0;
    for (WeightedExample& example : examples)
        for (auto& [index, value] : example.vector) {
            value *= stresses[index];
            squares += value * value;
        }
    const auto scale = float(squares > 0 ? std::sqrt(squaredLength * double(examples.size()) / squares) : 1);
    for (WeightedExample& example : examples)
        for (Component& part : example.vector)
            part.value *= scale;
    LinearModel model = fitLogistic(examples, Features::dimensions, stop);
    std::ranges::transform(model.weights, stresses, model.weights.begin(),
                           [scale](float weight, float stress) { return weight * stress * scale; });
    return model;
}

} // namespace

Ranking rankDocuments(const Features& features, Teaching teaching, const Ranking* before, const std::stop_token& stop)
{
    std::erase_if(teaching.labels, [&](Label label) { return !features.withWords().testBit(label.document); });
    std::vector<WeightedExample> examples = codedExamples(features, teaching.labels, before);
    const auto positives = double(std::ranges::count(teaching.labels, true, &Label::positive));
    if (const double fade = 1 - positives / positivesThatReplaceSeeds; teaching.seeds && fade > 0)
        for (const WeightedExample& seed : *teaching.seeds)
            examples.emplace_back(seed).cost *= fade;
    if (std::ranges::none_of(examples, &WeightedExample::positive))
        return {.teaching = std::move(teaching)};

    // A fresh draw each round, so that no responsive document stays presumed against.
    DocumentSet uncoded = teaching.collection & features.withWords();
    for (const Label& label : teaching.labels)
        uncoded.clearBit(label.document);
    const size_t presumed = std::min(presumedCount, size_t(uncoded.count(true) + 1) / 2);
    for (const DocumentNumber document : drawAtRandom(uncoded, presumed, quint32(teaching.labels.size())))
        examples.push_back({features.vector(document), false, presumedWeight});

    balanceClasses(examples, cost);
    LinearModel model =
        fitStressed(examples, stressesOf(features, std::span(examples).first(teaching.labels.size())), stop);
    std::vector<float> scores = features.margins(model);
    for (DocumentNumber document = 0; float& score : scores)
        score = features.withWords().testBit(document++) ? logistic(score) : 0;
    return {std::move(scores), std::move(model), std::move(teaching)};
}

} // namespace winnow
