#pragma once

#include "engine/workbench/results.h"
#include "ui/terms/detail.h"
#include "ui/terms/list_bar.h"
#include "ui/terms/term_table.h"
#include "ui/widgets/query_edit.h"

#include <QTabWidget>

namespace winnow::ui {

/// The Terms workspace: a list's live report, and the evidence for and against each term.
class TermsPage : public QWidget {
    Q_OBJECT

public:
    explicit TermsPage(Workbench& workbench);

    bool isCounting() const { return m_counting.isRunning(); }

Q_SIGNALS:
    void documentsWanted(const winnow::Finder& finder, const QString& about);
    /// Follows documentsWanted(), for a place in its one document.
    void revealWanted(const winnow::TextRange& range);
    void orderWanted(const QString& field);
    void searchWanted(const QString& query);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* reportView();
    void addDetails();
    void addKeys();

    void count();
    void showLine();
    void fillEditor();
    void open(const ReportLine& line, const DocumentSet& documents, const QString& about);
    void exportReport();

    /// Stores the list's next version, which `change` makes from its terms, and selects `place` in it: for a
    /// total's, the last term.
    void edit(int place, const QString& note, const std::function<void(QList<Term>&)>& change);
    /// Rewords the term at `place`, or adds one if that is a total's.
    void setTerm(int place, const QString& text);
    void removeTerm();
    void recolour();

    Workbench& m_workbench;
    std::shared_ptr<const TermRun> m_run;
    int m_place = ReportLine::anyTerm;   ///< Of the selected line.
    int m_editing = ReportLine::anyTerm; ///< Of the term in the editor; a total's while a new one is typed.
    QString m_edited;                    ///< What that term read when it was put in the editor.

    Notice* m_notice = new Notice(Notice::Dismissal::ByButton);
    ListBar* m_bar;
    QWidget* m_start;
    QWidget* m_report;
    QLabel* m_summary = label({}, "muted");
    TermTable* m_table = new TermTable;
    QueryEdit* m_editor;
    QTabWidget* m_details = new QTabWidget;
    Detail* m_scores = nullptr;
    Job m_counting;
    Job m_exporting;
};

} // namespace winnow::ui
