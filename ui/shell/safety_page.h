#pragma once

#include "engine/workbench/backups.h"
#include "ui/widgets/notice.h"
#include "ui/widgets/text_table.h"

namespace winnow::ui {

/// Checks a matter, backs it up and restores it. The matter is closed meanwhile, and may be too damaged to open.
class SafetyPage : public QWidget {
    Q_OBJECT

public:
    SafetyPage(MatterFolder folder, QString reviewer);

Q_SIGNALS:
    void openWanted(const QString& path);
    void restored();

private:
    QWidget* backupsCard();
    QWidget* checkCard();
    /// Off while there is work under way.
    QPushButton* idleButton(const QString& text, const std::function<void()>& pressed, const char* role = "");
    void list();
    void backUpNow();
    void offerRestore();
    void restore(const Backup& backup);
    void check();

    MatterFolder m_folder;
    QString m_reviewer;
    QList<Backup> m_listed;
    Notice* m_outcome = new Notice;
    QLabel* m_aboutBackups = label({}, "muted");
    TextTable* m_backups = new TextTable("Backups", {"Made", "Why", "Holds"}, 2);
    TextTable* m_parts = new TextTable("Check", {"Part", "Result", "Detail"}, 2);
    Job m_listing, m_working;
};

} // namespace winnow::ui
