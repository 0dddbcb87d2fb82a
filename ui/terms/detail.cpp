#include "ui/terms/detail.h"

#include "ui/widgets/theme.h"

namespace winnow::ui {

Detail::Detail()
{
    m_note->setFont(scaledFont(0.92));
    m_note->setAccessibleName("Note");
    connect(&m_job, &Job::failed, this, [this](const QString& message) {
        present(message, false);
        setRole(m_note, "error");
    });
}

void Detail::setContent(QWidget* content)
{
    m_content = content;
    QSizePolicy policy = content->sizePolicy();
    policy.setRetainSizeWhenHidden(true);
    content->setSizePolicy(policy);
    setLayout(padded(column({m_note, {content, 1}}), 12, 6));
    setFocusProxy(content);
}

void Detail::setLine(std::optional<ReportLine> line)
{
    // While the same term is counted again, what was shown stays, so that a list keeps its place.
    if (!line || !m_line || line->place() != m_line->place())
        present({}, false);
    m_line = std::move(line);
    restart();
}

void Detail::showEvent(QShowEvent*)
{
    if (m_isStale)
        restart();
}

void Detail::restart()
{
    m_job.cancel();
    m_isStale = !isVisible();
    if (m_isStale || !m_line)
        return;
    if (m_line->row() && m_line->row()->hasFailed())
        return present("This term is faulty, so nothing is known about it. Correct it under the list.", false);
    m_note->setText("Counting…");
    refresh();
}

void Detail::present(const QString& note, bool hasContent)
{
    m_note->setText(note);
    setRole(m_note, "muted");
    // The note holds the focus while there is no content, or Qt would pass it to some other part of the window.
    const bool hadFocus = isAncestorOf(window()->focusWidget());
    if (hadFocus && !hasContent)
        m_note->setFocus();
    m_content->setVisible(hasContent);
    if (hasContent && m_note->hasFocus())
        m_content->setFocus();
}

void Detail::openDocuments(std::span<const DocumentNumber> documents, const QString& which)
{
    Q_EMIT opened(*m_line, setOf(documents, m_line->run().state.snapshot->size()),
                  m_line->name().left(120) + ", " + which);
}

} // namespace winnow::ui
