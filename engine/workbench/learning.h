#pragma once

#include "engine/workbench/scoring.h"

namespace winnow {

/// Trains the ranking on the state's responsiveness coding, and scores every document.
std::shared_ptr<const Ranking> learnRanking(const MatterState& state, const std::stop_token& stop = {});

/// Trains a field's scores on its coding and on the occurrences that reviewers have marked.
std::shared_ptr<const FieldScores> learnFromMarks(const MatterState& state, const QString& field,
                                                  const std::stop_token& stop = {});

OccurrenceMark markOn(DocumentNumber document, const QString& field, const TextRange& range,
                      std::optional<bool> positive);

/// What the state has learned; if it has not yet, it learns now.
std::shared_ptr<const Ranking> rankingOf(const MatterState& state, const std::stop_token& stop = {});
std::shared_ptr<const FieldScores> scoresOf(const MatterState& state, const QString& field,
                                            const std::stop_token& stop = {});

/// The documents whose responsiveness is blank, in the order that the prioritized queue serves them.
std::vector<DocumentNumber> prioritizedQueue(const MatterState& state);

} // namespace winnow
