#pragma once

#include <QStringList>
#include <vector>

namespace winnow {

/// The rows of an Opticon OPT file from one document's first page to the next's.
struct OpticonDocument {
    int row = 0;
    QString id;           ///< Of its first page.
    QStringList images;   ///< Paths as written. A file of several pages is there once.
    int pagesLacking = 0; ///< How many more its first row states than there are rows for.
};

/// Whether a line near the top is a page's row.
bool isOpticon(QStringView text);

/// Throws InputError, naming `path` and the row, if a line after the first page's is not a page's.
std::vector<OpticonDocument> readOpticon(const QString& path, QStringView text);

} // namespace winnow
