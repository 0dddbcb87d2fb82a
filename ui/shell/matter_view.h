#pragma once

#include "engine/workbench/workbench.h"
#include "ui/review/review_page.h"

#include <QTabWidget>

namespace winnow::ui {

/// An open matter: its workspaces, and the status line under them.
class MatterView : public QWidget {
    Q_OBJECT

public:
    /// Throws if the matter cannot be opened.
    MatterView(const QString& path, const QString& reviewer);
    ~MatterView() override;

    Workbench& workbench() { return m_workbench; }
    ReviewPage& review() { return *m_review; }
    QWidget& workspace() { return *m_workspaces->currentWidget(); }
    void showWorkspace(QWidget& page);
    /// Saves what is waiting to be saved. False if that failed, in which case the matter must stay open.
    bool prepareToClose() { return m_review->saveChoices(); }

Q_SIGNALS:
    /// The user wants this computer's copy of a team's matter removed.
    void leaveWanted();

private:
    void addWorkspace(QWidget* page, const QString& name);
    void addNextTab();
    void showStatus();
    void showConnection();

    Workbench m_workbench;
    QTabWidget* m_workspaces;
    QWidgetList m_withoutTabs; ///< Styling them all at once would stall the window, so they get their tabs in turn.
    QTimer m_adding;
    ReviewPage* m_review;
    Notice* m_failure = new Notice(Notice::Dismissal::ByButton);
    QLabel* m_coded = caption({}, "muted");
    QLabel* m_learning = caption({}, "muted");
    QLabel* m_connection = caption({}, "muted");
    QLabel* m_lastAction = caption({}, "muted");
};

} // namespace winnow::ui
