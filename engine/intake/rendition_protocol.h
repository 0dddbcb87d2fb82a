#pragma once

#include "engine/intake/reader_protocol.h"
#include "engine/intake/rendition.h"

/// `winnow-reader view` reads one request, to the end of its input, and writes one rendition.
namespace winnow {

template <typename T>
    requires std::same_as<const T, const RenditionRequest>
auto travelling(T& request)
{
    return std::tie(request.files, request.name, request.page, request.width);
}

template <typename T>
    requires std::same_as<const T, const RawPicture>
auto travelling(T& picture)
{
    return std::tie(picture.width, picture.height, picture.pixels);
}

template <typename T>
    requires std::same_as<const T, const WorksheetCell>
auto travelling(T& cell)
{
    return std::tie(cell.row, cell.column, cell.text);
}

template <typename T>
    requires std::same_as<const T, const Worksheet>
auto travelling(T& sheet)
{
    return std::tie(sheet.name, sheet.isHidden, sheet.cells, sheet.comments, sheet.hiddenRows, sheet.hiddenColumns);
}

template <typename T>
    requires std::same_as<const T, const Rendition>
auto travelling(T& rendition)
{
    return std::tie(rendition.kind, rendition.pageCount, rendition.pictures, rendition.sheets, rendition.html,
                    rendition.remark);
}

} // namespace winnow
