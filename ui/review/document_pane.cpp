#include "ui/review/document_pane.h"

#include "engine/text/wording.h"
#include "ui/review/formatted_view.h"
#include "ui/review/grid_view.h"
#include "ui/review/page_view.h"
#include "ui/review/viewer.h"
#include "ui/widgets/keys.h"
#include "ui/widgets/theme.h"

#include <QDesktopServices>
#include <QDir>
#include <QScrollBar>

namespace winnow::ui {
namespace {

QPushButton* link(const QString& text, const std::function<void()>& pressed)
{
    QPushButton* made = button(text, pressed, "link");
    made->setFocusPolicy(Qt::NoFocus);
    made->setFont(scaledFont(0.92));
    return made;
}

QString otherViewOf(const QString& type)
{
    if (type.startsWith("xls") || type == u"ods")
        return "Grid";
    return type == u"email" || type == u"html" ? "Formatted" : "Page";
}

/// Who wrote to whom, for above a formatted message.
QString headerOf(const Metadata& about)
{
    QString html;
    for (const auto& [name, value] : {std::pair{"Subject", about.subject},
                                      {"From", about.from},
                                      {"To", about.to},
                                      {"Cc", about.cc},
                                      {"Bcc", about.bcc}})
        if (constexpr int longest = 300; !value.isEmpty())
            html += QString("<div><b>%1:</b> %2%3</div>")
                        .arg(name, value.left(longest).toHtmlEscaped(),
                             value.size() > longest ? "… (the text lists all)" : "");
    return html.isEmpty() ? html : html + "<hr>";
}

} // namespace

DocumentPane::DocumentPane(const Workbench& workbench, Viewer* text, QWidget* owner)
    : m_workbench(workbench), m_owner(owner), m_text(text), m_page(new PageView), m_grid(new GridView),
      m_formatted(new FormattedView),
      m_switch(link({}, [this] { m_views->currentWidget() == m_text ? request(m_pageNumber) : showText(); })),
      m_switches(holding(row({m_switch, link("Open original", [this] { openOriginal(); })}, 2))),
      m_pageTools(holding(padded(row({link(withKey("[", "Previous"), [this] { step(-1); }), m_place,
                                      link(withKey("]", "Next"), [this] { step(1); }), Stretch(),
                                      link(withKey("Shift+Z", "Zoom"), [this] { m_page->zoom(); }),
                                      link(withKey("Shift+T", "Turn"), [this] { m_page->turn(); })}),
                                 12, 2)))
{
    for (QWidget* view : std::initializer_list<QWidget*>{m_text, m_page, m_grid, m_formatted})
        m_views->addWidget(view);
    setLayout(column({padded(row({m_remark}), 17, 0), {m_views, 1}, m_pageTools}, 4));
    m_place->setFont(scaledFont(0.92));
    addKeys();
    connect(m_text, &Viewer::revealed, this, &DocumentPane::showText);
    for (const Job* job : {&m_rendering, &m_copying})
        connect(job, &Job::failed, m_remark, &Notice::warn);
    m_switches->hide();
    showText();
}

void DocumentPane::addKeys()
{
    const auto key = [this](const QString& text, const QString& keys, const std::function<void()>& run) {
        return action(m_owner, text, {QKeySequence(keys)}, run);
    };
    key("Switch between the text and the page", "Z", [this] { m_switch->click(); });
    key("Next page or sheet", "]", [this] { step(1); });
    key("Previous page or sheet", "[", [this] { step(-1); });
    key("Zoom the page", "Shift+Z", [this] { m_page->zoom(); });
    key("Turn the page on its side", "Shift+T", [this] { m_page->turn(); });
    key("Open the original in its own program", "Shift+V", [this] { openOriginal(); })->setAutoRepeat(false);
}

void DocumentPane::display(const std::shared_ptr<const Reading>& reading)
{
    const bool same = reading && m_reading && reading->document.number == m_reading->document.number;
    m_reading = reading;
    m_text->display(reading);
    if (same)
        return;
    m_copying.cancel();
    m_switches->setVisible(reading != nullptr);
    m_pageNumber = 0;
    m_page->clear();
    showText();
}

void DocumentPane::showText()
{
    m_rendering.cancel();
    if (m_page->hasFocus() || m_grid->hasFocus())
        m_owner->setFocus();
    m_views->setCurrentWidget(m_text);
    m_pageTools->hide();
    m_remark->inform({});
    m_switch->setText(m_reading ? withKey("Z", otherViewOf(m_reading->document.metadata.type)) : QString());
}

void DocumentPane::request(int page)
{
    if (!m_reading)
        return;
    m_pageNumber = page;
    // Twice what fits, for zooming.
    m_rendering.start(
        [snapshot = m_workbench.state().snapshot, reading = m_reading, page,
         pixels = std::min(4000, qRound(2 * width() * devicePixelRatio()))](const Monitor& monitor) {
            return renditionOfDocument(snapshot->collection(), reading->document, page, pixels, monitor.stop);
        },
        [this, page](const Rendition& rendition) { present(rendition, page); });
}

void DocumentPane::present(const Rendition& rendition, int page)
{
    m_remark->inform(rendition.remark);
    if (rendition.kind == Rendition::None)
        return;
    m_switch->setText(withKey("Z", "Text"));
    m_pageTools->setVisible(rendition.kind == Rendition::Page);
    if (rendition.kind == Rendition::Page) {
        m_pageCount = rendition.pageCount;
        m_place->setText(QString("Page %1 of %2").arg(grouped(page + 1), grouped(m_pageCount)));
        m_views->setCurrentWidget(m_page);
        m_page->display(rendition.pictures.value(0));
        m_page->setFocus();
    } else if (rendition.kind == Rendition::Grid) {
        m_views->setCurrentWidget(m_grid);
        m_grid->display(rendition.sheets);
        m_grid->setFocus();
    } else {
        m_views->setCurrentWidget(m_formatted);
        m_formatted->display(
            {.pictures = rendition.pictures, .html = headerOf(m_reading->document.metadata) + rendition.html});
    }
}

void DocumentPane::step(int by)
{
    if (m_views->currentWidget() == m_grid)
        m_grid->stepSheet(by);
    else if (m_views->currentWidget() == m_page && m_pageNumber + by >= 0 && m_pageNumber + by < m_pageCount)
        request(m_pageNumber + by);
}

void DocumentPane::turnPage(int by)
{
    QWidget* view = m_views->currentWidget();
    if (view == m_text)
        return m_text->turnPage(by);
    QScrollBar* bar = (view == m_grid ? m_grid->table() : static_cast<QAbstractScrollArea*>(view))->verticalScrollBar();
    if (bar->value() != (by > 0 ? bar->maximum() : 0))
        bar->setValue(bar->value() + by * std::max(1, bar->pageStep() * 9 / 10));
    else if (!m_rendering.isRunning()) // Or a second press would skip a page that was never seen.
        step(by);
}

void DocumentPane::openOriginal()
{
    if (!m_reading)
        return;
    if (!m_copies)
        m_copies.emplace(QDir::temp().filePath("winnow-XXXXXX"));
    if (!m_copies->isValid())
        return m_remark->warn("Cannot make a folder for the copy: " + m_copies->errorString() + '.');
    m_copying.start(
        [snapshot = m_workbench.state().snapshot, reading = m_reading, folder = m_copies->path()](const Monitor&) {
            return copyToOpen(snapshot->collection(), reading->document, folder);
        },
        [this](const QString& path) {
            if (QDesktopServices::openUrl(QUrl::fromLocalFile(path)))
                m_remark->inform("Opened a read-only copy in its own program. It is deleted when the matter closes.");
            else
                m_remark->warn("No program on this computer opens this kind of file.");
        });
}

} // namespace winnow::ui
