#pragma once

#include <QString>

namespace winnow {

struct Extract;

bool isRtf(QByteArrayView bytes);

/// Reads an RTF document. Its embedded objects become attachments, still in the wrapping that OLE gives them.
void readRtf(const QByteArray& bytes, Extract& extract);

/// The words of an RTF document, or of the HTML or plain text that a mail program has wrapped in RTF.
QString textOfRtf(const QByteArray& bytes);

/// The HTML that a mail program has wrapped in RTF; empty for any other RTF.
QString htmlOfRtf(const QByteArray& bytes);

} // namespace winnow
