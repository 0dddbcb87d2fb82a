#include "engine/review/ranking.h"

#include "engine/learn/sampling.h"

namespace winnow {
namespace {

/// Most of a collection is not responsive, so random uncoded documents stand in for it, at a discount.
constexpr size_t presumedCount = 300;
constexpr double presumedWeight = 0.3;
/// The mean cost of an example: higher fits the coding more closely.
constexpr double cost = 3;

/// An example for each label, in order, that starts where it ended in the ranking before.
std::vector<WeightedExample> codedExamples(const Features& features, std::span<const Label> labels,
                                           const Ranking* before)
{
    QHash<DocumentNumber, size_t> places;
    for (size_t place = 0; before && !before->scores.empty() && place < before->teaching.labels.size(); ++place)
        places.insert(before->teaching.labels[place].document, place);
    std::vector<WeightedExample> examples;
    for (const Label& label : labels) {
        const auto place = places.constFind(label.document);
        const bool isSame = place != places.cend() && before->teaching.labels[*place] == label;
        examples.push_back(
            {features.vector(label.document), label.positive, 1, isSame ? before->model.shares[*place] : 0});
    }
    return examples;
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
    LinearModel model = fitLogistic(examples, Features::dimensions, stop);
    std::vector<float> scores = features.margins(model);
    for (DocumentNumber document = 0; float& score : scores)
        score = features.withWords().testBit(document++) ? logistic(score) : 0;
    return {std::move(scores), std::move(model), std::move(teaching)};
}

} // namespace winnow
