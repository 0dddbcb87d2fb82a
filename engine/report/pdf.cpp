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

using Cells = std::vector<Cell>;

/// For each column up to the last that has numbers, whether it has any. Empty if none has.
std::vector<bool> numberColumns(const Sheet& sheet)
{
    std::vector<bool> numbers;
    for (const Cells& row : sheet.rows)
        for (size_t column = 0; column < row.size(); ++column)
            if (std::holds_alternative<double>(row[column])) {
                numbers.resize(std::max(numbers.size(), column + 1));
                numbers[column] = true;
            }
    return numbers;
}

/// Text to the right of the numbers is too long for a column, so it goes on a line under its row.
QString htmlOf(const Cells& row, const Cells& header, const std::vector<bool>& numbers)
{
    const size_t shown = numbers.empty() ? row.size() : std::min(row.size(), numbers.size());
    QStringList remarks;
    for (size_t column = shown; column < std::min(row.size(), header.size()) && &row != &header; ++column)
        if (const QString text = htmlOf(row[column]); !text.isEmpty())
            remarks << htmlOf(header[column]) + ": " + text;

    const QString rule = "border-bottom: 1px solid #d0d4da;";
    QString html = &row == &header ? "<tr style='font-weight: 600' bgcolor='#eef0f3'>" : "<tr>";
    for (size_t column = 0; column < shown; ++column) {
        const bool isNumber = column < numbers.size() && numbers[column];
        const QString text = htmlOf(row[column]);
        html += QString("<td%1 style='padding-left: 8px;%2%3'>")
                    .arg(isNumber                                             ? " align='right'"
                         : column == 1 && &row == &header && !numbers.empty() ? " width='40%'"
                                                                              : "",
                         remarks.isEmpty() ? rule : "", column == 0 && text.size() < 20 ? "white-space: nowrap" : "") +
                text + "</td>";
    }
    if (!remarks.isEmpty())
        html += QString("</tr><tr><td style='%1'></td><td colspan='%2' style='padding-left: 8px;%1'><i>")
                    .arg(rule)
                    .arg(shown - 1) +
                remarks.join("<br>") + "</i></td>";
    return html + "</tr>";
}

QString htmlOf(const Cells& row, bool isHeader, std::span<const int> widths)
{
    QString html = isHeader ? "<tr style='font-weight: 600' bgcolor='#eef0f3'>" : "<tr>";
    for (size_t column = 0; column < row.size(); ++column)
        html +=
            QString("<td width='%1%' style='font-size: 8pt; border-bottom: 1px solid #d0d4da'>").arg(widths[column]) +
            htmlOf(row[column]).replace('\n', "<br>") + "</td>";
    return html + "</tr>";
}

QString htmlOf(const Sheet& sheet, bool startsPage, std::span<const int> widths)
{
    QString html =
        (startsPage ? "<h3 style='page-break-before: always'>" : "<h3>") + sheet.name.toHtmlEscaped() + "</h3>";
    const size_t notes = size_t(std::max(sheet.headerRow, 0));
    for (const Cells& row : std::span(sheet.rows).first(notes))
        html += row.empty() ? QString() : "<p>" + htmlOf(row.front()) + "</p>";

    const Cells none;
    const Cells& header = sheet.headerRow >= 0 ? sheet.rows.at(notes) : none;
    const std::vector<bool> numbers = numberColumns(sheet);
    html += "<table width='100%' cellpadding='4' style='border-collapse: collapse'>";
    for (const Cells& row : std::span(sheet.rows).subspan(notes)) {
        const QString line = !widths.empty() && row.size() == widths.size() ? htmlOf(row, &row == &header, widths)
                                                                            : htmlOf(row, header, numbers);
        html += &row == &header ? "<thead>" + line + "</thead>" : line;
    }
    return html + "</table>";
}

QImage imageOf(const LineChart& chart, QSize size, const QFont& font)
{
    constexpr int sharpness = 3;
    QImage image(size * sharpness, QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    painter.scale(sharpness, sharpness);
    painter.setFont(font);
    paintChart(painter, QRect({}, size), chart);
    return image;
}

} // namespace

void writePdf(const QString& path, const QString& title, const std::vector<Sheet>& sheets, const PdfStyle& style)
{
    QByteArray bytes;
    QBuffer buffer(&bytes);
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&buffer);
    pdf.setTitle(title);
    pdf.setCreator("Winnow");
    pdf.setResolution(96);
    pdf.setPageLayout({QPageSize(QPageSize::Letter), style.isProse ? QPageLayout::Portrait : QPageLayout::Landscape,
                       style.isProse ? QMarginsF(1, 1, 1, 0.7) : QMarginsF(0.6, 0.6, 0.6, 0.4), QPageLayout::Inch});

    QFont font("Inter", 9);
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setStyleStrategy(QFont::PreferNoShaping); // Its hyphen between capitals is a glyph that no search finds.
    constexpr int footer = 28;
    const QSizeF page(pdf.width(), pdf.height() - footer);
    QString html = "<h2>" + title.toHtmlEscaped() + "</h2>";
    QTextDocument text;
    if (style.chart) {
        const QSize size(pdf.width() - 20, pdf.width() / 2);
        text.addResource(QTextDocument::ImageResource, QUrl("chart"), imageOf(*style.chart, size, font));
        html += QString("<p><img src='chart' width='%1' height='%2'></p>").arg(size.width()).arg(size.height());
    }
    for (const Sheet& sheet : sheets)
        html += htmlOf(sheet, !style.isProse && (style.chart || &sheet != &sheets.front()), style.widths);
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
