#include "engine/report/pdf.h"

#include "engine/text/file.h"
#include "engine/text/wording.h"

#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QTextDocument>
#include <span>

namespace winnow {
namespace {

/// Every cell is escaped here, so users' text stays text.
QString htmlOf(const Cell& cell)
{
    const auto* number = std::get_if<double>(&cell);
    return number ? grouped(qint64(*number)) : std::get<QString>(cell).toHtmlEscaped();
}

QString htmlOf(const Sheet& sheet, bool startsPage)
{
    const auto holdsNumbers = [&](size_t column) {
        return std::ranges::any_of(sheet.rows,
                                   [&](const auto& row) { return column < row.size() && row[column].index() == 1; });
    };
    QString html =
        (startsPage ? "<h3 style='page-break-before: always'>" : "<h3>") + sheet.name.toHtmlEscaped() + "</h3>";
    const size_t notes = size_t(std::max(sheet.headerRow, 0));
    for (const std::vector<Cell>& row : std::span(sheet.rows).first(notes))
        html += row.empty() ? QString() : "<p>" + htmlOf(row.front()) + "</p>";

    QStringList alignments;
    html += "<table width='100%' cellpadding='4' style='border-collapse: collapse'>";
    for (bool isHeader = sheet.headerRow >= 0; const std::vector<Cell>& row : std::span(sheet.rows).subspan(notes)) {
        html += isHeader ? "<thead><tr style='font-weight: 600' bgcolor='#eef0f3'>" : "<tr>";
        for (size_t column = 0; column < row.size(); ++column) {
            if (qsizetype(column) == alignments.size())
                alignments << (holdsNumbers(column) ? "right" : "left");
            const bool isShort = row[column].index() == 1 || (column == 0 && htmlOf(row[column]).size() < 20);
            html += QString(isHeader && column == 1 && alignments[1] == "left" ? "<td width='30%'" : "<td") +
                    " align='" + alignments[qsizetype(column)] +
                    "' style='padding-left: 8px; border-bottom: 1px solid #d0d4da" +
                    (isShort ? "; white-space: nowrap'>" : "'>") + htmlOf(row[column]) + "</td>";
        }
        html += std::exchange(isHeader, false) ? "</tr></thead>" : "</tr>";
    }
    return html + "</table>";
}

} // namespace

void writePdf(const QString& path, const QString& title, const std::vector<Sheet>& sheets)
{
    QByteArray bytes;
    QBuffer buffer(&bytes);
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&buffer);
    pdf.setTitle(title);
    pdf.setCreator("Winnow");
    pdf.setResolution(96);
    pdf.setPageLayout({QPageSize(QPageSize::Letter), QPageLayout::Landscape, {0.6, 0.6, 0.6, 0.4}, QPageLayout::Inch});

    QFont font("Inter", 9);
    font.setHintingPreference(QFont::PreferNoHinting);
    constexpr int footer = 28;
    const QSizeF page(pdf.width(), pdf.height() - footer);
    QString html = "<h2>" + title.toHtmlEscaped() + "</h2>";
    for (const Sheet& sheet : sheets)
        html += htmlOf(sheet, &sheet != &sheets.front());
    QTextDocument text;
    text.documentLayout()->setPaintDevice(&pdf);
    text.setDefaultFont(font);
    text.setUseDesignMetrics(true);
    text.setPageSize(page);
    text.setHtml(html);

    QPainter painter(&pdf);
    painter.setFont(font);
    for (int number = 0, count = text.pageCount(); number < count; ++number) {
        if (number > 0)
            pdf.newPage();
        painter.drawText(QRectF(0, page.height(), page.width(), footer), Qt::AlignRight | Qt::AlignBottom,
                         QString("Page %1 of %2").arg(number + 1).arg(count));
        QAbstractTextDocumentLayout::PaintContext context;
        context.palette.setColor(QPalette::Text, Qt::black); // Whatever colours the window has.
        context.clip = {{0, number * page.height()}, page};
        painter.save();
        painter.translate(-context.clip.topLeft());
        painter.setClipRect(context.clip);
        text.documentLayout()->draw(&painter, context);
        painter.restore();
    }
    painter.end();
    saveFile(path, bytes);
}

} // namespace winnow
