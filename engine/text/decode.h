#pragma once

#include <QByteArrayView>
#include <QString>

namespace winnow {

/// Turns bytes into text with "\n" line ends and no NUL. `charset` is the encoding that the source declares, if any.
QString decodeText(QByteArrayView bytes, QByteArrayView charset = {});

} // namespace winnow
