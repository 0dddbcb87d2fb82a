#include "engine/intake/linked_files.h"

#include <QDir>
#include <QRegularExpression>

namespace winnow {
namespace {

QString folded(const QString& name)
{
    return name.normalized(QString::NormalizationForm_C).toCaseFolded();
}

QString withSlash(const QString& folder)
{
    return folder.endsWith('/') ? folder : folder + '/';
}

} // namespace

LinkedFiles::LinkedFiles(const QStringList& folders)
{
    for (const QString& folder : folders)
        m_folders << QFileInfo(folder).canonicalFilePath();
    m_folders.removeAll(QString());
    m_folders.removeDuplicates();
}

bool LinkedFiles::allows(const QString& realPath) const
{
    return std::ranges::any_of(
        m_folders, [&](const QString& folder) { return withSlash(realPath).startsWith(withSlash(folder)); });
}

QString LinkedFiles::entryOf(const QString& folder, const QString& name)
{
    if (!m_entries.contains(folder)) {
        QMultiHash<QString, QString>& entries = m_entries[folder];
        const QDir::Filters all = QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot;
        for (const QString& entry : QDir(folder).entryList(all, QDir::Unsorted))
            entries.insert(folded(entry), entry);
    }
    const QStringList alike = m_entries[folder].values(folded(name));
    return alike.contains(name) ? name : alike.size() == 1 ? alike.first() : QString();
}

LinkedFiles::Outcome LinkedFiles::follow(QString& path, const QStringList& names)
{
    for (const QString& name : names) {
        const QString entry = name == ".." ? name : entryOf(path, name);
        const QFileInfo next(withSlash(path) + entry);
        path = name == ".." || next.isSymLink() || next.isJunction() ? next.canonicalFilePath() : next.filePath();
        if (entry.isEmpty() || path.isEmpty())
            return Outcome::Absent;
        if (!allows(path))
            return Outcome::Outside;
    }
    return QFileInfo(path).isFile() ? Outcome::Found : Outcome::Absent;
}

std::variant<QString, Problem> LinkedFiles::locate(const QString& written, const QString& what)
{
    static const QRegularExpression rooted(R"(^([\\/]|\w:))");
    QStringList names = QString(written).replace('\\', '/').split('/', Qt::SkipEmptyParts);
    names.removeAll(".");
    const bool absolute = written.contains(rooted);
    bool outside = false;
    for (const QString& folder : std::as_const(m_folders))
        for (qsizetype start = 0; start < names.size() && (start == 0 || names[start - 1] != ".."); ++start) {
            // A file's bare name proves nothing, so some folder in the path must be this one, or one in it.
            const bool afterOwnName = start > 0 && folded(names[start - 1]) == folded(QDir(folder).dirName());
            const bool known = start + 1 < names.size() && !entryOf(folder, names[start]).isEmpty();
            if (start > 0 && !afterOwnName && !(absolute && known))
                continue;
            QString path = folder;
            const Outcome outcome = follow(path, names.mid(start));
            if (outcome == Outcome::Found)
                return path;
            outside = outside || outcome == Outcome::Outside;
        }
    return Problem{"missing", QString(outside ? "Its %1, %2, lies outside the load file's folder, and was not read."
                                              : "Its %1, %2, is not in the load file's folder.")
                                  .arg(what, written)};
}

} // namespace winnow
