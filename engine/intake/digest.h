#pragma once

#include <QByteArray>
#include <QList>
#include <istream>
#include <stop_token>

namespace winnow {

/// SHA-256.
QByteArray digestOf(QByteArrayView bytes);
/// Of all that can be read from a stream, however long.
QByteArray digestOf(std::istream& stream, const std::stop_token& stop);

/// A digest of several values, which differs if any of them does or if the boundaries between them move.
QByteArray digestOfAll(const QList<QByteArray>& values);

} // namespace winnow
