#pragma once

#include "engine/store/document.h"

namespace winnow {

/// Some words of one of two texts, with the space that follows them.
struct TextChange {
    enum class Kind : std::uint8_t { Same, Removed, Added };

    Kind kind = Kind::Same;
    QString text;
};

/// How `after` differs from `before`, word by word. Letter case and punctuation count; white space and the ">" of
/// quoted lines do not. Without the Removed it reads as `after`, and without the Added it has the words of `before`. If
/// the texts differ in thousands of words, all from the first difference to the last is given as replaced.
std::vector<TextChange> differencesBetween(QStringView before, QStringView after);

/// A document's text under its header fields, so that differences in those show too.
QString comparedText(const Document& document);

} // namespace winnow
