#pragma once

#include "engine/review/bulk.h"
#include "engine/text/table.h"

/// Coding that comes from, or goes to, another review tool: a table with a row for each document.
namespace winnow {

/// In a mapping, the column that names the documents.
inline const QString overlayIdColumn = QStringLiteral("Document id");

/// Reads a CSV, DAT or XLSX file. A table with a row for each decision, as `decisions` prints, becomes one with a row
/// for each document. Throws InputError.
Table readOverlay(const QString& path, const QList<CodingField>& fields);

/// For each column: overlayIdColumn, the name of the field that it is called after, or empty.
QStringList guessOverlayMapping(const Table& table, const QList<CodingField>& fields);

struct OverlayChange {
    DocumentNumber document = 0;
    QString id;
    QString field; ///< By name.
    QString before;
    QString after;
    bool removesPrivilege = false;

    bool operator==(const OverlayChange&) const = default;
};

/// What an overlay would do. Nothing is stored.
struct OverlayPlan {
    QList<OverlayChange> changes;
    int changed = 0;         ///< Documents, leaving aside removals of privilege.
    int losingPrivilege = 0; ///< Documents whose privilege call would be removed or weakened.
    int unchanged = 0;
    QStringList unknownIds;
    QStringList ignoredColumns;

    /// Those that remove privilege are among them only if that has been confirmed.
    QList<Decision> decisions(bool removesPrivilege) const;
};

QString describe(const OverlayPlan& plan);
QString describeApplied(const OverlayPlan& plan, bool removesPrivilege);

/// The document with an id or a Bates number, if there is one.
using IdResolver = std::function<std::optional<DocumentNumber>(const QString&)>;

/// An empty cell leaves its field as it is, unless `emptyBlanks`; "none" blanks a field of choices. Throws InputError,
/// naming the rows, for a value that is no choice of its field or that contradicts another row's.
OverlayPlan planOverlay(const Table& table, const QStringList& mapping, const QList<CodingField>& fields,
                        const Coding& coding, const IdResolver& resolve, bool emptyBlanks);

/// Saves a table as DAT, CSV or XLSX, by the path's suffix, in a form that readOverlay() gives back unchanged.
void writeOverlay(const QString& path, const QList<QStringList>& rows);

} // namespace winnow
