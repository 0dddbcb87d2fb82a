#pragma once

#include "engine/store/coding.h"
#include "engine/store/item.h"
#include "engine/text/dates.h"

namespace winnow {

/// What the user has said about the load files of an import.
struct LoadOptions {
    /// Columns, by name or as "#3", each with the name of its LoadTarget; or none, to keep it as an ordinary column.
    QList<Property> columns;
    /// Values in columns of coding, as "value" or "field:value", each with its choice; or none, to leave it blank.
    QList<Property> values;
    QString folder;            ///< Where the files that rows name may lie, besides the load file's own folder.
    bool everyFile = false;    ///< Whether any file that is named directly is a load file, whatever its columns.
    QList<CodingField> fields; ///< The matter's.
};

struct LoadFileRow {
    int number = 0;   ///< As a spreadsheet shows it.
    Item item;        ///< Without what its files will add.
    QString parentId; ///< Empty unless the row is an attachment.
    QStringList custodians;
    QByteArray digest; ///< The same whenever this row is read again, wherever it then stands.
    QString textPath;  ///< Paths are as written.
    QString nativePath;
    QStringList imagePaths;
    QList<Property> coding; ///< Fields, and their values as the log holds them.
    bool hasAttachments = false;

    bool namesFiles() const { return !textPath.isEmpty() || !nativePath.isEmpty() || !imagePaths.isEmpty(); }
};

/// A DAT, OPT or CSV file, in which each row is a document.
struct LoadFile {
    QString path;
    std::vector<LoadFileRow> rows; ///< Each parent before its attachments.
    QStringList notices;
    QStringList folders;       ///< No path of a row leads outside these.
    QList<CodingField> fields; ///< Those that it codes, with any choices that it adds.
    QString batesColumn;       ///< The property by which an OPT may name rows, if not by id.
    bool imagesOnly = false;   ///< Whether it is an OPT.
};

/// Whether the file's name and first bytes are those of a load file.
bool looksLikeLoadFile(const QString& name, const QByteArray& bytes);

/// Those of `paths` that are load files, in their order. The rest are left in `paths`.
QStringList takeLoadFiles(QStringList& paths, const LoadOptions& options);

/// Reads them in the order to import them in. An OPT, whether among them or beside a DAT or CSV, gives its pages to
/// the rows that it names. Dates without an offset are in `zone`. Throws InputError, naming the row, if a file is
/// malformed.
std::vector<LoadFile> readLoadFiles(const QStringList& paths, const QTimeZone& zone, DateOrder order,
                                    const LoadOptions& options);

} // namespace winnow
