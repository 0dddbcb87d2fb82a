#pragma once

#include "engine/store/term_lists.h"

namespace winnow {

/// A list may have this many terms.
inline constexpr int termLimit = 10'000;

/// The terms of a list as it was sent.
struct ListFile {
    QList<Term> terms;   ///< Without their bullets and numbering.
    QStringList written; ///< Each term's line or cell as it was written.
    QStringList notices; ///< What was taken for a title or a heading and left out. Nothing else ever is.
};

/// Reads a TXT, CSV, XLSX or DOCX file. Throws InputError if it has no terms, or does not show which column has them.
ListFile readListFile(const QString& path);
/// The same for text pasted from Word, Excel or a letter.
ListFile readPastedList(const QString& text);

/// What a term is called by: its label or, if no term of the list has one, its place.
QString termNumber(const QList<Term>& list, int place);

/// Adds terms to a list, each in the next colour.
void addTerms(QList<Term>& list, const QList<Term>& terms);

} // namespace winnow
