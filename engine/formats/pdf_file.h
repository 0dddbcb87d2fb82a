#pragma once

#include "engine/formats/ocr.h"

#include <QRectF>

struct _PopplerDocument;
struct _PopplerPage;

namespace winnow {

bool isPdf(QByteArrayView bytes);

/// An open PDF.
class PdfFile {
public:
    using Page = std::shared_ptr<_PopplerPage>;

    /// Nothing if it needs a password and none of these fits. Throws InputError if it is damaged, as page() does.
    static std::optional<PdfFile> open(const QByteArray& bytes, const QStringList& passwords);

    _PopplerDocument* document() const { return m_document.get(); }
    int pageCount() const;
    /// From 0.
    Page page(int index) const;

    /// In points.
    static QSizeF sizeOf(const Page& page);
    /// Draws the page at `scale` pixels to a point; or, if there are any `areas`, only those.
    static Bitmap render(const Page& page, double scale, const QList<QRectF>& areas = {});

private:
    QByteArray m_bytes;
    std::shared_ptr<_PopplerDocument> m_document;
};

void readPdf(const QByteArray& bytes, const QStringList& passwords, Extract& extract);

/// Adds the words and values of an XFA form, of which the pages may show nothing. Notes if it finds none.
void readXfaForm(const QByteArray& pdf, Extract& extract);

} // namespace winnow
