#pragma once

#include "engine/workbench/producing.h"
#include "ui/matter/holds_panel.h"
#include "ui/widgets/query_edit.h"

namespace winnow::ui {

/// Checks and writes productions, and lists those that have gone out.
class ProductionPage : public QWidget {
    Q_OBJECT

public:
    explicit ProductionPage(Workbench& workbench);

Q_SIGNALS:
    void documentsWanted(const winnow::Finder& finder, const QString& about);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* form();
    /// With `thenProduce`, a clean check goes on to ask for confirmation, and a refusal opens the held documents.
    void check(bool thenProduce);
    void showCheck();
    void confirm(const ProductionRequest& request);
    void write(const ProductionRequest& request);
    void planWaiver();
    void askToWaive(const WaiverPlan& plan);
    void showFailure(const QString& message, const std::exception_ptr& error);
    void listProductions();

    Workbench& m_workbench;
    QueryEdit* m_query;
    QLineEdit* m_prefix = lineEdit("Bates prefix", "ACME");
    QLineEdit* m_start = lineEdit("First number", "The next free one");
    QLineEdit* m_folder = lineEdit("Folder", "A new or empty folder");
    QPushButton* m_waive = button("&Waive…", [this] { planWaiver(); });
    Notice* m_outcome = new Notice;
    HoldsPanel* m_holds;
    QLabel* m_advice = label({}, "muted");
    TextTable* m_history;
    QList<ProductionRecord> m_productions;
    QString m_summary; ///< Of the last check; empty if there is none to keep up to date.
    QStringList m_notices;
    Job m_working;
};

} // namespace winnow::ui
