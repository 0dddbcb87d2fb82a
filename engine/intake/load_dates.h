#pragma once

#include "engine/intake/load_columns.h"

namespace winnow {

struct RowDate {
    QString written; ///< The row's date and time; empty if it has neither.
    QDateTime date;  ///< Invalid if that cannot be read.
};

/// Reads each time in the zone that its row names, or else in `zone`. A day without a time stays that day in `zone`.
/// Throws as readDates() does, and for a zone that is not known.
std::vector<RowDate> datesOfRows(const MappedTable& mapped, const QTimeZone& zone, DateOrder order);

} // namespace winnow
