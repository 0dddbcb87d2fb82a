#include "engine/formats/pdf_file.h"

#include "engine/text/error.h"

#include <cmath>
#include <leptonica/allheaders.h>
#include <poppler.h>

namespace winnow {

bool isPdf(QByteArrayView bytes)
{
    // Readers allow a little before the header, but then a message or an archive that holds a PDF must not pass.
    const qsizetype header = bytes.first(std::min<qsizetype>(bytes.size(), 1024)).indexOf("%PDF-");
    if (header <= 0)
        return header == 0;
    const QByteArrayView before = bytes.first(header);
    return before.count('\n') <= 2 && !before.startsWith("PK") && header < 200 && bytes.contains("endobj");
}

std::optional<PdfFile> PdfFile::open(const QByteArray& bytes, const QStringList& passwords)
{
    PdfFile file;
    file.m_bytes = bytes;
    const std::unique_ptr<GBytes, decltype(&g_bytes_unref)> data(
        g_bytes_new_static(file.m_bytes.constData(), gsize(bytes.size())), g_bytes_unref);
    for (const QString& password : QStringList{QString()} + passwords) {
        // A stream is slower than bytes, but Poppler 22.12 crashes on bytes with a wrong password.
        const std::unique_ptr<GInputStream, decltype(&g_object_unref)> stream(
            g_memory_input_stream_new_from_bytes(data.get()), g_object_unref);
        GError* error = nullptr;
        PopplerDocument* document =
            password.isEmpty() ? poppler_document_new_from_bytes(data.get(), nullptr, &error)
                               : poppler_document_new_from_stream(stream.get(), bytes.size(),
                                                                  password.toUtf8().constData(), nullptr, &error);
        if (document) {
            file.m_document.reset(document, g_object_unref);
            return file;
        }
        const bool isEncrypted = g_error_matches(error, POPPLER_ERROR, POPPLER_ERROR_ENCRYPTED);
        g_clear_error(&error);
        if (!isEncrypted)
            throw InputError("The PDF is damaged or cut short, and cannot be opened.");
    }
    return std::nullopt;
}

int PdfFile::pageCount() const
{
    return poppler_document_get_n_pages(document());
}

PdfFile::Page PdfFile::page(int index) const
{
    PopplerPage* page = index >= 0 && index < pageCount() ? poppler_document_get_page(document(), index) : nullptr;
    if (!page)
        throw InputError(QString("Page %1 is damaged or missing.").arg(index + 1));
    return {page, g_object_unref};
}

QSizeF PdfFile::sizeOf(const Page& page)
{
    QSizeF size;
    poppler_page_get_size(page.get(), &size.rwidth(), &size.rheight());
    return size.expandedTo({1, 1});
}

Bitmap PdfFile::render(const Page& page, double scale, const QList<QRectF>& areas)
{
    const QRectF whole({}, sizeOf(page));
    QRectF bounds = areas.isEmpty() ? whole : QRectF();
    for (const QRectF& area : areas)
        bounds |= area & whole;
    constexpr double longestSide = 7000;
    scale = std::min(scale, longestSide / std::max({bounds.width(), bounds.height(), 1.0}));
    const int width = std::max(1, int(std::lround(bounds.width() * scale)));
    const int height = std::max(1, int(std::lround(bounds.height() * scale)));

    const Bitmap picture = heldBitmap(pixCreateNoInit(width, height, 32));
    l_uint32* pixels = pixGetData(picture.get());
    cairo_surface_t* surface = cairo_image_surface_create_for_data(reinterpret_cast<uchar*>(pixels), CAIRO_FORMAT_RGB24,
                                                                   width, height, width * 4);
    cairo_t* cairo = cairo_create(surface);
    cairo_set_source_rgb(cairo, 1, 1, 1);
    cairo_paint(cairo);
    cairo_scale(cairo, scale, scale);
    cairo_translate(cairo, -bounds.x(), -bounds.y());
    for (const QRectF& area : areas)
        cairo_rectangle(cairo, area.x(), area.y(), area.width(), area.height());
    if (!areas.isEmpty())
        cairo_clip(cairo);
    poppler_page_render(page.get(), cairo);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);

    // Cairo's red is in the second byte, and Leptonica's in the first.
    std::for_each_n(pixels, size_t(width) * size_t(height), [](l_uint32& pixel) { pixel = pixel << 8 | 0xFF; });
    pixSetResolution(picture.get(), int(std::lround(scale * 72)), int(std::lround(scale * 72)));
    return picture;
}

} // namespace winnow
