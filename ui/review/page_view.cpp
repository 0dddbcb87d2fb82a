#include "ui/review/page_view.h"

#include "ui/widgets/theme.h"

#include <QPainter>
#include <QScrollBar>
#include <array>

namespace winnow::ui {
namespace {

constexpr std::array zooms{1.0, 1.5, 2.0, 0.0};
constexpr int margin = 10;

} // namespace

QImage imageOf(const RawPicture& picture)
{
    return QImage(reinterpret_cast<const uchar*>(picture.pixels.constData()), picture.width, picture.height,
                  QImage::Format_RGBX8888)
        .convertToFormat(QImage::Format_RGB32);
}

PageView::PageView()
{
    setAccessibleName("Page");
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    for (QScrollBar* bar : {horizontalScrollBar(), verticalScrollBar()})
        bar->setSingleStep(40);
}

void PageView::display(const RawPicture& page)
{
    m_page = imageOf(page);
    fit();
    verticalScrollBar()->setValue(0);
}

void PageView::clear()
{
    m_zoom = 0;
    m_turns = 0;
    display({});
}

void PageView::zoom()
{
    m_zoom = (m_zoom + 1) % zooms.size();
    fit();
}

void PageView::turn()
{
    m_turns = (m_turns + 1) % 4;
    fit();
}

void PageView::fit()
{
    const QSize room = viewport()->size().shrunkBy({margin, margin, margin, margin});
    m_shown = m_page.transformed(QTransform().rotate(90 * m_turns));
    if (!m_shown.isNull()) {
        // A small picture is not blown up to fill the view.
        const double width = std::min(room.width(), m_shown.width() * 2) * zooms[m_zoom];
        const QSizeF bounds = width > 0 ? QSizeF(width, 16'000) : QSizeF(room);
        m_shown = m_shown.scaled((bounds * devicePixelRatio()).toSize(), Qt::KeepAspectRatio, Qt::SmoothTransformation);
        m_shown.setDevicePixelRatio(devicePixelRatio());
    }
    const QSize beyond = (m_shown.deviceIndependentSize().toSize() - room).expandedTo({0, 0});
    horizontalScrollBar()->setRange(0, beyond.width());
    horizontalScrollBar()->setPageStep(room.width());
    verticalScrollBar()->setRange(0, beyond.height());
    verticalScrollBar()->setPageStep(room.height());
    viewport()->update();
}

void PageView::paintEvent(QPaintEvent*)
{
    if (m_shown.isNull())
        return;
    const QSize size = m_shown.deviceIndependentSize().toSize();
    const QRect place({std::max(margin, (viewport()->width() - size.width()) / 2) - horizontalScrollBar()->value(),
                       margin - verticalScrollBar()->value()},
                      size);
    QPainter painter(viewport());
    painter.drawImage(place.topLeft(), m_shown);
    painter.setPen(theme().line);
    painter.drawRect(place.adjusted(-1, -1, 0, 0));
}

void PageView::resizeEvent(QResizeEvent*)
{
    fit();
}

} // namespace winnow::ui
