#include "engine/workbench/seeding_study.h"

#include "engine/learn/sampling.h"
#include "engine/review/queue.h"
#include "engine/review/simulation.h"
#include "engine/workbench/experiment.h"
#include "engine/workbench/model_export.h"
#include "engine/workbench/results.h"
#include "engine/workbench/seeding.h"

namespace winnow {
namespace {

constexpr int batch = 30;
constexpr size_t dropInsOfEachClass = 10;

struct Split {
    int sourcePercent = 0;
    size_t folds = 0;
};

/// One fold of one topic: an earlier matter, and the review to be seeded from it.
struct Partition {
    std::vector<Label> source;
    std::vector<Label> target; ///< In random order.
};

DocumentSet documentsOf(std::span<const Label> labels, int size, bool onlyPositive = false)
{
    DocumentSet documents(size);
    for (const auto [document, positive] : labels)
        documents.setBit(document, positive || !onlyPositive);
    return documents;
}

class TopicStudy {
public:
    TopicStudy(const MatterState& state, const StudyTopic& topic, std::span<const WordId> shareable, int keywordSeeds,
               std::stop_token stop)
        : m_state(state), m_snapshot(*state.snapshot), m_topic(topic), m_shareable(shareable), m_stop(std::move(stop)),
          m_relevant(documentsOf(topic.truth, m_snapshot.size(), true))
    {
        const DocumentSet labelled = documentsOf(topic.truth, m_snapshot.size());
        m_shuffled = drawAtRandom(labelled, topic.truth.size(), 1);
        for (const DocumentNumber hit : findDocuments(state, topic.query, Order::Relevance, m_stop).documents)
            if (labelled.testBit(hit) && std::ssize(m_hits) < keywordSeeds)
                m_hits.push_back(hit);
        if (m_hits.empty())
            throw InputError(QString("The query of the topic “%1” hits nothing.").arg(topic.name));
    }

    SeedingResult run(Split split, Seeding seeding) const
    {
        SeedingResult result{m_topic.name, split.sourcePercent, seeding};
        const auto folds = double(split.folds);
        for (size_t fold = 0; fold < split.folds; ++fold) {
            const Partition partition = partitionOf(split, fold);
            const std::vector<DocumentNumber> seeds = keywordSeeds(partition);
            const auto relevant = std::ranges::count(partition.target, true, &Label::positive);
            if (relevant == 0 || std::ranges::none_of(partition.source, &Label::positive))
                throw InputError(
                    QString("The topic “%1” has too few relevant documents to be split.").arg(m_topic.name));
            result.seeds += double(seeds.size()) / folds;
            int found = 0;
            int step = 0;
            for (int read = 1; const DocumentNumber document : review(partition, seeding, seeds)) {
                found += m_relevant.testBit(document) ? 1 : 0;
                result.relevantSeeds += read <= std::ssize(seeds) && m_relevant.testBit(document) ? 1 / folds : 0;
                for (; step < SeedingResult::recallSteps && found * 10 >= (step + 1) * relevant; ++step) {
                    result.precisions[size_t(step)] += found / folds / read;
                    result.read += step + 1 == SeedingResult::recallSteps ? read / folds : 0;
                }
                ++read;
            }
        }
        return result;
    }

private:
    Partition partitionOf(Split split, size_t fold) const
    {
        Partition partition;
        for (size_t place = 0; const DocumentNumber document : m_shuffled)
            ((place++ % split.folds == fold) == (split.sourcePercent <= 50) ? partition.source : partition.target)
                .push_back({document, m_relevant.testBit(document)});
        return partition;
    }

    std::vector<DocumentNumber> keywordSeeds(const Partition& partition) const
    {
        std::vector<DocumentNumber> seeds = m_hits;
        std::erase_if(seeds, [target = documentsOf(partition.target, m_snapshot.size())](DocumentNumber hit) {
            return !target.testBit(hit);
        });
        return seeds;
    }

    std::shared_ptr<const std::vector<WeightedExample>> examplesFrom(const NewSeed& seed) const
    {
        return std::make_shared<const std::vector<WeightedExample>>(examplesOf(seed, m_state, m_stop));
    }

