#pragma once

#include <QList>
#include <QStringList>

namespace winnow {

struct Attorney {
    QString id;
    QString name; ///< Empty if none was imported.
    QString bio;
    QStringList practices; ///< Each is the name of a Practice.
};

/// Work that the firm has done. It is confidential: nothing shown to a reviewer quotes it.
struct PastMatter {
    QString id;
    QString narrative;
    QStringList practices; ///< Each is the name of a Practice.
    QStringList attorneys; ///< The ids of the team's members, without those who are not linked to an Attorney.
};

struct Practice {
    QString name;
    QString description;
};

/// Everything in a firm's directory, in the order in which it was first imported.
struct Firm {
    QList<Attorney> attorneys;
    QList<PastMatter> matters;
    QList<Practice> practices;
};

/// Reads the directory, one SQLite file. Throws InputError if `path` is missing or is not a directory of attorneys.
Firm readDirectory(const QString& path);

} // namespace winnow
