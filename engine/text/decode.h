#pragma once

#include <QByteArrayView>
#include <QString>

namespace winnow {

/// Turns bytes into text with "\n" line ends and no NUL. `charset` is the encoding that the source declares, if any.
///
/// A byte-order mark outranks `charset`, and so does text that is plainly UTF-8. Undeclared text in any other encoding
/// is Windows-1252 unless there is enough of it to detect.
QString decodeText(QByteArrayView bytes, QByteArrayView charset = {});

} // namespace winnow