    /// The head of the target, as ranked by a model that was exported from the source and loaded as a seed.
    std::vector<DocumentNumber> portableSeeds(const Partition& partition, size_t count) const
    {
        const PortableModel model = portableRanking(
            m_snapshot, partition.source, documentsOf(partition.source, m_snapshot.size()), m_shareable, m_stop);
        const DocumentSet target = documentsOf(partition.target, m_snapshot.size());
        const Ranking ranking = rankDocuments(
            m_snapshot.features(), {{}, target, examplesFrom({{.kind = SeedKind::RankingModel}, bytesOf(model)})},
            nullptr, m_stop);
        std::vector<DocumentNumber> best = prioritize(target, bestScoreFirst(ranking.scores), m_snapshot.families());
        best.resize(count);
        return best;
    }

    std::vector<DocumentNumber> review(const Partition& partition, Seeding seeding,
                                       const std::vector<DocumentNumber>& seeds) const
    {
        Simulation simulation{.truth = partition.target, .batch = batch, .until = SeedingResult::recallSteps / 10.0};
        if (seeding == Seeding::Keyword) {
            simulation.first = seeds;
        } else if (seeding == Seeding::Portable) {
            simulation.first = portableSeeds(partition, seeds.size());
        } else if (seeding == Seeding::Random || seeding == Seeding::Linear) {
            for (int found = 0; const auto [document, positive] : partition.target) {
                if (found < positivesFromRandomSeeding || seeding == Seeding::Linear)
                    simulation.first.push_back(document);
                found += positive ? 1 : 0;
            }
        } else if (seeding == Seeding::DropIns) {
            std::vector<Label> few;
            for (std::array<size_t, 2> taken{}; const Label label : partition.source)
                if (taken[label.positive]++ < dropInsOfEachClass)
                    few.push_back(label);
            simulation.seeds = examplesFrom(dropInsFrom(m_snapshot, few));
        } else {
            simulation.seeds = examplesFrom(seeding == Seeding::Lexicon ? lexiconSeed(m_topic.lexicon)
                                                                        : descriptionSeed(m_topic.description));
        }
        return simulate(simulation, m_snapshot.features(), m_snapshot.families(), m_stop);
    }

    const MatterState& m_state;
    const Snapshot& m_snapshot;
    const StudyTopic& m_topic;
    std::span<const WordId> m_shareable;
    std::stop_token m_stop;
    DocumentSet m_relevant;
    std::vector<DocumentNumber> m_shuffled;
    std::vector<DocumentNumber> m_hits;
};

} // namespace

std::vector<StudyTopic> readTopics(const Matter& matter, const QString& path, const QString& truthPath)
{
    const Table table = readTable(path, {"topic", "query", "description", "lexicon"});
    if (table.column({"topic"}) < 0 || table.column({"query"}) < 0 || table.rows.empty())
        throw InputError(QString("%1 needs the columns topic and query, and a row for each topic.").arg(path));
    std::vector<StudyTopic> topics;
    for (const TableRow& row : table.rows) {
        const auto cell = [&](const QString& name) { return row.cells.value(table.column({name})); };
        topics.push_back({cell("topic"), readLabels(matter, truthPath, cell("topic")), cell("query"),
                          cell("description"), cell("lexicon").split(';', Qt::SkipEmptyParts)});
    }
    return topics;
}

std::vector<SeedingResult> studySeeding(const MatterState& state, std::span<const StudyTopic> topics, int keywordSeeds,
                                        const Monitor& monitor)
{
    const std::vector<WordId> shareable = shareableWords(*state.snapshot, monitor);
    std::vector<SeedingResult> results;
    for (qint64 done = 0; const StudyTopic& topic : topics) {
        monitor.report({"Simulating topics", done++, std::ssize(topics)});
        const TopicStudy study(state, topic, shareable, keywordSeeds, monitor.stop);
        for (const Split split : {Split{20, 5}, Split{50, 2}, Split{80, 5}})
            for (auto seeding = Seeding::Keyword; seeding <= Seeding::Linear; seeding = Seeding(int(seeding) + 1))
                if ((seeding != Seeding::Description || !topic.description.isEmpty()) &&
                    (seeding != Seeding::Lexicon || !topic.lexicon.isEmpty()))
                    results.push_back(study.run(split, seeding));
    }
    return results;
}

} // namespace winnow
