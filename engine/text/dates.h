#pragma once

#include <QDateTime>
#include <QStringList>
#include <QTimeZone>
#include <cstdint>
#include <vector>

namespace winnow {

/// How to read a date such as 01/02/2024.
enum class DateOrder : std::uint8_t { Unknown, MonthFirst, DayFirst };

/// Reads a column of dates as people and programs write them. A value keeps the UTC offset that it states; one that
/// states none is in `zone`. A blank or unreadable value gives an invalid QDateTime.
///
/// With DateOrder::Unknown the column itself must settle the order of day and month, or AmbiguousDate is thrown.
std::vector<QDateTime> readDates(const QStringList& values, const QTimeZone& zone, DateOrder order);

} // namespace winnow
