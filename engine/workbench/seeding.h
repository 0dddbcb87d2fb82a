#pragma once

#include "engine/occurrence/model.h"
#include "engine/workbench/state.h"

namespace winnow {

/// Random seeding serves at random until this many documents are coded positive.
inline constexpr int positivesFromRandomSeeding = 5;

/// A seed that is ready to store, with its content.
struct NewSeed {
    Seed seed;
    QByteArray content;
};

/// What the lead can confirm about what comes from another matter.
inline const QStringList seedConsents{"The client is the same", "The other client has consented"};

/// Completes a seed that has its model, kind, consent and reviewer. By kind, `source` is:
///
/// - the description;
/// - a term list, in any format that the Terms workspace reads;
/// - unused;
/// - an earlier matter, whose coding for the same model is used, or a table with the columns text and label;
/// - a portable model's file, which decides between the last two kinds.
///
/// Throws InputError if it cannot be read, or could seed nothing.
NewSeed newSeed(const MatterState& state, const Seed& given, const QString& source, const Monitor& monitor = {});

NewSeed descriptionSeed(const QString& text);
NewSeed lexiconSeed(const QStringList& terms);
NewSeed dropInsFrom(const Snapshot& snapshot, std::span<const Label> labels);

/// The content that a seed of drop-ins has in a team, where their text may go to no other computer: the numbers of this
/// matter's documents that they rank highest.
QByteArray standInsFor(const NewSeed& dropIns, const MatterState& state, const std::stop_token& stop = {});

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

/// The field's portable occurrence model, for this matter's words; none if it has none in use.
std::optional<OccurrenceModel> seededOccurrenceModel(const MatterState& state, const QString& field);

} // namespace winnow
