#pragma once

#include "engine/expertise/records.h"

namespace winnow {

/// A saved web page or a document about one attorney, matter or practice.
struct SavedPage {
    QString file;  ///< Its path inside the folder.
    QString title; ///< The one that the file states, if any.
    QString text;
};

/// The pages as a table with a row each. Menus and footers, which most of the pages share, are dropped. What stands
/// under a label such as "Practices" or "Office" goes to that column, and the rest is the bio, narrative or
/// description.
FirmTable tableOfPages(FirmTableKind kind, const QString& folder, const QList<SavedPage>& pages);

} // namespace winnow
