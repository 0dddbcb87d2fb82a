#include "engine/workbench/originals.h"

#include "engine/store/collection.h"
#include "engine/store/labelled_ranges.h"
#include "engine/store/page_images.h"
#include "engine/text/decode.h"
#include "engine/text/error.h"
#include "engine/text/file.h"

#include <QMimeDatabase>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace winnow {
namespace {

/// Systems choose the program by the suffix, and there is no end to those that run, so these are the ones that do not.
/// Web pages and drawings in SVG are not among them, since a browser would run their scripts.
const QStringList harmlessSuffixes =
    QString("pdf doc docx dot dotx rtf odt wpd xls xlsx xlsb xlt xltx ods csv tsv ppt pptx pps ppsx odp odg vsd vsdx "
            "mpp xps txt text log eml emlx msg ics vcf png jpg jpeg jp2 gif bmp tif tiff webp heic dwg dxf wav mp3 m4a "
            "wma amr mp4 mov avi wmv mpg zip 7z rar tar gz")
        .split(u' ');

bool isProgramOrPage(const QByteArray& bytes)
{
    using namespace std::string_view_literals;
    // Windows, Linux and macOS programs, Java classes, and Windows shortcuts.
    for (const std::string_view magic : {"MZ"sv, "\177ELF"sv, "\xFE\xED\xFA"sv, "\xCE\xFA\xED\xFE"sv,
                                         "\xCF\xFA\xED\xFE"sv, "\xCA\xFE\xBA\xBE"sv, "L\0\0\0\1\x14\2\0"sv})
        if (bytes.startsWith(QByteArrayView(magic.data(), qsizetype(magic.size()))))
            return true;
    static const QRegularExpression script(
        R"(\A\s*(#!|@echo\s|<(\?php|\?xml|!doctype|html|script|svg|hta:|job)\b)|^\s*\[(Desktop Entry|InternetShortcut)\])",
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::MultilineOption);
    const bool isJavaArchive = bytes.startsWith("PK") && bytes.contains("META-INF/MANIFEST.MF");
    return isJavaArchive || script.match(decodeText(bytes.left(4096))).hasMatch();
}

/// That of its name; or, as for a maildir's messages, which have none, that of what it was found to be.
QString suffixOf(const Metadata& about, const QByteArray& bytes)
{
    static const QRegularExpression suffix(R"(\.\s*(\d*[^.\d\s][^.]*?)[\s.]*$)");
    if (const QString named = suffix.match(about.fileName).captured(1).toLower(); !named.isEmpty())
        return named;
    if (about.type == u"email")
        return bytes.startsWith("\xD0\xCF") ? "msg" : "eml";
    if (about.type == u"image")
        return QMimeDatabase().mimeTypeForData(bytes).preferredSuffix();
    return about.type == u"text" ? "txt" : about.type;
}

} // namespace

Rendition renditionOfDocument(const Collection& collection, const Document& document, int page, int width,
                              const std::stop_token& stop)
{
    QByteArrayList files = pageImagesOf(collection.database(), document.number);
    if (files.isEmpty())
        files << collection.original(document);
    return requestRendition({files, document.metadata.fileName, page, width}, stop);
}

QString copyToOpen(const Collection& collection, const Document& document, const QString& folder)
{
    const auto refuse = [&](const QString& why) {
        throw InputError(
            QString("Winnow does not open %1, because %2. You can still save a copy of it.").arg(document.id, why));
    };
    const QByteArray bytes = collection.original(document);
    const QString suffix = suffixOf(document.metadata, bytes);
    if (isProgramOrPage(bytes))
        refuse("it is a program, a script, a shortcut or a web page");
    if (!harmlessSuffixes.contains(suffix))
        refuse("a file of its kind could run a program");
    if (std::ranges::count(labelledRanges(collection, document.number), QString("Macro"), &LabelledRange::label) > 0)
        refuse("it holds macros");

    QTemporaryDir own(folder + "/XXXXXX");
    const QString path = own.filePath(safeFileName(document.id) + u'.' + suffix);
    if (!own.isValid())
        throw Error("Cannot make a folder for the copy: " + own.errorString() + '.');
    saveFile(path, bytes);
    if (!QFile::setPermissions(path, QFile::ReadOwner))
        throw Error("Cannot make the copy read-only.");
    own.setAutoRemove(false);
    return path;
}

} // namespace winnow
