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
/// Each fit leaves its shares in `examples`, for the next to start from.
std::vector<Outcome> heldOutOutcomes(const Uncoded& collection, std::span<const Label> labels,
                                     std::span<WeightedExample> examples, const OccurrenceModel& model,
                                     const std::stop_token& stop)
{
    std::vector<Outcome> outcomes;
    for (Member member = 0; member < memberCount; ++member) {
        std::vector<WeightedExample> others;
        for (size_t i = 0; i < labels.size(); ++i)
            if (heldOutFrom(collection, labels[i].document) != member)
                others.push_back(examples[i]);
        const LinearModel whole = fitBalanced(others, stop);
        for (size_t i = 0, fitted = 0; i < labels.size(); ++i)
            if (const auto [document, positive] = labels[i]; heldOutFrom(collection, document) != member)
                examples[i].share = whole.shares[fitted++];
            else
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
    const auto profile = [&](DocumentNumber document) {
        throwIfStopped(stop);
        return profileOf(collection.index.tokens(document), collection.vectors,
                         collection.signs.empty() ? 0 : collection.signs[size_t(document)]);
    };
    std::vector<WeightedExample> examples;
    for (const auto [document, positive] : labels) {
        examples.push_back({collection.features.vector(document), positive});
        std::ranges::copy(profile(document), std::back_inserter(examples.back().vector));
    }
    const Calibration calibration = calibrate(heldOutOutcomes(collection, labels, examples, model, stop));
    const LinearModel whole = fitBalanced(examples, stop);

    std::vector<float> scores = collection.features.margins(whole);
    constexpr size_t batch = 256;
    shareOut((scores.size() + batch - 1) / batch, [&](Tickets& tickets) {
        while (const auto ticket = tickets.next())
            for (size_t place = *ticket * batch; place < std::min(scores.size(), (*ticket + 1) * batch); ++place) {
                const auto document = DocumentNumber(place);
                scores[place] +=
                    whole.margin(profile(document)) - whole.bias + windowsMargin(collection, model, document);
                scores[place] = calibration.probability(scores[place], !collection.occurrences[place].empty());
            }
    });
    return scores;
}

} // namespace winnow
