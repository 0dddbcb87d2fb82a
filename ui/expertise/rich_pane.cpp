#include "ui/expertise/rich_pane.h"

#include "ui/widgets/theme.h"

#include <QEvent>
#include <QScrollBar>

namespace winnow::ui {

RichPane::RichPane(const QString& name, const Followed& followed)
{
    setAccessibleName(name);
    setOpenLinks(false);
    setTabChangesFocus(true);
    document()->setDocumentMargin(12);
    // Queued, since following a link may replace the text that holds it.
    connect(
        this, &QTextBrowser::anchorClicked, this,
        [followed](const QUrl& url) { followed(url.scheme(), url.path().toInt()); }, Qt::QueuedConnection);
}

void RichPane::display(const QString& html, Place place)
{
    const int scrolled = place == Place::Kept ? verticalScrollBar()->value() : 0;
    m_html = html;
    document()->setDefaultStyleSheet(
        QString("a { color: %1; text-decoration: none } .muted { color: %2 } .good { color: %3 } .alarm { color: %4 }"
                ".strong { font-weight: 600 } p { margin: 4px 0 0 0 } p.lead { margin-top: 10px }"
                "p.detail { margin: 2px 0 0 14px } p.quote { margin: 2px 0 0 14px; color: %2 }"
                "h2 { margin: 0; font-weight: 600 } h4 { margin: 16px 0 0 0; font-weight: 600; color: %2 }")
            .arg(theme().accent.name(), theme().muted.name(), theme().good.name(), theme().danger.name()));
    setHtml(html);
    verticalScrollBar()->setValue(scrolled);
}

void RichPane::changeEvent(QEvent* event)
{
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        display(m_html, Place::Kept);
}

QString rich::text(const QString& plain)
{
    return plain.toHtmlEscaped().replace('\n', "<br>");
}

QString rich::link(const QString& verb, int number, const QString& plain)
{
    return "<a href='" + verb + ':' + QString::number(number) + "'>" + text(plain) + "</a>";
}

QString rich::styled(const char* look, const QString& plain)
{
    return plain.isEmpty() ? plain : "<span class='" + QString(look) + "'>" + text(plain) + "</span>";
}

QString rich::paragraph(const QString& html, const char* look)
{
    return html.isEmpty() ? html : "<p class='" + QString(look) + "'>" + html + "</p>";
}

QString rich::title(const QString& plain)
{
    return "<h2>" + text(plain) + "</h2>";
}

QString rich::section(const QString& plain)
{
    return "<h4>" + text(plain) + "</h4>";
}

QString rich::dotted(QStringList parts)
{
    parts.removeAll(QString());
    return parts.join(" &nbsp;·&nbsp; ");
}

} // namespace winnow::ui
