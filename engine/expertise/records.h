#pragma once

#include <QHash>
#include <QList>
#include <QStringList>

namespace winnow {

/// One row of a firm's file.
struct Record {
    QString key;
    QHash<QString, QString> cells; ///< Trimmed, by column. A column that the file lacks is absent.
};

/// The columns of one kind of file.
struct Layout {
    QStringList keyHeadings; ///< Any of these heads the column that identifies a row. Messages use the first.
    QStringList columns;
    bool keysIgnoreCase = false;
};

/// Reads the file at `path`, or nothing if that is empty. Throws InputError if a key is missing, blank or repeated.
QList<Record> readRecords(const QString& path, const Layout& layout);

/// The items of a cell that separates them with semicolons.
QStringList itemsOf(const QString& cell);

/// Equal for names that differ only in case and spacing.
QString foldedName(const QString& name);

} // namespace winnow
