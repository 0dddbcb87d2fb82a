#pragma once

#include "engine/text/table.h"

#include <QHash>
#include <cstdint>

namespace winnow {

enum class FirmTableKind : std::uint8_t { Attorneys, Matters, Practices };

/// "attorneys", "matters" or "practices".
QString nameOf(FirmTableKind kind);

/// What a column of such a table can be imported as.
QStringList targetsOf(FirmTableKind kind);

/// The target that a column's heading usually means; empty if there is none.
QString targetOfHeading(FirmTableKind kind, const QString& heading);

/// One of the firm's files, read but not yet imported.
struct FirmTable {
    FirmTableKind kind = FirmTableKind::Attorneys;
    QString path;
    Table table;
    QStringList mapping;     ///< For each column, one of targetsOf(kind), or nothing to leave it out.
    QStringList notices;     ///< A sentence about each part of it that could not be read.
    bool blanksClear = true; ///< Otherwise a blank cell leaves what the directory has.
};

/// Reads CSV, XLSX or JSON, and guesses the mapping from the columns' names. `moreHeadings` help to find the header
/// row if it has none of the usual names. Throws InputError.
FirmTable readFirmTable(FirmTableKind kind, const QString& path, const QStringList& moreHeadings = {});

/// Imports the column under `heading` as `target`, in place of any other. Throws InputError if either is unknown.
void mapColumn(FirmTable& file, const QString& heading, const QString& target);

/// One row of a firm's file.
struct FirmRecord {
    QString key;
    /// By target; one that no column has is absent. First and last names are joined as `name`, `departed` and
    /// `publishable` are "1" or "0", and their opposites are turned into them. `confidential` is "1" only if a cell
    /// says so outright, which a blank does not.
    QHash<QString, QString> cells;
};

/// Throws InputError, naming the row, if a key is missing, blank or repeated, or a mark is neither yes nor no.
QList<FirmRecord> recordsOf(const FirmTable& file);

/// The items of a cell that separates them with semicolons, bars or lines.
QStringList itemsOf(const QString& cell);

/// Equal for names that differ only in case and spacing.
QString foldedName(const QString& name);

} // namespace winnow
