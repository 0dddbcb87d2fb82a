#pragma once

#include <QTimeZone>
#include <limits>

namespace winnow {

/// From `first` to `last`, both included.
struct Range {
    qint64 first = std::numeric_limits<qint64>::min();
    qint64 last = std::numeric_limits<qint64>::max();

    bool contains(qint64 value) const { return value >= first && value <= last; }
};

/// Reads "2001", "2001-03..2001-06" or "..2001-03-05" as milliseconds since 1970. Throws InputError.
Range dateRange(const QString& text, const QTimeZone& zone);

/// A score from 0 to 1 in the units of scoreRange().
inline qint64 scoreUnits(float score)
{
    return qint64(double(score) * 1e9);
}

/// Reads "80", "2.5.." or "40..60". Each end stands for the scores that round to it. Throws InputError.
Range scoreRange(const QString& text);

} // namespace winnow
