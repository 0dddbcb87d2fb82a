#pragma once

#include "engine/store/reconciliation.h"
#include "tests/support/matter.h"

#include <archive.h>
#include <archive_entry.h>

/// Makers of messages, mailboxes and archives, and ways to see what became of them.
namespace winnow::test {

using Files = QList<std::pair<QByteArray, QByteArray>>;

/// `suffix` chooses the format, as in a file's name: "zip", "7z", "tar.gz".
inline QByteArray archiveOf(const Files& files, const QByteArray& suffix = "zip", const QByteArray& password = {})
{
    QByteArray bytes;
    const std::unique_ptr<archive, decltype(&archive_write_free)> writer(archive_write_new(), archive_write_free);
    if (suffix == "gz") {
        archive_write_set_format_raw(writer.get());
        archive_write_add_filter_gzip(writer.get());
    } else {
        archive_write_set_format_filter_by_ext(writer.get(), "a." + suffix);
    }
    if (suffix == "zip")
        archive_write_set_options(writer.get(), "hdrcharset=UTF-8");
    if (!password.isEmpty()) {
        archive_write_set_options(writer.get(), "encryption=aes256");
        archive_write_set_passphrase(writer.get(), password);
    }
    archive_write_set_bytes_in_last_block(writer.get(), 1);
    const auto write = [](archive*, void* all, const void* piece, size_t size) {
        static_cast<QByteArray*>(all)->append(static_cast<const char*>(piece), qsizetype(size));
        return la_ssize_t(size);
    };
    archive_write_open(writer.get(), &bytes, nullptr, write, nullptr);
    for (const auto& [name, content] : files) {
        const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                                  archive_entry_free);
        archive_entry_set_pathname(entry.get(), name);
        archive_entry_set_filetype(entry.get(), name.endsWith('/') ? AE_IFDIR : AE_IFREG);
        archive_entry_set_size(entry.get(), content.size());
        if (archive_write_header(writer.get(), entry.get()) < ARCHIVE_WARN)
            throw Error(archive_error_string(writer.get()));
        archive_write_data(writer.get(), content.data(), size_t(content.size()));
    }
    archive_write_close(writer.get());
    return bytes;
}

inline QByteArray letterOf(const QByteArray& body, const Files& attachments = {})
{
    QByteArray bytes =
        "From: ann@a.example\nDate: 5 Mar 2001 09:30 -0600\nContent-Type: multipart/mixed; boundary=b\n\n--b\n\n" +
        body;
    for (const auto& [name, content] : attachments)
        bytes += "\n--b\nContent-Type: application/octet-stream\nContent-Disposition: attachment; filename=" + name +
                 "\nContent-Transfer-Encoding: base64\n\n" + content.toBase64();
    return bytes + "\n--b--\n";
}

inline QByteArray mboxOf(const QByteArrayList& messages)
{
    QByteArray bytes;
    for (const QByteArray& message : messages)
        bytes += "From ann@a.example Mon Mar  5 09:30:00 2001\n" + message + '\n';
    return bytes;
}

/// "found=documents+duplicates+containers" for the whole matter; or what is amiss, if any row does not add up.
inline QString equationOf(const QString& folder)
{
    const Reconciliation all = reconcile(Collection(MatterFolder{folder}.collection()).database());
    const ItemAccount total = totalOf(all);
    return isBalanced(all) ? QString("%1=%2+%3+%4")
                                 .arg(total.found)
                                 .arg(total.documents)
                                 .arg(total.duplicates)
                                 .arg(total.containers)
                           : describe(all);
}

/// A line for each document: where it was found or, indented, its name as an attachment; its text; and its problems.
inline QStringList listingOf(const QString& folder)
{
    QStringList lines;
    const Collection collection(MatterFolder{folder}.collection());
    const QString base = QFileInfo(QFileInfo(folder).path()).canonicalFilePath() + '/';
    collection.read(0, collection.size(), Collection::Text::With, [&](const Document& document) {
        const Provenance provenance = collection.provenance(document);
        QString line =
            document.parent ? "  " + document.metadata.fileName : provenance.sources.first().path.mid(base.size());
        if (!document.text.trimmed().isEmpty())
            line += ": " + document.text.left(40).simplified();
        for (const Problem& problem : provenance.problems)
            line += " (" + problem.reason + ')';
        lines << line;
    });
    return lines;
}

} // namespace winnow::test
