#pragma once

#include "engine/text/progress.h"
#include "engine/workbench/matter.h"

namespace winnow {

/// What a check found in one part of a matter.
struct CheckedPart {
    QString name;
    QString summary;    ///< What was verified, or put right. Empty if other damage kept it from being checked.
    QStringList faults; ///< What is still wrong, in sentences.
    bool isWarning = false;

    /// "Sound", "Warning", "Fault" or "Not checked".
    QString result() const;
    QStringList details() const { return faults.isEmpty() ? QStringList{summary} : faults; }
};

/// The folder of a matter, even one that cannot be opened. Throws InputError if there is no trace of one.
MatterFolder matterFolderAt(const QString& path);

/// Reads the whole of a matter, while others may go on using it. It changes no record, but builds derived/ again if
/// that is damaged. Throws InputError if there is no matter, or it is from a newer Winnow.
QList<CheckedPart> checkMatter(const QString& path, const Monitor& monitor = {});

bool isSound(const QList<CheckedPart>& parts);
/// "The matter is sound.", or how much is wrong and what to do.
QString describe(const QList<CheckedPart>& parts);

} // namespace winnow
