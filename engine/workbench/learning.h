#pragma once

#include "engine/workbench/state.h"

namespace winnow {

/// Trains the ranking on the state's responsiveness coding, and scores every document.
std::shared_ptr<const Ranking> learnRanking(const MatterState& state, const std::stop_token& stop = {});

/// Trains the occurrence model on the state's privilege coding, and scores every document that has a privilege term.
/// The model is kept in derived/, and trained again only when what it learns from has changed.
std::shared_ptr<const PrivilegeScores> learnPrivilege(const MatterState& state, const std::stop_token& stop = {});

/// Tells the reviewer what coding is still needed before occurrences can be scored.
QString whatIsNeeded(const PrivilegeScores& scores);

/// What the state has learned; if it has not yet, it learns now.
std::shared_ptr<const Ranking> rankingOf(const MatterState& state, const std::stop_token& stop = {});
std::shared_ptr<const PrivilegeScores> privilegeOf(const MatterState& state, const std::stop_token& stop = {});

/// The documents whose responsiveness is blank, in the order that the prioritized queue serves them.
std::vector<DocumentNumber> prioritizedQueue(const MatterState& state);

} // namespace winnow
