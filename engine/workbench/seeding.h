#pragma once

#include "engine/workbench/state.h"

namespace winnow {

/// Random seeding serves at random until this many documents are coded positive.
inline constexpr int positivesFromRandomSeeding = 5;

/// A seed that is ready to store, with its content.
struct NewSeed {
    Seed seed;
    QByteArray content;
};

/// Each throws InputError if its input could seed nothing. The caller fills in the model, reviewer and consent.
NewSeed descriptionSeed(const QString& text);
/// From a term list in any format that the Terms workspace reads.
NewSeed lexiconSeed(const MatterState& state, const QString& path);
NewSeed lexiconSeed(const QStringList& terms);
NewSeed randomSeed();
/// From the folder of an earlier matter, whose coding for `model` is used, or a table with the columns text and label.
NewSeed dropInSeed(const QString& path, const QString& model, const Monitor& monitor = {});
NewSeed dropInsFrom(const Snapshot& snapshot, std::span<const Label> labels);
/// From a portable model's file.
NewSeed portableSeed(const QString& path);

/// What a seed is called by: "Drop-in documents".
QString labelOf(SeedKind kind);

/// What one seed teaches a ranking. Its positives together count as a few documents, and so do its negatives.
std::vector<WeightedExample> examplesOf(const NewSeed& seed, const MatterState& state,
                                        const std::stop_token& stop = {});
/// The same for all of a model's seeds; null if it has none.
std::shared_ptr<const std::vector<WeightedExample>> seedExamples(const MatterState& state, const QString& model,
                                                                 const std::stop_token& stop = {});

/// What fixes the shuffle, while random seeding still decides the order of a model's queues.
std::optional<quint32> randomSeedOf(const MatterState& state, const QString& model);

/// The latest seed of this kind that a model has in use; null if it has none.
const Seed* seedInUse(const MatterState& state, const QString& model, SeedKind kind);
QByteArray contentOf(const MatterState& state, const Seed& seed);

} // namespace winnow
