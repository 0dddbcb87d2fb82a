#pragma once

#include "engine/workbench/term_run.h"

namespace winnow {

enum class Audience : bool { OwnTeam, OtherSide };

/// Saves a term report as XLSX, CSV or PDF, by the path's suffix, with a statement of what was counted and how.
///
/// The other side's has no coding, scores, samples, notes, names of lists or searches, or terms that are switched
/// off. It is refused, with InputError, if a term or the scope uses coding or scores.
void exportReport(const std::shared_ptr<const TermRun>& run, const QString& matterName, Audience audience,
                  const QString& path);

} // namespace winnow
