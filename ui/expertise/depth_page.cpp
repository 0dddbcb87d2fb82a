#include "ui/expertise/depth_page.h"

#include "ui/widgets/painting.h"
#include "ui/widgets/theme.h"

#include <QListWidget>

namespace winnow::ui {
namespace {

QString describe(const PracticeDepth& depth)
{
    return grouped(depth.recorded) + " recorded" +
           (depth.inferred ? " + " + grouped(depth.inferred) + " inferred" : "") + "  ·  " +
           counted(depth.matters, "matter");
}

} // namespace

DepthPage::DepthPage(const FirmContext& context) : FirmPage(context), m_chart(new QListWidget)
{
    m_chart->setAccessibleName("Depth by practice");
    m_chart->setItemDelegate(new RowDelegate(
        this, [this](QPainter& painter, QRect area, int row) { paintBar(painter, area, m_bars[row]); }));
    QLayout* chart = column({title("Attorneys in each practice area"),
                             label("Solid bars are recorded tags and hatched ones are inferred. Departed attorneys are "
                                   "not counted. Enter lists a practice's attorneys.",
                                   "muted"),
                             {m_chart, 1}});
    setLayout(row({card(padded(chart, 16, 14))}));
    setFocusProxy(m_chart);
    watch(m_counting);
    connect(m_chart, &QListWidget::activated, this,
            [this](const QModelIndex& index) { m_context.openPractice(m_bars[index.row()].practice); });
}

void DepthPage::refresh(const AdvisorPointer& advisor)
{
    m_counting.start(
        [advisor](const Monitor&) {
            std::vector<Bar> bars;
            for (const PracticeDepth& depth : depthOf(*advisor))
                bars.push_back({advisor->firm.practices[std::ssize(bars)].name, depth});
            // A group's bar would dwarf those under it, unless it is a tag in its own right.
            std::erase_if(bars, [&firm = advisor->firm](const Bar& bar) {
                const auto isTagged = [&](const Attorney& each) { return each.practices().contains(bar.practice); };
                return std::ranges::count(firm.practices, bar.practice, &Practice::group) > 0 &&
                       std::ranges::none_of(firm.attorneys, isTagged);
            });
            std::ranges::sort(bars, {}, [](const Bar& bar) { return std::pair(-bar.attorneys(), bar.practice); });
            return bars;
        },
        [this](std::vector<Bar> bars) {
            const int row = std::max(0, m_chart->currentRow());
            m_chart->clear();
            m_bars = std::move(bars);
            for (const Bar& bar : m_bars)
                (new QListWidgetItem(bar.practice + ": " + describe(bar.depth), m_chart))
                    ->setSizeHint({0, fontMetrics().height() * 2});
            m_chart->setCurrentRow(row);
        });
}

void DepthPage::paintBar(QPainter& painter, const QRect& area, const Bar& bar) const
{
    const int names = area.width() / 4;
    const int figures = fontMetrics().horizontalAdvance("0,000 recorded + 000 inferred  ·  00,000 matters");
    const double step = double(std::max(0, area.width() - names - figures)) / std::max(1, m_bars.front().attorneys());
    const int line = fontMetrics().height();
    const int top = area.center().y() - line / 2;
    paintLine(painter, {area.left(), top, names - 12, line}, bar.practice, font(), theme().text);
    const QRectF recorded(area.left() + names, top, step * bar.depth.recorded, line);
    const QRectF inferred(recorded.right(), top, step * bar.depth.inferred, line);
    painter.fillRect(recorded, theme().accent);
    painter.fillRect(inferred, blend(theme().paper, theme().accent, 0.2));
    painter.fillRect(inferred, QBrush(theme().accent, Qt::BDiagPattern));
    paintLine(painter, {int(inferred.right()) + 8, top, figures, line}, describe(bar.depth), scaledFont(0.92),
              theme().muted);
}

} // namespace winnow::ui
