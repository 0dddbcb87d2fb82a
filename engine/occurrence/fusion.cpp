#include "engine/occurrence/fusion.h"

#include "engine/occurrence/calibration.h"
#include "engine/occurrence/examples.h"
#include "engine/occurrence/profile.h"
#include "engine/text/parallel.h"

#include <algorithm>

namespace winnow {
namespace {

/// What the windows' log-odds count for beside the whole document's margin.
constexpr float windowsWeight = 0.4F;
/// Stands in for the windows' log-odds in a document that has no term.
constexpr float logOddsWithoutTerm = -2;
/// The mean cost of an example to the whole-document model: higher fits the coding more closely.
constexpr double cost = 5;

/// A family stays together, and with the same member whatever else is coded.
Member heldOutFrom(const Uncoded& collection, DocumentNumber document)
{
    return Member((std::uint32_t(collection.families.top(document)) * 0x9E3779B9U >> 24) * memberCount >> 8);
}

std::vector<Span> standIns(Tokens tokens)
{
    std::vector<Span> spans;
    const int size = int(tokens.size());
    for (int word = std::min(windowRadius, size / 2); word < size; word += 2 * windowRadius)
        spans.push_back({word, word});
    return spans;
}

LinearModel fitBalanced(std::vector<WeightedExample>& examples, const std::stop_token& stop)
{
    balanceClasses(examples, cost);
    return fitLogistic(examples, profiledDimensions, stop);
}

float windowsMargin(const Uncoded& collection, const OccurrenceModel& model, DocumentNumber document,
                    std::optional<Member> member = {})
{
    const std::vector<Span>& occurrences = collection.occurrences[size_t(document)];
    return windowsWeight * (occurrences.empty()
                                ? logOddsWithoutTerm
                                : windowsLogOdds(model, collection.index.tokens(document), occurrences, member));
}

/// Each coded document's margin from the member that never saw it, and a whole-document model that did not either.
/// Each fit starts from the `shares` of the fit to all.
std::vector<Outcome> heldOutOutcomes(const Uncoded& collection, std::span<const Label> labels,
                                     std::vector<WeightedExample> examples, std::span<const double> shares,
                                     const OccurrenceModel& model, const std::stop_token& stop)
{
    std::vector<Outcome> outcomes;
    for (Member member = 0; member < memberCount; ++member) {
        for (size_t i = 0; i < labels.size(); ++i) {
            examples[i].cost = heldOutFrom(collection, labels[i].document) == member ? 0 : 1;
            examples[i].share = shares[i] * examples[i].cost;
        }
        const LinearModel whole = fitBalanced(examples, stop);
        for (size_t i = 0; i < labels.size(); ++i)
            if (const auto [document, positive] = labels[i]; examples[i].cost == 0)
                outcomes.push_back(
                    {whole.margin(examples[i].vector) + windowsMargin(collection, model, document, member),
                     !collection.occurrences[size_t(document)].empty(), positive});
    }
    return outcomes;
}

} // namespace

std::vector<CodedOccurrences> lessonsOf(const Uncoded& collection, std::span<const Label> labels)
{
    std::array<int, 2> withTerm{};
    for (const auto [document, positive] : labels)
        withTerm[positive] += !collection.occurrences[size_t(document)].empty();

    std::vector<CodedOccurrences> lessons;
    for (const auto [document, positive] : labels) {
        const Tokens tokens = collection.index.tokens(document);
        std::vector<Span> spans = collection.occurrences[size_t(document)];
        if (spans.empty() && std::ranges::min(withTerm) < examplesNeeded)
            spans = standIns(tokens);
        if (!spans.empty())
            lessons.push_back({tokens, std::move(spans), positive, heldOutFrom(collection, document)});
    }
    return lessons;
}

float windowsLogOdds(const OccurrenceModel& model, Tokens tokens, std::span<const Span> occurrences,
                     std::optional<Member> member)
{
    std::vector<float> best;
    for (const Span occurrence : occurrences)
        best.push_back(member ? model.logOddsBy(*member, tokens, occurrence) : model.logOdds(tokens, occurrence));
    std::ranges::sort(best, std::greater());
    best.erase(std::ranges::unique(best).begin(), best.end());
    best.resize(std::min(best.size(), mostWindowsPerDocument));
    float odds = 0;
    for (const float logOdds : best)
        odds += std::exp(logOdds - best.front());
    return best.front() + std::log(odds);
}

std::vector<float> fusedScores(const Uncoded& collection, std::span<const Label> labels, const OccurrenceModel& model,
                               const std::stop_token& stop)
{
    const auto signsOf = [&](size_t document) {
        return collection.signs.empty() ? std::uint16_t() : collection.signs[document];
    };
    // A fit uses one core, so each has other work beside it.
    std::future windows = std::async(std::launch::async, [&] {
        std::vector<float> margins(collection.occurrences.size());
        for (DocumentNumber document = 0; float& margin : margins) {
            throwIfStopped(stop);
            margin = windowsMargin(collection, model, document++);
        }
        return margins;
    });
    std::vector<WeightedExample> examples(labels.size());
    forEachOnAllCores(labels.size(), [&](size_t i) {
        const auto [document, positive] = labels[i];
        const SparseVector own = collection.features.vector(document);
        examples[i] = {profileOf(collection.index.tokens(document), collection.vectors, signsOf(size_t(document))),
                       positive};
        examples[i].vector.insert(examples[i].vector.end(), own.begin(), own.end());
    });
    const LinearModel whole = fitBalanced(examples, stop);
    std::future outcomes = std::async(std::launch::async, [&] {
        return heldOutOutcomes(collection, labels, std::move(examples), whole.shares, model, stop);
    });

    std::vector<float> scores = collection.features.margins(whole);
    const ProfileScorer profileMargin(whole, collection.vectors);
    forEachOnAllCores(scores.size(), [&](size_t document) {
        throwIfStopped(stop);
        scores[document] += profileMargin(collection.index.tokens(DocumentNumber(document)), signsOf(document),
                                          collection.topicScales[document]);
    });
    const Calibration calibration = calibrate(outcomes.get());
    for (size_t document = 0; const float margin : windows.get()) {
        scores[document] =
            calibration.probability(scores[document] + margin, !collection.occurrences[document].empty());
        ++document;
    }
    return scores;
}

} // namespace winnow
