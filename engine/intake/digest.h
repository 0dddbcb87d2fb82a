#pragma once

#include <QByteArray>
#include <QList>

namespace winnow {

/// SHA-256.
QByteArray digestOf(QByteArrayView bytes);

/// A digest of several values, which differs if any of them does or if the boundaries between them move.
QByteArray digestOfAll(const QList<QByteArray>& values);

} // namespace winnow
