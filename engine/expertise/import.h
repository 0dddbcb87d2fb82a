#pragma once

#include <QList>
#include <QStringList>

namespace winnow {

/// Paths of tables, each empty if it is not given. Only the first column named here is required.
struct FirmFiles {
    QString attorneys; ///< id, name, practices, bio
    QString matters;   ///< id, narrative, practices, attorneys
    QString practices; ///< name, description
};

/// How many rows of each file were read.
struct FirmImport {
    int attorneys = 0;
    int matters = 0;
    int practices = 0;
    QStringList notices; ///< A sentence for each team member in the directory who is unknown or ambiguous.
};

QString describe(const FirmImport& result);

/// Adds the files to the firm's directory, which is created if needed. A row whose id is already there updates the
/// columns that its file has. Team members are linked to attorneys by id or by unique name, now or by a later import.
///
/// All or nothing: after an InputError, which names the file and the row, nothing has been changed or created.
FirmImport importFirm(const QString& directory, const FirmFiles& files);

struct Narrative {
    QString id;
    QString text;
};

/// Reads a table with the columns id and narrative. Throws InputError as importFirm() does.
QList<Narrative> readNarratives(const QString& path);

} // namespace winnow
