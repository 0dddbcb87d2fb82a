#include "ui/progress/quality_page.h"

#include "engine/text/wording.h"
#include "engine/workbench/audit.h"
#include "ui/widgets/dialogs.h"

#include <QDir>

namespace winnow::ui {

QualityPage::QualityPage(Workbench& workbench) : m_workbench(workbench)
{
    m_percent->setAccessibleName("Sample size");
    m_percent->setRange(1, 100);
    m_percent->setSuffix("%");
    m_percent->setValue(QualityQueue().percent);
    const auto exporting = [this] { exportLog(); };
    action(this, "Export the audit log…", {QKeySequence("Ctrl+E")}, exporting);
    QLayout* queues =
        column({row({title("Queues to check"), {m_exported, 1}, button("Export the audit log…", exporting)}, 16),
                label("Enter opens a queue in Review. There, Enter confirms a call and a choice corrects "
                      "it; either takes the document off the queue.",
                      "muted"),
                {m_queueTable, 1}});
    QLayout* reviewers =
        column({row({title("Reviewers"), Stretch(), caption("Sample", "muted"), m_percent,
                     caption(QString("of each one's documents, and at least %1").arg(smallestQualitySample), "muted")}),
                label("Checked: someone else has since confirmed or changed the call. The rate is the share of those "
                      "that were changed. Enter opens the reviewer's random sample.",
                      "muted"),
                m_noReviewers,
                {m_reviewerTable, 1}});
    setLayout(column({{card(padded(queues, 16, 12)), 2}, {card(padded(reviewers, 16, 12)), 1}}, 10));
    setFocusProxy(m_queueTable);
    setTabOrder(m_queueTable, m_reviewerTable);

    connect(m_queueTable, &TextTable::rowOpened, this, [this](int row) {
        const QualityQueue& queue = m_queues[row];
        check(queue, m_findings.contains(queue.id) ? std::optional(m_findings[queue.id]) : std::nullopt);
    });
    connect(m_reviewerTable, &TextTable::rowOpened, this, &QualityPage::openReviewer);
    connect(m_percent, &QSpinBox::valueChanged, this, &QualityPage::refresh);
    for (const Job* job : {&m_counting, &m_tallying, &m_exporting})
        connect(job, &Job::failed, this, &QualityPage::failed);
    connect(&m_exporting, &Job::failed, m_exported, &QLabel::clear);
    for (const auto change : {&Workbench::documentsChanged, &Workbench::codingChanged, &Workbench::scoresChanged})
        connect(&workbench, change, this, &QualityPage::refresh);
}

void QualityPage::showEvent(QShowEvent*)
{
    m_findings.clear();
    refresh();
}

void QualityPage::hideEvent(QHideEvent*)
{
    m_counting.cancel();
}

void QualityPage::refresh()
{
    if (!isVisible() || !m_workbench.state().snapshot || m_workbench.isBlind())
        return;
    m_tallying.start(
        [state = m_workbench.state(), percent = m_percent->value()](const Monitor& monitor) {
            QList<Reviewer> reviewers;
            for (const ReviewerRecord& record : reviewerRecords(state.fields, state.coding)) {
                throwIfStopped(monitor.stop);
                QualityQueue sample = reviewerSample(state.fields, record.name);
                sample.percent = percent;
                reviewers.append({record, sample, findingsOf(state, sample)});
            }
            return reviewers;
        },
        [this](QList<Reviewer> reviewers) {
            m_reviewers = std::move(reviewers);
            showReviewers();
        });
    // A team's decisions fold into the next round, so that the count is never starved.
    m_isBehind = m_counting.isRunning();
    if (m_isBehind)
        return;
    m_uncounted = m_queues = qualityQueues(m_workbench.state().fields);
    std::ranges::stable_partition(m_uncounted, [](const QualityQueue& queue) { return !queue.needsModel(); });
    countNext();
}

void QualityPage::countNext()
{
    showQueues();
    if (m_uncounted.isEmpty())
        return m_isBehind ? refresh() : void();
    const QualityQueue queue = m_uncounted.takeFirst();
    m_counting.start(
        [state = m_workbench.state(), queue](const Monitor& monitor) { return findingsOf(state, queue, monitor.stop); },
        [this, id = queue.id](QualityFindings findings) {
            m_findings[id] = std::move(findings);
            countNext();
        });
}

void QualityPage::showQueues()
{
    QList<QStringList> rows;
    for (const QualityQueue& queue : std::as_const(m_queues)) {
        const auto found = m_findings.constFind(queue.id);
        if (found == m_findings.cend())
            rows << QStringList{queue.name, "", "Counting…"};
        else
            rows << QStringList{queue.name, found->obstacle.isEmpty() ? grouped(std::ssize(found->documents)) : "–",
                                found->obstacle};
    }
    m_queueTable->setRows(rows);
    m_queueTable->setColumnWidth(0, fontMetrics().horizontalAdvance('n') * 48);
    if (!m_queueTable->currentIndex().isValid())
        m_queueTable->selectRow(0);
}

void QualityPage::showReviewers()
{
    QList<QStringList> rows;
    for (const auto& [record, sample, toCheck] : std::as_const(m_reviewers)) {
        const std::optional<double> rate = record.overturnRate();
        rows << QStringList{record.name,
                            grouped(std::ssize(record.coded)),
                            record.perHour ? grouped(qRound64(*record.perHour)) : "–",
                            grouped(std::ssize(record.checked)),
                            grouped(std::ssize(record.overturned)),
                            rate ? QString::number(*rate * 100, 'f', 1) + '%' : "–",
                            grouped(std::ssize(toCheck.documents))};
    }
    m_reviewerTable->setRows(rows);
    m_noReviewers->setVisible(rows.isEmpty());
}

void QualityPage::check(const QualityQueue& queue, const std::optional<QualityFindings>& findings)
{
    Q_EMIT documentsWanted(qualityFinder(queue, findings), queue.name + '.');
}

void QualityPage::openReviewer(int row, int column)
{
    const auto& [record, sample, toCheck] = m_reviewers[row];
    const auto open = [this, &name = record.name](const std::vector<DocumentNumber>& documents, const QString& about) {
        Q_EMIT documentsWanted(finderOf(setOf(documents, m_workbench.state().snapshot->size())), about.arg(name));
    };
    if (column == 1 || column == 2)
        open(record.coded, "Coded by %1.");
    else if (column == 3)
        open(record.checked, "Coded by %1, and checked by another.");
    else if (column == 4 || column == 5)
        open(record.overturned, "Coded by %1, and overturned.");
    else
        check(sample, toCheck);
}

void QualityPage::exportLog()
{
    chooseNewFile(this, "Audit log", "CSV (*.csv);;Excel workbook (*.xlsx)", [this](const QString& path) {
        m_exported->setText("Saving…");
        m_exporting.start([path, folder = m_workbench.matter().folder().path](
                              const Monitor&) { return exportAuditLog(Matter(folder), path); },
                          [this, path](qsizetype rows) {
                              m_exported->setText(
                                  QString("Saved %1 to %2").arg(counted(rows, "row"), QDir::toNativeSeparators(path)));
                          });
    });
}

} // namespace winnow::ui
