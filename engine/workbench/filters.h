#pragma once

#include "engine/workbench/state.h"

namespace winnow {

/// Every name that can stand before a colon in a search of this matter. Queries parsed with them keep the state alive.
QList<SearchField> searchFields(const MatterState& state);

/// A query for the documents whose field has this value.
QString filterOn(const QString& field, const QString& value);

} // namespace winnow
