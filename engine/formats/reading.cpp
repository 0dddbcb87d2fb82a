#include "engine/formats/reading.h"

#include "engine/formats/document_file.h"
#include "engine/formats/email.h"
#include "engine/formats/headers.h"
#include "engine/formats/html.h"
#include "engine/formats/office_art.h"
#include "engine/formats/steps.h"
#include "engine/formats/unpacking.h"
#include "engine/intake/digest.h"
#include "engine/text/decode.h"
#include "engine/text/tokenizer.h"

#include <QFileInfo>
#include <QMimeDatabase>
#include <QRegularExpression>
#include <QStringConverter>

namespace winnow {
namespace {

/// Appends content of its own format to the family, followed by any attachments, and returns true. For other content
/// it changes nothing. It sets the item's parent before it reads the attachments.
using FormatReader = bool (*)(const Content& content, int parent, QList<Item>& family);

/// Tried in this order, so formats with a signature come before those that are told by their looks.
const FormatReader formatReaders[] = {
    readAttachedContainer,
    readDocumentFile,
    readEmail,
};

/// Formats that are made of plain characters, but whose words a search would miss or miscount if read as such.
const QStringList codedAsText{"application/pdf", "application/rtf", "application/postscript", "multipart/related"};

/// "UTF-16LE" or "UTF-16BE" for such text without a byte-order mark, told by its spaces and lack of control codes.
QByteArray unmarkedUtf16(const QByteArray& bytes)
{
    const QByteArray start = bytes.left(8192);
    for (const char* name : {"UTF-16LE", "UTF-16BE"}) {
        const QString text = start.contains('\0') ? QStringDecoder(name)(start) : QString();
        const auto plain = std::ranges::count_if(text, [](QChar c) { return c.unicode() < 0x80; });
        if (plain > 2 && plain * 10 > text.size() &&
            std::ranges::none_of(text, [](QChar c) { return c < u' ' && !c.isSpace(); }))
            return name;
    }
    return {};
}

bool isText(const Content& content)
{
    const QByteArray start = content.bytes.left(8192);
    const auto controls = std::ranges::count_if(start, [](uchar c) { return c < '\t' || (c > '\r' && c < 0x1A); });
    return QStringConverter::encodingForData(start) || content.charset.toLower().startsWith("utf-16") ||
           !unmarkedUtf16(start).isEmpty() || controls * 50 <= start.size();
}

int depthOf(int parent, const QList<Item>& family)
{
    int depth = 0;
    for (; parent >= 0; parent = family[parent].parent)
        ++depth;
    return depth;
}

/// Content that stands in a text in a form whose words cannot be searched.
QList<Problem> problemsWithin(const QString& text)
{
    static const QRegularExpression uuencoded(R"(^begin [0-7]{3,4} (.+)\nM[ -`]{60}$)",
                                              QRegularExpression::MultilineOption);
    QList<Problem> problems;
    if (text.contains("-----BEGIN PGP MESSAGE-----"))
        problems.push_back({"encrypted", "Part of the text is encrypted with PGP."});
    if (const QRegularExpressionMatch file =
            text.contains("begin ") ? uuencoded.match(text) : QRegularExpressionMatch();
        file.hasMatch())
        problems.push_back(
            {"unsupported",
             QString("The text holds a uuencoded file, %1, which Winnow does not read.").arg(file.captured(1))});
    return problems;
}

Item unsupportedItem(const Content& content, const QMimeType& byContent)
{
    const QMimeType named = QMimeDatabase().mimeTypeForFileNameAndData(content.name, content.bytes);
    const QMimeType type = named.isDefault() || named.inherits("text/plain") ? byContent : named;
    // Outlook's files, among others, are known only by their names.
    const bool vague = type.isDefault() || type.name() == "application/x-ole-storage";
    const QString suffix = vague ? QFileInfo(content.name).suffix().toLower() : type.preferredSuffix();
    const QString kind = suffix.isEmpty() ? "this kind of file" : '.' + suffix + " files";
    Item item = unreadItem(content.name, {"unsupported", QString("Winnow does not read %1.").arg(kind)});
    if (!suffix.isEmpty())
        item.metadata.type = type.name().startsWith("image/") ? "image" : suffix;
    return item;
}

Item readSingleFile(const Content& content)
{
    const QMimeDatabase types;
    const QMimeType byContent = types.mimeTypeForData(content.bytes);
    if (content.type.endsWith("pkcs7-mime") || content.type == "application/pgp-encrypted")
        return unreadItem(content.name, {"encrypted", "The message is encrypted or sealed (S/MIME or PGP)."});
    if (codedAsText.contains(byContent.name()) || !isText(content))
        return unsupportedItem(content, byContent);

    // Any page may hold a tag somewhere, so only a declaration, a name or an opening tag makes it HTML.
    QByteArray charset = content.charset.isEmpty() ? unmarkedUtf16(content.bytes) : content.charset;
    if (charset.isEmpty())
        charset = charsetInMarkup(content.bytes);
    const QString text = decodeText(content.bytes, charset);
    const bool html = content.type == "text/html" || opensAsHtml(text) ||
                      types.mimeTypeForFile(content.name, QMimeDatabase::MatchExtension).name() == "text/html";
    Item item{.metadata = {.type = html ? "html" : "text", .fileName = content.name},
              .text = html ? textOfHtml(text) : text};
    if (!Tokenizer(item.text).next())
        item.problems.push_back(
            {"no-text", content.bytes.isEmpty() ? "The file is empty." : "The file holds no words."});
    return item;
}

} // namespace

void readContent(const Content& found, int parent, QList<Item>& family)
{
    const Content content = withoutOleWrapper(found);
    const qsizetype place = family.size();
    const QString outer = currentStep();
    if (const auto failure =
            enterStep(parent < 0 ? outer : QString("%1 %2 %3").arg(parent).arg(place).arg(content.name)))
        family << unreadItem(content.name, *failure);
    else if (depthOf(parent, family) > nestingLimit)
        family << unreadItem(content.name,
                             {"over-limit", QString("Attachments are nested more than %1 deep.").arg(nestingLimit)});
    else if (std::ranges::none_of(formatReaders, [&](FormatReader read) { return read(content, parent, family); }))
        family << readSingleFile(content);

    Item& item = family[place];
    item.parent = parent;
    item.problems += problemsWithin(item.text);
    if (parent >= 0)
        item.original = content.bytes;
    if (item.fingerprint.isEmpty() && !content.bytes.isEmpty())
        item.fingerprint = digestOf(content.bytes);
    enterStep(outer);
}

} // namespace winnow
