#pragma once

#include "engine/deliver/redactions.h"
#include "ui/review/passage_bar.h"

namespace winnow::ui {

/// Under the viewer: marks the open document's privileged passages, and says how they will be produced.
class RedactionBar : public QWidget {
    Q_OBJECT

public:
    /// The keys work anywhere in `page`.
    RedactionBar(Workbench& workbench, Viewer& viewer, PassageBar& passages, QWidget* page);

    /// Follows the viewer to its document.
    void refresh();

private:
    void describe();
    void redact();
    void unredact();
    void preview();
    void change(const std::function<void(Database&)>& write);

    Workbench& m_workbench;
    Viewer& m_viewer;
    PassageBar& m_passages;
    QAction* m_redact;
    QAction* m_unredact;
    QAction* m_preview;
    QList<Redaction> m_redactions;
    bool m_isStale = false;
    Notice* m_status = new Notice;
    Job m_finding, m_previewing;
};

} // namespace winnow::ui
