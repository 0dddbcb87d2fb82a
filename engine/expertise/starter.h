#pragma once

#include "engine/expertise/directory.h"
#include "engine/expertise/records.h"

namespace winnow {

/// The practice areas that ship with Winnow, ready to import beside the firm's own, whose descriptions it leaves alone.
FirmTable readStarterList();

/// Its practices, each group before those under it.
const QList<Practice>& starterPractices();

/// What the starter list says about the fields of law that a firm's own name for a practice mentions: "Civil
/// Litigation" gets the description of litigation. Empty if it mentions none.
QString starterDescriptionFor(const QString& name);

} // namespace winnow
