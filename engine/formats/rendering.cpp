#include "engine/formats/rendering.h"

#include "engine/formats/document_file.h"
#include "engine/formats/email.h"
#include "engine/formats/html.h"
#include "engine/formats/pdf_file.h"
#include "engine/formats/safe_html.h"
#include "engine/text/decode.h"
#include "engine/text/error.h"
#include "engine/text/wording.h"

#include <QtEndian>
#include <leptonica/allheaders.h>

namespace winnow {
namespace {

/// No wider than `width`, nor so tall that it could not be shown.
RawPicture rawPicture(Bitmap picture, int width)
{
    const float scale =
        std::min(float(width) / float(pixGetWidth(picture.get())), 8000 / float(pixGetHeight(picture.get())));
    picture = heldBitmap(pixConvertTo8Or32(picture.get(), L_CLONE, false));
    if (scale < 1)
        picture = heldBitmap(pixScale(picture.get(), scale, scale));
    picture = heldBitmap(pixConvertTo32(picture.get()));
    RawPicture raw{pixGetWidth(picture.get()), pixGetHeight(picture.get())};
    raw.pixels.resize(qsizetype(raw.width) * raw.height * 4);
    qToBigEndian<quint32>(pixGetData(picture.get()), raw.pixels.size() / 4, raw.pixels.data());
    return raw;
}

/// Counts the pages of all the files, and draws the one that is wanted.
void renderPage(const RenditionRequest& request, Rendition& rendition)
{
    std::function<Bitmap()> draw;
    for (const QByteArray& bytes : request.files) {
        const int index = request.page - rendition.pageCount;
        if (ImagePages::recognises(bytes)) {
            const ImagePages pages(bytes);
            rendition.pageCount += pages.count();
            if (index >= 0)
                draw = [=] { return pages.page(index); };
        } else if (isPdf(bytes)) {
            const std::optional<PdfFile> pdf = PdfFile::open(bytes, {});
            if (!pdf)
                throw InputError("The PDF needs a password, and Winnow keeps none.");
            rendition.pageCount += pdf->pageCount();
            if (index >= 0)
                draw = [pdf, index, width = request.width] {
                    const PdfFile::Page page = pdf->page(index);
                    return PdfFile::render(page, width / PdfFile::sizeOf(page).width());
                };
        } else {
            ++rendition.pageCount;
            if (index >= 0)
                draw = []() -> Bitmap { throw InputError("This page's file is neither an image nor a PDF."); };
        }
    }
    rendition.kind = Rendition::Page;
    if (draw)
        rendition.pictures << rawPicture(draw(), request.width);
}

void renderHtml(const QString& html, const QHash<QString, QByteArray>& attached, int width, Rendition& rendition)
{
    int withheld = 0;
    const auto numberOf = [&](const QString& source) -> std::optional<int> {
        constexpr int most = 50;
        QByteArray bytes;
        if (source.startsWith("cid:", Qt::CaseInsensitive))
            bytes = attached.value(source.mid(4));
        else if (source.startsWith("data:", Qt::CaseInsensitive))
            bytes = QByteArray::fromBase64(source.section(u',', 1).toLatin1());
        try {
            if (!ImagePages::recognises(bytes) || rendition.pictures.size() >= most)
                throw InputError("It is not a picture of the document's own.");
            rendition.pictures << rawPicture(ImagePages(bytes).page(0), width);
            return int(rendition.pictures.size()) - 1;
        } catch (const InputError&) {
            ++withheld;
            return std::nullopt;
        }
    };
    const SafeHtml safe = safeHtml(html, numberOf);
    rendition.kind = Rendition::Formatted;
    rendition.html = safe.html;
    if (withheld > 0)
        rendition.remark =
            counted(withheld, "picture") + " not shown: Winnow loads nothing from outside the document. ";
    if (safe.isCut)
        rendition.remark += "Only the start is shown here. The text has all of it.";
}

void renderGrid(Extract& extract, Rendition& rendition)
{
    constexpr qsizetype mostCells = 1'000'000;
    rendition.kind = Rendition::Grid;
    rendition.sheets = std::move(extract.sheets);
    for (qsizetype room = mostCells; Worksheet & sheet : rendition.sheets) {
        if (sheet.cells.size() > room) {
            sheet.cells.resize(room);
            rendition.remark = QString("Only the first %1 cells are shown here.").arg(grouped(mostCells));
        }
        room -= sheet.cells.size();
    }
}

void render(const RenditionRequest& request, Rendition& rendition)
{
    const Content content{request.files.value(0), request.name};
    if (request.files.size() > 1 || ImagePages::recognises(content.bytes) || isPdf(content.bytes))
        return renderPage(request, rendition);
    if (std::optional<Extract> extract = extractDocument(content)) {
        if (!extract->sheets.isEmpty())
            return renderGrid(*extract, rendition);
        if (!extract->problems.isEmpty())
            throw InputError(extract->problems.first().detail);
    } else if (const MessageParts mail = partsOfEmail(content); !mail.html.isEmpty()) {
        return renderHtml(mail.html, mail.pictures, request.width, rendition);
    } else if (!mail.body.isEmpty() || !mail.attachments.isEmpty()) {
        throw InputError("This message was sent as plain text, with no formatting.");
    } else if (const QString text = decodeText(content.bytes, charsetInMarkup(content.bytes));
               opensAsHtml(text) || content.name.section(u'.', -1).toLower().startsWith("htm")) {
        return renderHtml(text, {}, request.width, rendition);
    }
    throw InputError("Winnow shows this kind of file only as text.");
}

} // namespace

Rendition renditionOf(const RenditionRequest& request)
{
    Rendition rendition;
    try {
        render(request, rendition);
    } catch (const Error& error) {
        rendition.remark = error.message();
    }
    return rendition;
}

} // namespace winnow
