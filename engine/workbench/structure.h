#pragma once

#include "engine/people/people.h"
#include "engine/repetition/near_duplicates.h"
#include "engine/repetition/passages.h"
#include "engine/workbench/state.h"

namespace winnow {

/// How a snapshot's documents bear on one another.
struct Structure {
    Correspondence correspondence;
    Threads threads;
    NearDuplicates duplicates;
};

/// The one kept in derived/; or, if that is missing, damaged or stale, a new one, which is then kept. Call
/// Snapshot::structure() instead, which does this once.
std::shared_ptr<const Structure> openStructure(const Snapshot& snapshot, const Monitor& monitor);

/// The state's people; worked out now if it has none yet, so not for the UI thread.
std::shared_ptr<const People> peopleOf(const MatterState& state, const std::stop_token& stop = {});
std::shared_ptr<const People> peopleOf(const MatterState& state, const std::shared_ptr<const Structure>& structure);

/// The one kept in derived/, for what must not wait for an import or a rebuild; null unless it is sound and up to date.
std::shared_ptr<const Structure> keptStructure(const Matter& matter);

/// sharedPassages() for a matter, and each of `among` that is a near-duplicate of a source, with an empty span if it
/// shares no passage. Not for the UI thread.
std::vector<SharedPassage> repeatersOf(const MatterState& state, const DocumentSet& sources, const DocumentSet& among,
                                       const std::stop_token& stop = {});

} // namespace winnow
