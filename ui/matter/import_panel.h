#pragma once

#include "engine/workbench/workbench.h"
#include "ui/widgets/notice.h"

namespace winnow::ui {

class LoadFilePreview;

/// Chooses what to import, and shows how the import goes.
class ImportPanel : public QFrame {
    Q_OBJECT

public:
    explicit ImportPanel(Workbench& workbench);

Q_SIGNALS:
    void reviewWanted();

private:
    QString source() const;
    void previewCustodians();
    void start(DateOrder order);
    void showFailure(const QString& message, const std::exception_ptr& error);

    Workbench& m_workbench;
    QLineEdit* m_source = lineEdit("Source", "A folder, mailbox, archive, document or load file");
    QLineEdit* m_custodian = lineEdit("Custodian", "Custodian, if it is all one person's");
    QLabel* m_preview = label({}, "muted");
    Notice* m_outcome = new Notice;
    LoadFilePreview* m_loadFile;
    QWidget* m_dateOrders;
    QPushButton* m_review;
    Job m_previewing;
};

} // namespace winnow::ui
