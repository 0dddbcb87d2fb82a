#pragma once

#include "engine/intake/load_file.h"
#include "engine/text/table.h"

namespace winnow {

/// What a load file's column can be imported as.
struct LoadTarget {
    QString name; ///< On the command line. A coding field's is "coding:" and the field's name.
    QString label;
    QStringList headings; ///< Those that need no mapping, the surest first.
    bool kept = false;    ///< Whether the column is also kept under its own name.
};

inline const QString codingTargetPrefix = QStringLiteral("coding:");

QList<LoadTarget> loadTargets(const QList<CodingField>& fields = {});

/// Whether a row with these cells is the header of a load file. `alone` is whether "text" is proof enough.
bool isLoadFileHeader(const QStringList& cells, bool alone);

/// A load file's table, and what each of its columns is.
struct MappedTable {
    Table table;
    QStringList targets; ///< One for each column; empty for an ordinary column.

    /// -1 if no column is that.
    int columnOf(const QString& target) const { return int(targets.indexOf(target)); }
    QString cell(const TableRow& row, const QString& target) const { return row.cells.value(columnOf(target)); }
    QString heading(int column) const;
};

/// Columns that `options` does not map go by their headings and values. Throws InputError.
MappedTable readMappedTable(const QString& path, const LoadOptions& options);

} // namespace winnow
