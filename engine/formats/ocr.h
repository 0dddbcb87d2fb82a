#pragma once

#include "engine/formats/extract.h"

#include <memory>

struct Pix;

namespace winnow {

/// A picture in memory, as Leptonica holds it.
using Bitmap = std::shared_ptr<Pix>;

/// Takes over `pix`. Throws InputError if it is null.
Bitmap heldBitmap(Pix* pix);

/// The pages of a PNG, JPEG, JPEG 2000, GIF, BMP, WebP or TIFF file. Only a TIFF has more than one.
class ImagePages {
public:
    static constexpr qint64 pixelLimit = 200'000'000;

    static bool recognises(QByteArrayView bytes);

    /// Throws InputError if the file is damaged, as page() does.
    explicit ImagePages(QByteArray bytes);

    int count() const { return m_count; }
    /// From 0, with square pixels and on white.
    Bitmap page(int index) const;

private:
    QByteArray m_bytes;
    bool m_isTiff = false;
    int m_count = 1;
};

struct Recognised {
    QString text;
    bool isDoubtful = false; ///< Whether much of what looks like text could not be made out.
};

/// The English words in a picture, whichever way up it is. Throws Error if Tesseract cannot start.
Recognised recognise(const Bitmap& picture);

/// Notes a page that OCR could hardly read.
void noteDoubtfulPage(int number, Extract& extract);

/// Reads a scan or a photograph, page by page.
void readImage(const QByteArray& bytes, Extract& extract);

} // namespace winnow
