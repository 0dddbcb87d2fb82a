#pragma once

#include "engine/report/chart.h"
#include "engine/text/spreadsheet.h"
#include "engine/workbench/state.h"

/// Pickens and Gricks's experiment: does the way that a review is seeded change how much is read?
namespace winnow {

struct StudyTopic {
    QString name;
    std::vector<Label> truth;
    QString query;       ///< Its best hits stand in for the seeds that a person would find.
    QString description; ///< May be empty, and so may the lexicon.
    QStringList lexicon;
};

/// Reads a table with the columns topic, query, description and lexicon (terms with ";" between). Each topic names a
/// column of labels in the table at `truthPath`. Throws InputError.
std::vector<StudyTopic> readTopics(const Matter& matter, const QString& path, const QString& truthPath);

enum class Seeding : std::uint8_t { Keyword, Portable, Random, Description, Lexicon, DropIns, Linear };

/// One kind of seeding on one topic, averaged over the folds of one split.
struct SeedingResult {
    static constexpr int recallSteps = 8; ///< Tenths, up to 80%.

    QString topic;
    int sourcePercent = 0;
    Seeding seeding = Seeding::Keyword;
    double seeds = 0;         ///< How many keyword seeds lie in the target.
    double relevantSeeds = 0; ///< Among as many documents read first.
    double read = 0;          ///< To reach 80% recall, seeds included.
    std::array<double, recallSteps> precisions{};
};

/// `keywordSeeds` hits of each query are taken from the whole collection. The same arguments give the same results.
std::vector<SeedingResult> studySeeding(const MatterState& state, std::span<const StudyTopic> topics, int keywordSeeds,
                                        const Monitor& monitor = {});

/// The two-sided chance of a split at least as uneven, if wins and losses were equally likely.
double signTest(int wins, int losses);

/// The comparison with keyword seeds, the worst outliers, and every result.
std::vector<Sheet> sheetsOf(std::span<const SeedingResult> results);
/// Mean precision against recall, for each kind of seeding.
LineChart chartOf(std::span<const SeedingResult> results);

} // namespace winnow
