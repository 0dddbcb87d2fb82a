#pragma once

#include "ui/shell/matter_view.h"

#include <QMainWindow>

namespace winnow::ui {

/// The window: the welcome page, one open matter or the firm's expertise, under the menus.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();

    /// If the matter cannot be opened, the window says why and stays as it was, or offers a backup if that would help.
    void openMatter(const QString& path);
    /// Null while no matter is open.
    MatterView* view() const { return qobject_cast<MatterView*>(m_page); }

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void addMenus();
    void setPage(QWidget* page);
    void showWelcome();
    void showSafety(const QString& path);
    void newMatter();
    void chooseMatter();
    void joinMatter();
    void leaveMatter();
    void openSample();
    void openExpertise();
    void askReviewer();

    Notice* m_failure = new Notice(Notice::Dismissal::ByButton);
    QBoxLayout* m_layout;
    QWidget* m_page = nullptr;
    QMenu* m_actionsMenu = nullptr;
    Job m_making;
};

} // namespace winnow::ui
