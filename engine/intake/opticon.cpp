#include "engine/intake/opticon.h"

#include "engine/text/file.h"
#include "engine/text/header_row.h"

#include <QRegularExpression>

namespace winnow {
namespace {

enum Group : std::uint8_t { Id = 1, Separator, Image, Break, Pages };

/// Id, volume, image, "Y" on a first page, folder, box, and pages. The image's name is what shows where its path ends.
QRegularExpressionMatch pageIn(QStringView line)
{
    static const QRegularExpression form(
        R"(^([^,;\t|]+)([,;\t|])[^,;\t|]*\2(.+?\.\w{2,4}) *(?:\2 *([YN]?) *(?:\2[^,;\t|]*(?:\2[^,;\t|]*(?:\2 *(\d*) *\2*)?)?)?)?$)",
        QRegularExpression::CaseInsensitiveOption);
    constexpr qsizetype longestRow = 4096;
    return form.match(line.size() > longestRow ? QString() : line.toString().remove('"').remove(u'\x1A').trimmed());
}

} // namespace

bool isOpticon(QStringView text)
{
    return std::ranges::any_of(text.split(u'\n', Qt::SkipEmptyParts).mid(0, headerSearchRows),
                               [](QStringView line) { return pageIn(line).hasMatch(); });
}

std::vector<OpticonDocument> readOpticon(const QString& path, QStringView text)
{
    std::vector<OpticonDocument> documents;
    for (int row = 0; const QStringView line : text.split(u'\n')) {
        ++row;
        const QRegularExpressionMatch page = pageIn(line);
        if (!page.hasMatch()) {
            if (!documents.empty() && std::ranges::any_of(line, [](QChar c) { return c.isLetterOrNumber(); }))
                refuseFile(path, QString("row %1 is not a page's id, volume and image").arg(row));
            continue;
        }
        if (documents.empty() || page.captured(Break).toUpper() == "Y")
            documents.push_back({row, page.captured(Id).trimmed(), {}, page.captured(Pages).toInt()});
        OpticonDocument& document = documents.back();
        document.pagesLacking = std::max(document.pagesLacking - 1, 0);
        if (const QString image = page.captured(Image).trimmed(); !document.images.endsWith(image))
            document.images << image;
    }
    for (OpticonDocument& document : documents)
        if (document.images.size() == 1) // Its one file may hold every page.
            document.pagesLacking = 0;
    return documents;
}

} // namespace winnow
