#pragma once

#include <QString>

namespace winnow {

/// The text that someone could read in a file's own bytes, whether or not its program shows it: mail headers and
/// encoded parts, markup, the properties of an Office file, and the strings in a binary one. It needs no parser of the
/// format, so much of it is noise. Values are set apart by line breaks or by the format's own punctuation.
QString stringsInNative(const QByteArray& bytes);

} // namespace winnow
