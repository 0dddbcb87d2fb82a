#pragma once

#include "engine/workbench/originals.h"
#include "engine/workbench/workbench.h"
#include "ui/widgets/notice.h"

#include <QStackedLayout>
#include <QTemporaryDir>

namespace winnow {
struct Reading;
}

namespace winnow::ui {

class FormattedView;
class GridView;
class PageView;
class Viewer;

/// The open document: as text, which is how each one opens, or on request as it looks.
class DocumentPane : public QWidget {
    Q_OBJECT

public:
    /// Its keys become those of `owner`.
    DocumentPane(const Workbench& workbench, Viewer* text, QWidget* owner);

    /// The buttons that switch the view, for the owner to place.
    QWidget* switches() const { return m_switches; }
    /// Shows the document in the text viewer. Another view stays only while the document is the same.
    void display(const std::shared_ptr<const Reading>& reading);
    /// Scrolls whichever view is shown by a screen, and on into the next or previous page or sheet.
    void turnPage(int by);

private:
    void addKeys();
    void showText();
    void request(int page);
    void present(const Rendition& rendition, int page);
    void step(int by);
    void openOriginal();

    const Workbench& m_workbench;
    QWidget* m_owner;
    std::shared_ptr<const Reading> m_reading;
    Viewer* m_text;
    PageView* m_page;
    GridView* m_grid;
    FormattedView* m_formatted;
    QStackedLayout* m_views = new QStackedLayout;
    Notice* m_remark = new Notice;
    QPushButton* m_switch;
    QWidget* m_switches;
    QLabel* m_place = caption({}, "muted");
    QWidget* m_pageTools;
    int m_pageNumber = 0;
    int m_pageCount = 0;
    std::optional<QTemporaryDir> m_copies;
    Job m_rendering, m_copying;
};

} // namespace winnow::ui
