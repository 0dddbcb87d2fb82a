#pragma once

#include "engine/index/postings.h"

#include <QTimeZone>

namespace winnow {

/// The documents by month, or by year if that would be more than five years of months. Each is in one period, named
/// "2001-03", "2001" or "No date".
/// A few stray dates go under "Earlier" and "Later", so that one wrong clock does not flatten the rest.
std::vector<DocumentGroup> timelineOf(const DocumentSet& documents, std::span<const std::optional<qint64>> dates,
                                      const QTimeZone& zone);

} // namespace winnow
