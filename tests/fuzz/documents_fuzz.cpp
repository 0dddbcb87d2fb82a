// Feeds the parsers of RTF, Office, OpenDocument and metafiles, and the rewriting of HTML. The first byte chooses the
// parser, so that each is reached without a well-formed compound file around it.

#include "engine/formats/document_file.h"
#include "engine/formats/excel.h"
#include "engine/formats/office_art.h"
#include "engine/formats/old_office.h"
#include "engine/formats/ooxml.h"
#include "engine/formats/pdf_file.h"
#include "engine/formats/rtf.h"
#include "engine/formats/safe_html.h"
#include "tests/support/containers.h"

#include <QRegularExpression>

using namespace winnow;

namespace {

void require(bool condition)
{
    if (!condition)
        std::abort();
}

void checkRewriting(const QByteArray& bytes)
{
    static const QRegularExpression loading(
        R"(<(?!/?(p|div|span|[bh]r|[bisu]|strong|em|su[bp]|h\d|[uod]l|li|d[td]|pre|code)"
        R"(|t[trdh]|font|center|small|big|blockquote|table)\b)|<[^>]*url\()");
    require(!safeHtml(QString::fromUtf8(bytes), [](const QString&) { return std::nullopt; }).html.contains(loading));
}

/// A ZIP of parts that are given as a line of name and then content, since a ZIP that is mutated fails its checksums.
QByteArray packageOf(const QByteArray& bytes)
{
    test::Files parts;
    for (const QString& part : QString::fromLatin1(bytes).split("<stream>")) {
        static const QRegularExpression named(R"(^([ -~]{1,200})\n)");
        if (const QRegularExpressionMatch name = named.match(part); name.hasMatch())
            parts.emplace_back(name.captured(1).toLatin1(), part.mid(name.capturedEnd()).toLatin1());
    }
    return test::archiveOf(parts);
}

void parse(int choice, const QByteArray& bytes, Extract& extract)
{
    const qsizetype cut = bytes.indexOf("<stream>");
    const QByteArray first = bytes.left(cut);
    const QByteArray second = bytes.mid(cut + 8);
    Worksheet sheet;
    switch (choice % 10) {
    case 0:
        return readRtf(bytes, extract);
    case 1:
        return readDoc({first, second, second, {}}, {}, extract);
    case 2:
        return readXls(bytes, {}, extract);
    case 3:
        return readPpt({first, second, {}}, {}, extract);
    case 4:
        readBinarySheet(first, {}, sheet, extract.prose);
        readBinaryComments(second, sheet);
        return extract.addSheet(sheet, {});
    case 5:
        return readMetafile(bytes, extract, extract.prose);
    case 6:
        return extract.attachments.push_back(withoutOleWrapper({bytes}));
    case 7: {
        QXmlStreamReader xml(bytes);
        const OfficePackage none({}, {});
        return OoxmlReader(none, extract).readText(xml, extract.prose);
    }
    case 8:
        readXfaForm(bytes, extract);
        return checkRewriting(bytes);
    default:
        if (const QByteArray package = packageOf(bytes); isOfficePackage(package))
            extract = *extractDocument({package});
    }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size)
{
    if (size == 0)
        return 0;
    Extract extract;
    extract.attempt([&] { parse(data[0], {reinterpret_cast<const char*>(data + 1), qsizetype(size - 1)}, extract); });
    extract.attempt([&] { extract.prose.finish(); });
    const QString& text = extract.prose.text();
    require(!text.contains(QChar::Null));
    for (const LabelledRange& range : extract.prose.ranges())
        require(range.start >= 0 && range.length > 0 && range.start + range.length <= text.size());
    return 0;
}
