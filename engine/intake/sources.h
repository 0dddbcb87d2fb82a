#pragma once

#include "engine/store/document.h"
#include "engine/text/progress.h"

#include <filesystem>
#include <variant>
#include <vector>

namespace winnow {

/// Files larger than this are listed as exceptions, unread.
inline constexpr qint64 fileSizeLimit = 512 << 20;

/// A file to import. Its path is not a QString because a name need not be valid Unicode.
struct SourceFile {
    std::filesystem::path path;
    QString custodian;
    QString origin; ///< The folder or file, named for import, under which it was found.

    QString shownPath() const;
    QString name() const;
};

/// Every file at or under `path`, in natural order, and every folder that cannot be listed.
///
/// With no `custodian`, each folder directly under `path` names one, unless they are a mailbox's own folders (Inbox,
/// Sent, ...). Other files belong to `path` itself, or to nobody if it is a file.
std::vector<SourceFile> findFiles(const QString& path, const QString& custodian, const Monitor& monitor);

/// The custodians that findFiles() would take from a folder's layout.
QStringList custodiansOfFolder(const QString& path);

/// The file's bytes, or why they cannot be had.
std::variant<QByteArray, Problem> loadBytes(const SourceFile& file);

} // namespace winnow
