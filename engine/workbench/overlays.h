#pragma once

#include "engine/deliver/overlay.h"
#include "engine/workbench/state.h"

namespace winnow {

/// Saves the coding of a query's hits, or with no query of every coded document, and returns how many they are.
int exportOverlay(const MatterState& state, const QString& query, const QString& path,
                  const std::stop_token& stop = {});

/// planOverlay() for a matter. A row may name a document by its id in any letter case, or by its first Bates number.
OverlayPlan previewOverlay(const MatterState& state, const Table& table, const QStringList& mapping, bool emptyBlanks);

/// Throws InputError if any field that the plan changes has been coded since it was made, so that what is saved is
/// always what was previewed.
void checkOverlayIsCurrent(const OverlayPlan& plan, const Coding& coding);

} // namespace winnow
