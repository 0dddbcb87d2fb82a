#pragma once

#include "engine/workbench/scoring.h"

namespace winnow {

/// Trains a field's scores on its coding and on the occurrences that reviewers have marked.
std::shared_ptr<const FieldScores> learnFromMarks(const MatterState& state, const QString& field,
                                                  const std::stop_token& stop = {});

OccurrenceMark markOn(DocumentNumber document, const QString& field, const TextRange& range,
                      std::optional<bool> positive);

/// What the state has learned; if it has not yet, it learns now.
std::shared_ptr<const FieldScores> scoresOf(const MatterState& state, const QString& field,
                                            const std::stop_token& stop = {});

} // namespace winnow
