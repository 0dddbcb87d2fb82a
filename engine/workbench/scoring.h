#pragma once

#include "engine/occurrence/model.h"
#include "engine/workbench/state.h"

namespace winnow {

/// How likely occurrences of the privilege terms are to be privileged, from the coding so far.
struct PrivilegeScores {
    std::optional<OccurrenceModel> model; ///< None until there is enough coding.
    std::vector<float> scores;            ///< By document: its best occurrence, or -1. Empty without a model.
    int privileged = 0;                   ///< The coded documents that hold a term, which are what it learns from.
    int notPrivileged = 0;
};

/// Trains the occurrence model on the state's privilege coding, and scores every document that has a privilege term.
/// The model is kept in derived/, and trained again only when what it learns from has changed.
std::shared_ptr<const PrivilegeScores> learnPrivilege(const MatterState& state, const std::stop_token& stop = {});

/// Tells the reviewer what coding is still needed before occurrences can be scored.
QString whatIsNeeded(const PrivilegeScores& scores);

/// What the state has learned; if it has not yet, it learns now.
std::shared_ptr<const PrivilegeScores> privilegeOf(const MatterState& state, const std::stop_token& stop = {});

} // namespace winnow
