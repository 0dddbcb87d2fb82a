#pragma once

#include "engine/store/document.h"

#include <QHash>
#include <variant>

namespace winnow {

/// Finds the files that a load file names, and never any outside the folders that it is given.
class LinkedFiles {
public:
    explicit LinkedFiles(const QStringList& folders);

    /// The file's real path, or why there is none. `written` may have either slash, and any letter case. If it starts
    /// with the place where the folder lay on another computer, that is passed over. `what` is "text file" or the like.
    std::variant<QString, Problem> locate(const QString& written, const QString& what);

private:
    enum class Outcome : std::uint8_t { Found, Absent, Outside };

    bool allows(const QString& realPath) const;
    /// The entry of this name, or else the only one that differs from it just in letter case; or empty.
    QString entryOf(const QString& folder, const QString& name);
    Outcome follow(QString& path, const QStringList& names);

    QStringList m_folders;                                  ///< Real paths.
    QHash<QString, QMultiHash<QString, QString>> m_entries; ///< Of each folder listed so far, by folded name.
};

} // namespace winnow
