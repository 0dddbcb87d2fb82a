#pragma once

#include "engine/intake/worksheet.h"

#include <QByteArrayList>
#include <stop_token>

namespace winnow {

/// Four bytes to a pixel (red, green, blue and one unused), row by row, so that showing it needs no decoder.
struct RawPicture {
    int width = 0;
    int height = 0;
    QByteArray pixels;
};

struct RenditionRequest {
    QByteArrayList files; ///< A document's original, or the images of its pages.
    QString name;
    int page = 0;  ///< From 0.
    int width = 0; ///< In pixels.
};

/// A document as it looks, in plain values.
struct Rendition {
    enum Kind { None, Page, Grid, Formatted };

    Kind kind = None;
    int pageCount = 0;
    QList<RawPicture> pictures; ///< The one page; or those that `html` refers to, as "picture:0" and so on.
    QList<Worksheet> sheets;
    QString html;   ///< Written anew from a few tags and styles. It refers to nothing but `pictures`.
    QString remark; ///< For the reviewer: what is left out, or why there is nothing to show.
};

/// Has a reader process make the rendition, so that this one parses nothing. Throws Error if that crashes or hangs.
Rendition requestRendition(const RenditionRequest& request, const std::stop_token& stop);

} // namespace winnow
