#pragma once

#include "engine/workbench/state.h"

namespace winnow {

/// Something that a ranking can be trained for: a whole field, or one choice of a field, such as an issue.
struct RankingTarget {
    QString model; ///< The field's name, or "field:choice".
    QString word;  ///< What a positive document is: "responsive", "“Hot document”".
};

/// Those of the fields that are in use.
QList<RankingTarget> rankingTargets(const MatterState& state);
/// Throws InputError, naming those that there are, if there is none for this model in any letter case.
RankingTarget rankingTarget(const MatterState& state, const QString& model);
/// The target's word; the model's name if its field or choice has been retired.
QString wordFor(const MatterState& state, const QString& model);
/// The coding that may train a model.
std::vector<Label> labelsFor(const MatterState& state, const QString& model);

/// The model's ranking from the state's coding and seeds. The state's own, if it has one, is the starting point, and
/// is returned if there is nothing new to learn.
std::shared_ptr<const Ranking> learnRanking(const MatterState& state, const QString& model,
                                            const std::stop_token& stop = {});
/// What the state has learned; if it has not yet, it learns now.
std::shared_ptr<const Ranking> rankingOf(const MatterState& state, const QString& model,
                                         const std::stop_token& stop = {});

/// A word of a document, as it is written there, and how far it moves the document's score.
struct ScoreReason {
    QString word;
    float push = 0; ///< In log-odds: positive raises the score.
};

/// The few words that most raise a document's score, then those that most lower it. Only its own words can appear.
QList<ScoreReason> reasonsFor(const Snapshot& snapshot, const Ranking& ranking, DocumentNumber document);

} // namespace winnow
