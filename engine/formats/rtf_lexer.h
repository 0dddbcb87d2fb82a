#pragma once

#include <QByteArrayView>
#include <optional>

namespace winnow {

struct RtfToken {
    enum Kind { End, Open, Close, Word, Text, Byte, Binary };

    Kind kind = End;
    QByteArrayView bytes;      ///< A control word or symbol without its backslash; or the text or data.
    std::optional<int> number; ///< A control word's, or the value of a byte that was written as \'hh.
};

/// Takes the first token off `rest`. Line ends, which mean nothing in RTF, are passed over.
RtfToken takeRtfToken(QByteArrayView& rest);

/// The code page of one of Windows' character sets, as fonts name them; 0 for the default.
int codePageOfCharset(int charset);

} // namespace winnow
