#include "engine/expertise/classifier.h"

#include "engine/learn/shuffle.h"
#include "engine/text/error.h"
#include "engine/text/parallel.h"

#include <numeric>

namespace winnow {
namespace {

constexpr float paperSmoothing = 0.02F, blendSmoothing = 0.008F;
/// What the blend's other scores count for beside the SVM's margin, and what turns the sum into a log likelihood.
constexpr float bayesWeight = 0.25F, voteWeight = 0.5F, definitionWeight = 2.5F, sharpness = 2.1F;
/// Each one-vs-rest fit sees at most this many examples of either side, so its cost does not grow with the firm.
constexpr size_t mostPositives = 1000;
constexpr size_t mostNegatives = 3000;
constexpr double correctionFactor = 3;
/// A smaller weight changes no ranking, and most are smaller.
constexpr float leastWeight = 1e-3F;

/// The components of `dense` that matter.
SparseVector sparseOf(const std::vector<float>& dense)
{
    SparseVector sparse;
    for (std::uint32_t term = 0; term < dense.size(); ++term)
        if (std::abs(dense[term]) >= leastWeight)
            sparse.push_back({term, dense[term]});
    return sparse;
}

bool has(const std::vector<int>& practices, int practice)
{
    return std::ranges::find(practices, practice) != practices.end();
}

} // namespace

/// The examples in a fixed random order, corrected ones first, so that any start of it is a fair sample.
struct PracticeClassifier::Lesson {
    std::vector<PracticeExample> examples;
    std::vector<SparseVector> vectors;
    std::vector<std::vector<size_t>> members; ///< Of each practice.
};

PracticeClassifier::PracticeClassifier(const Corpus& corpus, PracticeLearner learner, int practiceCount,
                                       std::vector<PracticeExample> examples,
                                       const std::vector<PracticeExample>& definitions, const std::stop_token& stop)
    : m_corpus(&corpus), m_learner(learner), m_sizes(practiceCount), m_isSeen(corpus.lexicon.size())
{
    std::erase_if(examples, [](const PracticeExample& example) {
        return example.counts->empty() || (example.practices.empty() && example.rejected.empty());
    });
    examples = shuffled(std::move(examples));
    std::ranges::stable_partition(examples, &PracticeExample::isCorrected);

    Lesson lesson{{}, {}, std::vector<std::vector<size_t>>(practiceCount)};
    for (size_t description = 1; description < definitions.size(); description += 2)
        lesson.examples.push_back(definitions[description]);
    std::ranges::move(examples, std::back_inserter(lesson.examples));
    for (const PracticeExample& example : lesson.examples) {
        for (const int practice : example.practices) {
            lesson.members[practice].push_back(lesson.vectors.size());
            m_sizes[practice] += 1 / float(example.practices.size());
        }
        for (const Component use : lesson.vectors.emplace_back(vectorOf(*example.counts)))
            if (!example.practices.empty())
                m_isSeen[use.index] = true;
    }
    if (learner != PracticeLearner::Svm)
        learnBayes(lesson);
    if (learner != PracticeLearner::Bayes)
        learnMargins(lesson, stop);
    if (learner == PracticeLearner::Blend) {
        learnDefinitions(definitions);
        learnThemes(lesson, stop);
    }
}

SparseVector PracticeClassifier::vectorOf(const SparseVector& counts) const
{
    if (m_learner != PracticeLearner::Svm)
        return (m_learner == PracticeLearner::Bayes ? m_corpus->paper : m_corpus->subject)(counts);
    SparseVector words = counts;
    std::erase_if(words, [this](Component use) { return m_corpus->paper.of(use.index) == 0; });
    return words;
}

void PracticeClassifier::learnBayes(const Lesson& lesson)
{
    const float smoothing = m_learner == PracticeLearner::Bayes ? paperSmoothing : blendSmoothing;
    const auto vocabulary = float(std::max<std::ptrdiff_t>(1, std::ranges::count(m_isSeen, true)));
    std::vector<float> uses(m_isSeen.size());
    for (const std::vector<size_t>& members : lesson.members) {
        std::ranges::fill(uses, 0);
        double total = 0;
        for (const size_t member : members) {
            const PracticeExample& example = lesson.examples[member];
            const float share = float(example.isCorrected ? correctionFactor : 1) / float(example.practices.size());
            for (const auto [term, value] : lesson.vectors[member]) {
                uses[term] += share * value;
                total += share * value;
            }
        }
        SparseVector lifts = sparseOf(uses);
        for (Component& lift : lifts)
            lift.value = std::log1p(lift.value / smoothing);
        m_lifts.add(lifts);
        m_floors.push_back(float(std::log(smoothing / (total + smoothing * vocabulary))));
    }
}

void PracticeClassifier::learnMargins(const Lesson& lesson, const std::stop_token& stop)
{
    const auto taught = std::ranges::count_if(m_sizes, [](float size) { return size > 0; });
    const double usualSize = double(lesson.examples.size()) / double(std::max<std::ptrdiff_t>(1, taught));
    const auto fit = [&](int practice) {
        const std::vector<size_t>& members = lesson.members[practice];
        std::vector<WeightedExample> sample;
        const auto take = [&](size_t example, bool positive, double cost) {
            sample.push_back({lesson.vectors[example], positive,
                              lesson.examples[example].isCorrected ? cost * correctionFactor : cost});
        };
        // The paper's model weighs all examples alike; the blend helps small practices.
        const bool isBlend = m_learner == PracticeLearner::Blend;
        const double balance = isBlend ? std::sqrt(usualSize / double(members.size())) : 1;
        for (const size_t member : std::span(members).first(std::min(members.size(), mostPositives)))
            take(member, true, balance);
        const size_t full = sample.size() + mostNegatives;
        for (size_t other = 0; other < lesson.examples.size() && sample.size() < full; ++other)
            if (const PracticeExample& example = lesson.examples[other];
                example.practices.empty() ? has(example.rejected, practice) : !has(example.practices, practice))
                take(other, false, 1);
        return fitSvm(sample, m_isSeen.size(), stop);
    };

    std::vector<SparseVector> rows(m_sizes.size());
    m_biases.resize(m_sizes.size());
    shareOut(rows.size(), [&](Tickets& tickets) {
        while (const auto practice = tickets.next()) {
            if (lesson.members[*practice].empty())
                continue;
            const LinearModel model = fit(int(*practice));
            rows[*practice] = sparseOf(model.weights);
            m_biases[*practice] = model.bias;
        }
    });
    for (const SparseVector& row : rows)
        m_margins.add(row);
}

void PracticeClassifier::learnThemes(const Lesson& lesson, const std::stop_token& stop)
{
    // Fewer examples show no themes, and a large firm would wait for them.
    if (lesson.examples.size() < 200 || lesson.examples.size() > 4000 || m_corpus->entryCount() > 20'000)
        return;
    // A term that only one text uses would make that text a theme.
    std::vector<int> users(m_isSeen.size());
    for (const SparseVector& vector : lesson.vectors)
        for (const Component use : vector)
            ++users[use.index];
    std::vector<SparseVector> shared = lesson.vectors;
    for (SparseVector& vector : shared) {
        std::erase_if(vector, [&](Component use) { return users[use.index] < 2; });
        vector = unitLength(std::move(vector));
    }
    m_themes.emplace(shared, m_isSeen.size(), stop);
    for (const PracticeExample& example : lesson.examples)
        m_voters.push_back(example.practices);
}

std::vector<float> PracticeClassifier::votesFor(const SparseVector& vector) const
{
    std::vector<float> votes(m_sizes.size());
    for (const auto [voter, vote] : m_themes ? m_themes->votesFor(vector) : SparseVector())
        for (const int practice : m_voters[voter])
            votes[practice] += vote / float(m_voters[voter].size());
    return votes;
}

void PracticeClassifier::learnDefinitions(const std::vector<PracticeExample>& definitions)
{
    std::vector<SparseVector> sums(m_sizes.size());
    for (const PracticeExample& definition : definitions)
        appendComponents(sums[definition.practices.front()], vectorOf(*definition.counts));
    for (SparseVector& sum : sums)
        m_definitions.add(unitLength(merged(std::move(sum))));
}

std::vector<float> PracticeClassifier::likelihoods(const SparseVector& counts) const
{
    const SparseVector vector = vectorOf(counts);
    float seen = 0;
    for (const auto [term, value] : vector)
        seen += m_isSeen[term] ? value : 0;
    const std::vector<float> lifts = m_lifts.products(vector);
    const std::vector<float> margins = m_margins.products(vector);
    const std::vector<float> cosines = m_definitions.products(vector);
    const std::vector<float> votes = votesFor(vector);

    const auto scoreOf = [&](size_t practice) {
        const auto bayes = [&] { return lifts[practice] + seen * m_floors[practice]; };
        const auto margin = [&] { return margins[practice] + m_biases[practice]; };
        if (m_learner == PracticeLearner::Bayes)
            return bayes() + std::log(m_sizes[practice]);
        if (m_learner == PracticeLearner::Svm)
            return 3 * margin();
        // Naive Bayes grows with a text's length, and would drown the others in a long one.
        return sharpness * (margin() + bayesWeight * bayes() / std::sqrt(std::max(seen, 1.0F)) +
                            voteWeight * votes[practice] + definitionWeight * cosines[practice]);
    };
    std::vector<float> scores(m_sizes.size(), std::numeric_limits<float>::lowest());
    for (size_t practice = 0; practice < scores.size(); ++practice)
        if (m_sizes[practice] > 0)
            scores[practice] = scoreOf(practice);
    const float best = scores.empty() ? 0 : std::ranges::max(scores);
    for (size_t practice = 0; practice < scores.size(); ++practice)
        scores[practice] = m_sizes[practice] > 0 ? std::exp(std::max(scores[practice] - best, -80.0F)) : 0;
    const float sum = std::max(1.0F, std::reduce(scores.begin(), scores.end()));
    for (float& score : scores)
        score /= sum;
    return scores;
}

} // namespace winnow
