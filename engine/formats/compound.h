#pragma once

#include <QStringList>
#include <memory>
#include <optional>

struct _GsfInfile;

namespace winnow {

struct Extract;

bool isCompoundFile(QByteArrayView bytes);

/// A folder of an OLE compound file, which is what old Office files and Outlook's MSG files are. Names ignore case.
class CompoundFolder {
public:
    /// The file's top folder. Throws InputError if the file is damaged.
    explicit CompoundFolder(const QByteArray& bytes);

    /// False for a top folder if damage may have cost it, or a folder in it, some entries.
    bool isWhole() const { return m_isWhole; }
    /// Of its streams and its folders.
    const QStringList& names() const { return m_names; }
    bool has(const QString& name) const { return m_names.contains(name, Qt::CaseInsensitive); }
    /// Empty if there is no such stream. Throws InputError if it is damaged.
    QByteArray stream(const QString& name) const;
    std::optional<CompoundFolder> folder(const QString& name) const;

    /// The folder as a compound file of its own.
    QByteArray asFile() const;
    /// Reads the author, title and dates of an Office file.
    void readSummary(Extract& extract) const;
    /// Adds the source of the macros, if the folder is a Visual Basic project's or holds one.
    void readMacros(Extract& extract) const;

private:
    CompoundFolder(QByteArray bytes, _GsfInfile* folder);
    void list();

    QByteArray m_bytes;
    std::shared_ptr<_GsfInfile> m_folder;
    QStringList m_names;
    bool m_isWhole = true;
};

} // namespace winnow
