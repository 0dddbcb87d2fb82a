#pragma once

#include "engine/intake/load_columns.h"

namespace winnow {

/// A value in a column of coding that names no choice of its field.
struct OpenCodingValue {
    CodingField field;
    QString value;

    bool operator==(const OpenCodingValue&) const = default;
};

/// How a load file would be imported.
struct LoadPreview {
    QStringList header; ///< Empty for an OPT, which has nothing to map.
    QList<QStringList> firstRows;
    QList<LoadTarget> targets;
    QStringList mapping;           ///< The name of each column's target, or none.
    QList<OpenCodingValue> values; ///< Those that the user must explain, or has explained.
    QString obstacle;              ///< Why it cannot be imported so, if it cannot.
    int documents = 0;
    int attachments = 0;
    int linked = 0; ///< How many files were looked for: those of a few hundred rows, from all through the file.
    int lost = 0;
    QString firstLost; ///< A sentence about the first that was not found.
    QStringList notices;
};

/// Throws InputError only if not even the file's columns can be read.
LoadPreview previewLoadFile(const QString& path, const QTimeZone& zone, DateOrder order, const LoadOptions& options);

/// Its counts, as a sentence or two.
QString describe(const LoadPreview& preview);

} // namespace winnow
