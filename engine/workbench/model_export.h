#pragma once

#include "engine/review/portable.h"
#include "engine/workbench/state.h"

namespace winnow {

/// The words that may leave a matter, commonest first, one for each stem. Each is written in lower case in many
/// different places and is seldom capitalised, has no digit, and is in no sender or recipient.
std::vector<WordId> shareableWords(const Snapshot& snapshot, const Monitor& monitor = {});

/// The shareable words that weigh most in a ranking trained on the labels alone. Throws InputError if it has none.
PortableModel portableRanking(const Snapshot& snapshot, std::vector<Label> labels, const DocumentSet& collection,
                              std::span<const WordId> shareable, const std::stop_token& stop = {});

/// The model of this kind that the matter's own coding gives. Seeds have no part in it, so nothing from an earlier
/// matter is passed on. Throws InputError if there is too little coding.
PortableModel portableModel(const MatterState& state, const QString& model, SeedKind kind, const Monitor& monitor = {});

/// The model without these words. Throws InputError if it lacks one of them, or would have none left.
PortableModel without(PortableModel model, const QStringList& words);

/// Writes the file, and records in the audit trail that a model left the matter.
void exportModel(const PortableModel& model, const QString& name, const QString& path, Database& work,
                 const QString& reviewer);

} // namespace winnow
