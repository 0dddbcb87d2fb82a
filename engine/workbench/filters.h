#pragma once

#include "engine/workbench/state.h"

namespace winnow {

/// Every name that can stand before a colon in a search of this matter. Queries parsed with them keep the state alive.
QList<SearchField> searchFields(const MatterState& state);

std::vector<Query> parseTerms(const QStringList& terms, const QList<SearchField>& fields);

/// Whether a field's name, known or mistyped, suggests coding, scores or notes.
bool soundsLikeWorkProduct(const QString& name);

} // namespace winnow
