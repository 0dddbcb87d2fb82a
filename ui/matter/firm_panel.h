#pragma once

#include "engine/workbench/workbench.h"
#include "ui/widgets/notice.h"

namespace winnow::ui {

/// Fills the firm's directory, from which the sidebar advises.
class FirmPanel : public QFrame {
    Q_OBJECT

public:
    explicit FirmPanel(Workbench& workbench);

private:
    void start();
    void describeDirectory();

    Workbench& m_workbench;
    QLabel* m_summary = label({}, "muted");
    QLineEdit* m_attorneys = lineEdit("Attorneys", "Attorneys: id, name, practices, bio");
    QLineEdit* m_matters = lineEdit("Past matters", "Past matters: id, narrative, practices, attorneys");
    QLineEdit* m_practices = lineEdit("Practice list", "Practice areas: name, description");
    Notice* m_outcome = new Notice;
    Job m_importing;
};

} // namespace winnow::ui
