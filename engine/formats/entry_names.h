#pragma once

#include <QByteArrayList>
#include <QStringList>

namespace winnow {

/// The names of one archive's entries as text. Old archives do not say how theirs are encoded, so those that are not
/// UTF-8 are judged together.
QStringList decodeEntryNames(const QByteArrayList& names);

} // namespace winnow
