#pragma once

#include "engine/expertise/records.h"

namespace winnow {

/// How many rows of each kind were read.
struct FirmImport {
    int attorneys = 0;
    int matters = 0;
    int practices = 0;
    /// A sentence for each team member in the directory who is unknown or ambiguous, and for what was left out.
    QStringList notices;
};

QString describe(const FirmImport& result);

/// Adds the files to the firm's directory, which is created if needed. A row whose id is already there updates the
/// columns that its file has. Team members are linked to attorneys by id, address or unique name, now or by a later
/// import. Corrections stand, except that a file which newly says "departed" or "confidential" is believed.
///
/// All or nothing: after an InputError, which names the file and the row, nothing has been changed.
FirmImport importFirm(const QString& directory, const QList<FirmTable>& files);

struct Narrative {
    QString id;
    QString text;
};

/// Reads a table with the columns id and narrative, and perhaps title. Throws InputError as importFirm() does.
QList<Narrative> readNarratives(const QString& path);

} // namespace winnow
