#pragma once

#include "engine/store/term_lists.h"

namespace winnow {

/// The bullet or number that a line plainly starts with, and the space after it; empty if there is none.
QString markerOf(const QString& line);

/// A marker as a label: "4" for "(4)", and nothing for a bullet.
QString labelOf(const QString& marker);

/// The lines as terms, with their markers as labels. A letter or a bare number could be part of a term, as in
/// "J. Smith" or "10 year", so it is a marker only in a run that counts up from the start.
QList<Term> withoutNumbering(const QStringList& lines);

} // namespace winnow
