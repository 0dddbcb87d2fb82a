#pragma once

#include <QString>

namespace winnow {

/// The words of an RTF document, or of the HTML or plain text that a mail program has wrapped in RTF.
QString textOfRtf(const QByteArray& bytes);

} // namespace winnow
