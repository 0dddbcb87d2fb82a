#pragma once

#include <QString>

namespace winnow {

/// A stretch of a document's text that is more than ordinary words. Ranges may lie within one another.
struct LabelledRange {
    /// Stored as numbers, so a new kind goes at the end.
    enum Kind { Page, Sheet, Comment, Inserted, Deleted, Note, Hidden };

    Kind kind = Page;
    int start = 0; ///< In UTF-16 code units of the document's text.
    int length = 0;
    QString label; ///< For the reader: "Page 2", a sheet's name, "Comment by Ann Lee", "Hidden sheet".

    /// Whether someone who opens or prints the original may well not see it.
    bool isHiddenContent() const { return kind != Page && kind != Sheet; }
    bool operator==(const LabelledRange&) const = default;
};

} // namespace winnow
