#pragma once

#include "tests/deliver/delivering.h"

#include <QRegularExpression>

/// Reads a delivery as someone would who hoped to find more in it than was meant.
namespace winnow::test {

inline QByteArrayList membersOfArchive(const QByteArray& bytes)
{
    QByteArrayList members;
    const std::unique_ptr<archive, decltype(&archive_read_free)> reader(archive_read_new(), archive_read_free);
    archive_read_support_format_all(reader.get());
    archive_read_support_filter_gzip(reader.get());
    archive_read_open_memory(reader.get(), bytes.data(), size_t(bytes.size()));
    for (archive_entry* entry = nullptr; archive_read_next_header(reader.get(), &entry) >= ARCHIVE_WARN && entry &&
                                         archive_entry_pathname(entry) && members.size() < 1000;
         entry = nullptr) {
        QByteArray content(1 << 20, Qt::Uninitialized);
        content.resize(std::max<qsizetype>(archive_read_data(reader.get(), content.data(), size_t(content.size())), 0));
        content.squeeze();
        members << archive_entry_pathname(entry) << content;
    }
    return members;
}

/// Adds the bytes to `views`, and then whatever they give when decoded or unpacked, at any depth.
inline void unmask(const QByteArray& bytes, QByteArray& views, int depth = 0)
{
    // Without its NULs, UTF-16 of either order reads as ASCII. The rest undoes quoted-printable.
    views += bytes + '\n' + QByteArray(bytes).replace('\0', "") + '\n' +
             QByteArray::fromPercentEncoding(QByteArray(bytes).replace("=\r\n", "").replace("=\n", ""), '=') + '\n';
    if (depth > 10)
        return;
    if (bytes.startsWith("PK") || bytes.startsWith("\x1F\x8B"))
        for (const QByteArray& member : membersOfArchive(bytes))
            unmask(member, views, depth + 1);
    for (qsizetype at = 0; bytes.startsWith("%PDF") && (at = bytes.indexOf("\nstream\n", at)) >= 0; ++at)
        if (const QByteArray stream = bytes.mid(at + 8, bytes.indexOf("endstream", at) - at - 8);
            stream.startsWith('x'))
            views += qUncompress(QByteArray("\0\0\x10\0", 4) + stream);
    static const QRegularExpression base64(R"((?:\n\n|\?[Bb]\?)((?:[A-Za-z0-9+/]{8,}\r?\n?)+[A-Za-z0-9+/]*=*))");
    for (const QRegularExpressionMatch& match : base64.globalMatch(QString::fromLatin1(bytes)))
        unmask(QByteArray::fromBase64(match.captured(1).toLatin1()), views, depth + 1);
}

/// A folder's paths and all that unmask() makes of its files, in lower case.
inline QByteArray unmaskedBytes(const QString& folder)
{
    QByteArray views;
    for (const auto files = filesUnder(folder); const auto& [path, bytes] : files.asKeyValueRange()) {
        views += path.toUtf8();
        unmask(bytes, views);
    }
    return views.toLower();
}

/// The text and metadata that Winnow's own readers get from a folder's files, such as PDFs, whose letters are stored as
/// numbers of glyphs. In lower case, and without white space, so that no line break hides a word.
inline QString unmaskedText(const QString& folder, const QString& suffix = {})
{
    const TestMatter theirs;
    for (const auto files = filesUnder(folder); const auto& [path, bytes] : files.asKeyValueRange())
        if (path.endsWith(suffix))
            theirs.write("in/" + path, bytes);
    theirs.write("in/nothing.txt", "-");
    theirs.import("in");
    QString text;
    const Matter matter(theirs.folder());
    matter.collection().read(0, matter.collection().size(), Collection::Text::With, [&](const Document& document) {
        for (const Field field : allFields)
            text += textOf(document, field);
        for (const Property& property : matter.collection().provenance(document).properties)
            text += property.value;
    });
    return text.toLower().simplified().remove(' ');
}

} // namespace winnow::test
