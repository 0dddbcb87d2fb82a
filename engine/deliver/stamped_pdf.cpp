#include "engine/deliver/stamped_pdf.h"

#include "engine/deliver/plan.h"
#include "engine/text/error.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QTextLayout>

namespace winnow {
namespace {

constexpr int dotsPerPoint = 4;
constexpr int lineHeight = 14 * dotsPerPoint;
constexpr int linesPerPage = 46;
const QString slipSheetWords = "Document withheld for privilege";

/// Letter pages with a margin of an inch, and the stamp in the bottom margin.
class StampedPages {
public:
    explicit StampedPages(const QString& title)
    {
        m_buffer.open(QIODevice::WriteOnly);
        m_pdf.setTitle(title);
        m_pdf.setCreator("Winnow");
        m_pdf.setResolution(72 * dotsPerPoint);
        m_pdf.setPageLayout(
            {QPageSize(QPageSize::Letter), QPageLayout::Portrait, QMarginsF(1, 1, 1, 0.4), QPageLayout::Inch});
    }

    QPdfWriter& device() { return m_pdf; }

    /// Without shaping, which would turn letters into ligatures that a search of the PDF misses.
    QFont font(int points)
    {
        QFont font("DejaVu Sans", points);
        font.setHintingPreference(QFont::PreferNoHinting);
        font.setStyleStrategy(QFont::PreferNoShaping);
        return {font, &m_pdf};
    }

    /// Starts a page, and stamps it.
    QPainter& turn(const QString& number, const QString& legend)
    {
        if (!(m_painter.isActive() ? m_pdf.newPage() : m_painter.begin(&m_pdf)))
            throw Error(QString("Cannot draw the page %1.").arg(number));
        const QRect page(0, 0, m_pdf.width(), m_pdf.height());
        m_painter.setPen(Qt::black);
        m_painter.setFont(font(10));
        m_painter.drawText(page, Qt::AlignLeft | Qt::AlignBottom, legend);
        m_painter.drawText(page, Qt::AlignRight | Qt::AlignBottom, number);
        return m_painter;
    }

    QByteArray finish()
    {
        m_painter.end();
        return m_buffer.data();
    }

private:
    QBuffer m_buffer;
    QPdfWriter m_pdf{&m_buffer};
    QPainter m_painter;
};

/// Calls `visit(line, number)` for each line, and returns how many there were.
int layOutLines(StampedPages& pages, QString text, const std::function<void(const QTextLine&, int)>& visit)
{
    QTextCharFormat black;
    black.setBackground(Qt::black);
    black.setForeground(Qt::white);
    QTextOption wrapping;
    wrapping.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    wrapping.setUseDesignMetrics(true);
    wrapping.setTabStopDistance(36 * dotsPerPoint);
    const QFont font = pages.font(10);

    text.replace("\r\n", "\n");
    for (QChar& c : text)
        if (c != u'\t' && (c.category() == QChar::Other_Control || c == QChar::ParagraphSeparator))
            c = c.isSpace() ? u'\n' : u' ';
    int lines = 0;
    for (const QString& paragraph : text.trimmed().split(u'\n')) {
        QTextLayout layout(paragraph, font, &pages.device());
        QList<QTextLayout::FormatRange> boxes;
        for (qsizetype at = 0; (at = paragraph.indexOf(redactionMark, at)) >= 0; ++at)
            boxes.append({int(at), int(redactionMark.size()), black});
        layout.setFormats(boxes);
        layout.setTextOption(wrapping);
        layout.setCacheEnabled(true);
        layout.beginLayout();
        for (QTextLine line; (line = layout.createLine()).isValid();)
            line.setLineWidth(pages.device().width());
        layout.endLayout();
        for (int line = 0; line < layout.lineCount(); ++line)
            visit(layout.lineAt(line), lines++);
    }
    return lines;
}

} // namespace

int pagesOfRedacted(const QString& text)
{
    StampedPages pages({});
    return (layOutLines(pages, text, [](const QTextLine&, int) {}) + linesPerPage - 1) / linesPerPage;
}

QByteArray redactedPdf(const QString& text, const BatesRange& bates)
{
    StampedPages pages(bates.begin());
    const int count = pagesOfRedacted(text);
    QPainter* painter = nullptr;
    layOutLines(pages, text, [&](const QTextLine& line, int number) {
        // A replacement can be shorter than what it replaces. Its last page then stands for the remaining numbers.
        if (const int page = number / linesPerPage; number % linesPerPage == 0)
            painter =
                &pages.turn(bates.ofPage(page) + (page + 1 == count && count < bates.pages ? " - " + bates.end() : ""),
                            "Redacted for privilege");
        line.draw(painter, QPointF(0, number % linesPerPage * lineHeight));
    });
    return pages.finish();
}

QString slipSheetText(const BatesRange& bates)
{
    return slipSheetWords + "\n\n" + bates.text() + '\n';
}

QByteArray slipSheetPdf(const BatesRange& bates)
{
    StampedPages pages(bates.begin());
    QPainter& painter = pages.turn(bates.text(), {});
    painter.setFont(pages.font(18));
    painter.drawText(QRect(0, 0, pages.device().width(), linesPerPage * lineHeight), Qt::AlignCenter, slipSheetWords);
    return pages.finish();
}

} // namespace winnow
