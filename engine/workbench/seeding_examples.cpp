#include "engine/review/portable.h"
#include "engine/text/stem.h"
#include "engine/workbench/lookups.h"
#include "engine/workbench/rankings.h"
#include "engine/workbench/results.h"
#include "engine/workbench/seeding.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace winnow {
namespace {

/// At most, and no more than a tenth of the collection.
constexpr size_t standIns = 20;
/// How many coded documents the examples of one class of a seed count as.
constexpr double seedWeight = 3;
/// A lexicon's best hits stand in for positives.
constexpr size_t lexiconHits = 30;

SparseVector vectorOf(const Features& features, const QString& subject, const QString& text)
{
    return features.vector(Document{.metadata = {.subject = subject}, .text = text});
}

const Seed* seedInUse(const MatterState& state, const QString& model, SeedKind kind)
{
    const auto found = std::find_if(state.seeds.crbegin(), state.seeds.crend(), [&](const Seed& seed) {
        return !seed.removed && seed.model == model && seed.kind == kind;
    });
    return found == state.seeds.crend() ? nullptr : &*found;
}

QByteArray contentOf(const MatterState& state, const Seed& seed)
{
    return seedContent(workOf(*state.snapshot), seed.id);
}

} // namespace

QByteArray standInsFor(const NewSeed& dropIns, const MatterState& state, const std::stop_token& stop)
{
    const auto examples = std::make_shared<const std::vector<WeightedExample>>(examplesOf(dropIns, state, stop));
    const std::vector<float> scores =
        rankDocuments(state.snapshot->features(), {{}, state.snapshot->documents(), examples}, nullptr, stop).scores;
    std::vector<DocumentNumber> best =
        scores.empty() ? std::vector<DocumentNumber>() : membersOf(state.snapshot->documents());
    std::ranges::stable_sort(best, std::greater(), [&](size_t document) { return scores[document]; });
    QJsonArray numbers;
    for (const DocumentNumber document : std::span(best).first(std::min((best.size() + 9) / 10, standIns)))
        numbers << document;
    return QJsonDocument(numbers).toJson(QJsonDocument::Compact);
}

std::vector<WeightedExample> examplesOf(const NewSeed& seed, const MatterState& state, const std::stop_token& stop)
{
    const Features& features = state.snapshot->features();
    std::vector<WeightedExample> examples;
    if (seed.seed.kind == SeedKind::Description) {
        examples.push_back({vectorOf(features, {}, QString::fromUtf8(seed.content)), true});
    } else if (seed.seed.kind == SeedKind::Lexicon) {
        for (const DocumentNumber hit :
             findDocuments(state, QString::fromUtf8(seed.content), Order::Relevance, stop).documents)
            if (examples.size() < lexiconHits)
                examples.push_back({features.vector(hit), true});
    } else if (seed.seed.kind == SeedKind::DropIns) {
        for (const QJsonArray documents = QJsonDocument::fromJson(seed.content).array();
             const QJsonValue one : documents)
            if (one.isObject())
                examples.push_back(
                    {vectorOf(features, one["subject"].toString(), one["text"].toString()), one["positive"].toBool()});
            else if (const int standIn = one.toInt(); standIn < state.snapshot->size())
                examples.push_back({features.vector(standIn), true});
    } else if (seed.seed.kind == SeedKind::RankingModel && !seed.content.isEmpty()) {
        examples = examplesOf(portableModelOf(seed.content));
    }

    std::erase_if(examples, [](const WeightedExample& example) { return example.vector.empty(); });
    const auto positives = std::ranges::count(examples, true, &WeightedExample::positive);
    for (WeightedExample& example : examples)
        example.cost = seedWeight / double(example.positive ? positives : std::ssize(examples) - positives);
    return examples;
}

std::shared_ptr<const std::vector<WeightedExample>> seedExamples(const MatterState& state, const QString& model,
                                                                 const std::stop_token& stop)
{
    std::vector<WeightedExample> all;
    for (const Seed& seed : state.seeds)
        if (!seed.removed && seed.model == model)
            std::ranges::move(examplesOf({seed, contentOf(state, seed)}, state, stop), std::back_inserter(all));
    return all.empty() ? nullptr : std::make_shared<const std::vector<WeightedExample>>(std::move(all));
}

std::optional<OccurrenceModel> seededOccurrenceModel(const MatterState& state, const QString& field)
{
    const Seed* seed = seedInUse(state, field, SeedKind::OccurrenceModel);
    const QByteArray content = seed ? contentOf(state, *seed) : QByteArray();
    if (content.isEmpty())
        return std::nullopt;
    PortableModel portable = portableModelOf(content);
    std::unordered_map<std::string, Row> stems;
    for (Row row = blankRow; const PortableWord& word : portable.words)
        stems.try_emplace(stemOf(word.word.toStdString()), ++row);
    const Vocabulary& vocabulary = state.snapshot->index()->vocabulary();
    WordRows rows(vocabulary.size(), blankRow);
    for (WordId word = 0; word < rows.size(); ++word)
        if (const auto known = stems.find(stemOf(vocabulary[word])); known != stems.end())
            rows[word] = known->second;
    return OccurrenceModel::fold(std::move(rows), std::move(*portable.network));
}

std::optional<quint32> randomSeedOf(const MatterState& state, const QString& model)
{
    const Seed* seed = seedInUse(state, model, SeedKind::Random);
    if (!seed || std::ranges::count(labelsFor(state, model), true, &Label::positive) >= positivesFromRandomSeeding)
        return std::nullopt;
    return quint32(seed->time.toMSecsSinceEpoch());
}

} // namespace winnow
