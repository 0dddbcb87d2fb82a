#pragma once

#include "engine/intake/rendition.h"

#include <QAbstractScrollArea>
#include <QImage>

namespace winnow::ui {

QImage imageOf(const RawPicture& picture);

/// One page of a PDF or a scan, as wide as the view or enlarged.
class PageView : public QAbstractScrollArea {
    Q_OBJECT

public:
    PageView();

    /// Shows a page from its top. The zoom and the turn stay.
    void display(const RawPicture& page);
    /// Forgets the page, the zoom and the turn.
    void clear();
    /// Steps through the width of the view, half as much again, twice that, and the whole page.
    void zoom();
    /// Turns the page a quarter clockwise.
    void turn();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void fit();

    QImage m_page;
    QImage m_shown;
    size_t m_zoom = 0;
    int m_turns = 0;
};

} // namespace winnow::ui
