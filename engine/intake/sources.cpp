#include "engine/intake/sources.h"

#include "engine/text/error.h"
#include "engine/text/table.h"

#include <QFile>
#include <QFileInfo>
#include <fstream>
#include <set>

namespace winnow {
namespace {

namespace fs = std::filesystem;

const QStringList mailboxFolders{"inbox", "sent",    "sentitems",    "sentmail", "outbox", "drafts",
                                 "trash", "deleted", "deleteditems", "cur",      "new",    "tmp"};

QString shown(const fs::path& path)
{
#ifdef Q_OS_WIN
    return QString::fromStdWString(path.native());
#else
    // Bytes that are not UTF-8 are spelled out, or two names that differ only in them would pass for one.
    const QByteArray bytes(path.c_str());
    if (bytes.isValidUtf8())
        return QString::fromUtf8(bytes);
    return path.has_parent_path() ? shown(path.parent_path()) + '/' + shown(path.filename())
                                  : bytes.toPercentEncoding(" ");
#endif
}

bool isFolder(const fs::path& path)
{
    std::error_code error;
    return fs::is_directory(path, error);
}

/// A folder's entries, with "2" before "10"; nothing if it cannot be listed whole.
std::optional<std::vector<fs::path>> entriesOf(const fs::path& folder)
{
    std::vector<fs::path> entries;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::end(entry); entry.increment(error))
        entries.push_back(entry->path());
    std::ranges::sort(entries, {}, [](const fs::path& path) {
        const std::basic_string_view<fs::path::value_type> name = path.native();
        const size_t last = name.find_last_of(fs::path::preferred_separator) + 1;
        const auto digits = std::ranges::find_if(name.substr(last), [](auto c) { return c < '0' || c > '9'; });
        const auto count = size_t(digits - name.begin()) - last;
        return std::pair(count ? count : name.npos, name);
    });
    return error ? std::nullopt : std::optional(entries);
}

struct Walk {
    const Monitor& monitor;
    fs::path root;
    std::vector<SourceFile> files;
    std::set<fs::path> ancestors; ///< A link back to one of these is a loop, whose files are found anyway.

    void visit(const fs::path& path, const std::function<QString(const fs::path&)>& custodianOf)
    {
        throwIfStopped(monitor.stop);
        std::error_code error;
        const fs::path folder = isFolder(path) ? fs::canonical(path, error) : fs::path();
        // A link to a folder above the source would bring in the rest of the computer.
        const bool above = folder != root && std::ranges::mismatch(folder, root).in1 == folder.end();
        const auto entries = folder.empty() || above ? std::nullopt : entriesOf(path);
        if (!entries) {
            files.push_back({path, custodianOf(path)});
        } else if (const auto [self, isNew] = ancestors.insert(folder); isNew) {
            monitor.report({"Finding files", std::ssize(files)});
            for (const fs::path& entry : *entries)
                visit(entry, [custodian = custodianOf(entry)](const fs::path&) { return custodian; });
            ancestors.erase(self);
        }
    }
};

/// Who holds each entry of a folder that was named for import.
std::function<QString(const fs::path&)> custodiansUnder(const fs::path& root)
{
    const bool mailbox = std::ranges::any_of(entriesOf(root).value_or(std::vector<fs::path>()), [](const auto& entry) {
        return isFolder(entry) && mailboxFolders.contains(columnKey(shown(entry.filename())));
    });
    return [mailbox, owner = isFolder(root) ? shown(root.filename()) : QString()](const fs::path& entry) {
        return !mailbox && isFolder(entry) ? shown(entry.filename()) : owner;
    };
}

} // namespace

QString SourceFile::shownPath() const
{
    return shown(path);
}

QString SourceFile::name() const
{
    return shown(path.filename());
}

std::vector<SourceFile> findFiles(const QString& path, const QString& custodian, const Monitor& monitor)
{
    const fs::path root = QFileInfo(path).filesystemCanonicalFilePath();
    Walk walk{monitor, root};
    walk.visit(root, custodian.isEmpty() ? custodiansUnder(root) : [&](const fs::path&) { return custodian; });
    for (const QString origin = shown(root); SourceFile & file : walk.files)
        file.origin = origin;
    return std::move(walk.files);
}

QStringList custodiansOfFolder(const QString& path)
{
    const fs::path root = QFileInfo(path).filesystemCanonicalFilePath();
    QStringList custodians;
    std::ranges::transform(entriesOf(root).value_or(std::vector<fs::path>()), std::back_inserter(custodians),
                           custodiansUnder(root));
    custodians.removeDuplicates();
    return custodians;
}

std::variant<QByteArray, Problem> loadBytes(const SourceFile& file)
{
    std::error_code error;
    const fs::file_type type = fs::status(file.path, error).type();
    if (type == fs::file_type::not_found)
        return Problem{"missing", "The file is gone, or is a link to one that is."};
    if (type == fs::file_type::directory)
        return Problem{
            "unreadable",
            "This folder cannot be listed, or is a link to one above the source; its files were not imported."};
    if (!error && type != fs::file_type::regular)
        return Problem{"unsupported", "This is a device, pipe or socket, not a file."};
    const auto size = qint64(fs::file_size(file.path, error));
    if (!error && size > fileSizeLimit)
        return Problem{"over-limit",
                       QString("The file is larger than %1 MB, so it was not copied.").arg(fileSizeLimit >> 20)};

    if (!error) {
        QByteArray bytes(size, Qt::Uninitialized);
        errno = 0;
        if (std::ifstream stream(file.path, std::ios::binary); stream.read(bytes.data(), size))
            return bytes;
        error.assign(errno ? errno : EIO, std::generic_category());
    }
    return Problem{"unreadable", QString("The file cannot be read: %1.").arg(QString::fromStdString(error.message()))};
}

} // namespace winnow
