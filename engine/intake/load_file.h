#pragma once

#include "engine/store/item.h"
#include "engine/text/dates.h"

namespace winnow {

struct LoadFileRow {
    int number = 0; ///< As a spreadsheet shows it.
    Item item;
    QString parentId; ///< Empty unless the row is an attachment.
    QStringList custodians;
    QByteArray digest; ///< The same whenever this row is read again, wherever it then stands.
};

/// A CSV file with a "text" column, in which each row is a document.
struct LoadFile {
    QString path;
    std::vector<LoadFileRow> rows; ///< Each parent before its attachments.
    QStringList notices;
};

/// Whether the file's name and first bytes are those of a CSV load file.
bool looksLikeLoadFile(const QString& name, const QByteArray& bytes);

/// Dates without an offset are in `zone`. Throws InputError, naming the row, if the file is malformed.
LoadFile readLoadFile(const QString& path, const QTimeZone& zone, DateOrder order);

} // namespace winnow
