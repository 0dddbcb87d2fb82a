#pragma once

#include "engine/text/error.h"

#include <QDateTime>
#include <QStringList>
#include <QTimeZone>
#include <cstdint>
#include <vector>

namespace winnow {

/// How to read a date such as 01/02/2024.
enum class DateOrder : std::uint8_t { Unknown, MonthFirst, DayFirst };

/// Nothing says whether the day or the month comes first. The message names a value and both of its readings; the
/// caller adds how to choose.
class AmbiguousDate : public InputError {
public:
    using InputError::InputError;
};

/// Reads a column of dates as people and programs write them. A value keeps the UTC offset that it states; one that
/// states none is in `zone`. A blank or unreadable value gives an invalid QDateTime. A two-digit year comes last,
/// and lies between 1950 and 2049.
///
/// With DateOrder::Unknown the column itself must settle the order of day and month, or AmbiguousDate is thrown.
/// Throws InputError if the column holds both orders, or a date that is possible only against `order`.
std::vector<QDateTime> readDates(const QStringList& values, const QTimeZone& zone, DateOrder order);

} // namespace winnow
