#include "engine/text/privacy.h"

#include <QFileInfo>
#include <filesystem>

#ifdef Q_OS_UNIX
#include <sys/stat.h>
#endif

namespace winnow {
namespace {

namespace fs = std::filesystem;

constexpr fs::perms others = fs::perms::group_all | fs::perms::others_all;
constexpr fs::perms running = fs::perms::group_exec | fs::perms::others_exec;

/// What the user's umask gave to others before keepFilesPrivate().
fs::perms usual = fs::perms::none;

} // namespace

void keepFilesPrivate()
{
#ifdef Q_OS_UNIX // Elsewhere a file inherits from its folder.
    usual = others & ~fs::perms(umask(mode_t(others)));
#endif
}

void permitAsUsual(const QString& path)
{
    std::error_code ignored; // Some drives have no permissions, and the export is none the worse.
    const fs::path top = QFileInfo(path).filesystemAbsoluteFilePath();
    if (usual == fs::perms::none || (fs::status(top.parent_path(), ignored).permissions() & others) == fs::perms::none)
        return;
    const auto permit = [&](const fs::directory_entry& entry) {
        fs::permissions(entry, entry.is_directory(ignored) ? usual : usual & ~running, fs::perm_options::add, ignored);
    };
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(top, ignored))
        permit(entry);
    permit(fs::directory_entry(top, ignored));
}

} // namespace winnow
