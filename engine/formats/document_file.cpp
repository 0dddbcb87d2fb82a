#include "engine/formats/document_file.h"

#include "engine/formats/binary.h"
#include "engine/formats/compound.h"
#include "engine/formats/excel.h"
#include "engine/formats/office_art.h"
#include "engine/formats/office_cipher.h"
#include "engine/formats/old_office.h"
#include "engine/formats/ooxml.h"
#include "engine/formats/open_document.h"
#include "engine/formats/pdf_file.h"
#include "engine/formats/reading.h"
#include "engine/formats/rtf.h"
#include "engine/text/tokenizer.h"

#include <QMimeDatabase>

namespace winnow {
namespace {

void readPackage(const QByteArray& bytes, Extract& extract)
{
    extract.type = "other";
    const OfficePackage package("the file", bytes);
    (isOpenDocument(package.parts()) ? readOpenDocument : readOoxml)(package, extract);
}

void attachFolders(const CompoundFolder& holder, QStringView prefix, Extract& extract)
{
    for (const QString& name : holder.names())
        extract.attempt([&] {
            if (const auto object = name.startsWith(prefix) ? holder.folder(name) : std::nullopt)
                extract.attachments.push_back({object->asFile()});
        });
}

/// PowerPoint stores its macros, even when it has none, as it does an embedded object.
void takeMacros(Extract& extract)
{
    for (Content& object : std::exchange(extract.attachments, {})) {
        bool isProject = false;
        extract.attempt([&] {
            const CompoundFolder folder(object.bytes);
            isProject = folder.names().isEmpty() || folder.has("VBA");
            if (isProject)
                folder.readMacros(extract);
        });
        if (!isProject)
            extract.attachments << std::move(object);
    }
}

/// Leaves the type empty if the file is not Word's, Excel's or PowerPoint's.
void readCompound(const Content& content, Extract& extract)
{
    const CompoundFolder file(content.bytes);
    if (file.has("EncryptedPackage") || file.has("\tDRMContent")) {
        const QString suffix = content.name.section(u'.', -1).toLower();
        extract.type = QStringList{"docx", "xlsx", "xlsb", "pptx"}.contains(suffix) ? suffix : "other";
        if (!file.has("EncryptionInfo"))
            return extract.note("encrypted", "The file is protected by rights management, which no password opens.");
        const auto zip =
            decryptOfficePackage(file.stream("EncryptionInfo"), file.stream("EncryptedPackage"), content.passwords);
        return zip ? readPackage(*zip, extract) : extract.noteEncrypted(content.passwords);
    }

    extract.attempt([&] {
        if (file.has("WordDocument")) {
            extract.type = "doc";
            readDoc({file.stream("WordDocument"), file.stream("0Table"), file.stream("1Table"), file.stream("Data")},
                    content.passwords, extract);
        } else if (file.has("Workbook") || file.has("Book")) {
            extract.type = "xls";
            readXls(file.stream(file.has("Workbook") ? "Workbook" : "Book"), content.passwords, extract);
        } else if (file.has("PowerPoint Document")) {
            extract.type = "ppt";
            const CompoundFolder show = file.folder("PP97_DUALSTORAGE").value_or(file);
            readPpt({show.stream("PowerPoint Document"), show.stream("Current User"), show.stream("Pictures")},
                    content.passwords, extract);
            takeMacros(extract);
        }
    });
    if (extract.type.isEmpty())
        return;
    if (!file.isWhole())
        extract.attempt(binary::damaged);
    extract.attempt([&] { file.readSummary(extract); });
    if (const auto pool = file.folder("ObjectPool"))
        attachFolders(*pool, u"", extract);
    attachFolders(file, u"MBD", extract);
    file.readMacros(extract);
}

/// Whatever else was among the pictures, such as a recording, is attached.
void readPicture(const QByteArray& picture, Extract& extract, Prose& words)
{
    const QByteArray bytes = picture.startsWith("\x1F\x8B") ? inflated(picture) : picture;
    if (isMetafile(bytes))
        return readMetafile(bytes, extract, words);
    if (ImagePages::recognises(bytes)) {
        const ImagePages pages(bytes);
        for (int page = 0; page < pages.count(); ++page)
            words.addBlock(Prose(recognise(pages.page(page)).text));
        return;
    }
    const QString kind = QMimeDatabase().mimeTypeForData(bytes).name();
    if (kind.startsWith("audio/") || kind.startsWith("video/") || kind == u"application/pdf")
        extract.attachments.push_back({bytes});
    else if (kind != u"image/svg+xml" && !bytes.startsWith("II\xBC")) // Office keeps a PNG beside either of those.
        throw InputError("Winnow does not know its format.");
}

void readPictures(Extract& extract)
{
    Prose words;
    QSet<QByteArray> seen{QByteArray()};
    for (qsizetype i = 0; i < extract.pictures.size(); ++i) { // A metafile may add more.
        const QByteArray picture = extract.pictures[i];
        if (seen.contains(picture))
            continue;
        seen << picture;
        extract.attemptAlone(QString("Picture %1").arg(i + 1), [&] {
            try {
                readPicture(picture, extract, words);
            } catch (const Error& error) { // The document itself is sound.
                extract.note("unreadable", "One of its pictures cannot be read. " + error.message());
            }
        });
    }
    extract.prose.addBlock(std::move(words), LabelledRange::Page, "Words in its pictures");
}

void addLinks(Extract& extract)
{
    QStringList& links = extract.links;
    links.removeDuplicates();
    const bool few = links.size() * extract.prose.size() < 1'000'000'000;
    links.removeIf([&](const QString& link) {
        const QStringView address = QStringView(link).sliced(link.startsWith("mailto:") ? 7 : 0);
        return link.startsWith(u'#') || (few && extract.prose.text().contains(address));
    });
    extract.prose.addBlock(Prose(links.join(u'\n')), LabelledRange::Page, "Addresses of its links");
}

} // namespace

bool isOfficePackage(const QByteArray& bytes)
{
    const QStringList names = bytes.startsWith("PK\3\4") ? OfficePackage::namesIn(bytes) : QStringList();
    return isOpenDocument(names) || !likelyMainPart(names).isEmpty();
}

std::optional<Extract> extractDocument(const Content& content)
{
    const QByteArray& bytes = content.bytes;
    Extract extract;
    extract.attempt([&] {
        if (isCompoundFile(bytes)) {
            readCompound(content, extract);
        } else if (isOfficePackage(bytes)) {
            readPackage(bytes, extract);
        } else if (isRtf(bytes)) {
            readRtf(bytes, extract);
        } else if (ImagePages::recognises(bytes)) {
            readImage(bytes, extract);
        } else if (isPdf(bytes)) {
            readPdf(bytes, content.passwords, extract);
        } else if (isBareXls(bytes)) {
            readXls(bytes, content.passwords, extract);
        } else if (isMetafile(bytes)) {
            extract.type = "image";
            extract.pictures << bytes;
        }
    });
    if (extract.type.isEmpty() && extract.problems.isEmpty())
        return std::nullopt;
    return extract;
}

bool readDocumentFile(const Content& content, int parent, QList<Item>& family)
{
    std::optional<Extract> extract = extractDocument(content);
    if (!extract)
        return false;
    extract->attempt([&] { readPictures(*extract); });
    extract->attempt([&] { addLinks(*extract); });
    extract->attempt([&] { extract->prose.finish(); });
    const QString& text = extract->prose.text();
    if (extract->problems.isEmpty() && extract->attachments.isEmpty() && !Tokenizer(text).next())
        extract->note("no-text", extract->type == u"image" ? "OCR found no words in it." : "The file holds no words.");

    const int place = int(family.size());
    family.push_back({.parent = parent,
                      .metadata = {.type = extract->type.isEmpty() ? "other" : extract->type,
                                   .from = extract->author,
                                   .fileName = content.name,
                                   .date = extract->date},
                      .text = text,
                      .properties = extract->properties,
                      .problems = extract->problems,
                      .ranges = extract->prose.ranges()});
    for (int number = 0; Content & attachment : extract->attachments) {
        if (attachment.name.isEmpty())
            attachment.name = QString("Embedded object %1").arg(++number);
        attachment.passwords = content.passwords;
        readContent(attachment, place, family);
    }
    return true;
}

} // namespace winnow
