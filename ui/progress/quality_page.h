#pragma once

#include "engine/review/reviewers.h"
#include "engine/workbench/quality.h"
#include "engine/workbench/workbench.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/text_table.h"

#include <QSpinBox>

namespace winnow::ui {

/// Where the lead catches mistakes: the queues of quality control, each reviewer's record, and the audit log.
class QualityPage : public QWidget {
    Q_OBJECT

public:
    explicit QualityPage(Workbench& workbench);

Q_SIGNALS:
    void documentsWanted(const winnow::Finder& finder, const QString& about);
    void failed(const QString& message);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    struct Reviewer {
        ReviewerRecord record;
        QualityQueue sample;
        QualityFindings toCheck;
    };

    /// Works only while the page is in view.
    void refresh();
    /// Counts the first queue that is still to be counted, then the rest.
    void countNext();
    void showQueues();
    void showReviewers();
    void check(const QualityQueue& queue, const std::optional<QualityFindings>& findings);
    void openReviewer(int row, int column);
    void exportLog();

    Workbench& m_workbench;
    QList<QualityQueue> m_queues;
    QList<QualityQueue> m_uncounted;
    QHash<QString, QualityFindings> m_findings; ///< By id, for those that have been counted.
    QList<Reviewer> m_reviewers;
    bool m_isBehind = false;
    TextTable* m_queueTable = new TextTable("Queues to check", {"Queue", "#To check", ""}, 2);
    TextTable* m_reviewerTable = new TextTable(
        "Reviewers", {"Reviewer", "#Coded", "#Per hour", "#Checked", "#Overturned", "#Rate", "#Sample to check"}, 0);
    QLabel* m_noReviewers = label("Nobody has coded by hand yet.", "muted");
    QLabel* m_exported = label({}, "good");
    QSpinBox* m_percent = new QSpinBox;
    Job m_counting, m_tallying, m_exporting;
};

} // namespace winnow::ui
