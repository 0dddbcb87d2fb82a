#include "ui/progress/validation_page.h"

#include "engine/workbench/queues.h"
#include "ui/widgets/dialogs.h"

#include <QFormLayout>

namespace winnow::ui {

ValidationPage::ValidationPage(Workbench& workbench) : LeadPage(workbench)
{
    m_planning = planningStep();
    m_coding = codingStep();
    m_coding->hide();
    setLayout(column({m_notice, m_planning, m_coding, {resultStep(), 1}}, 10));
    setFocusProxy(m_target);
    connect(&m_reporter, &Job::failed, m_notice, &Notice::warn);
    connect(&m_planner, &Job::failed, this, [this](const QString& message) {
        m_draw->setEnabled(false);
        m_cost->setText("No sample can be drawn.");
        m_terms->setText(message);
    });
}

QWidget* ValidationPage::planningStep()
{
    for (QSpinBox* recall : {m_target, m_expected}) {
        recall->setRange(50, 100);
        recall->setSuffix("%");
        recall->setKeyboardTracking(false);
        connect(recall, &QSpinBox::valueChanged, this, [this] { plan(); });
    }
    m_target->setAccessibleName("Recall to be shown");
    m_target->setMaximum(99);
    m_expected->setAccessibleName("Recall expected");
    connect(m_target, &QSpinBox::valueChanged, this,
            [this](int target) { m_expected->setValue(qRound(100 * usualExpectedRecall(target / 100.0))); });
    m_target->setValue(80);
    m_kept = new QueryEdit(
        "Culling search", "Nothing was culled",
        "If search terms kept documents out of the review, give that search. What it culled is sampled too.",
        [this] { return m_workbench.fieldsForTyping(); });
    connect(m_kept, &QueryEdit::submitted, this, [this] { plan(); });
    m_draw = button("Freeze the population and draw", [this] { draw(); }, "primary");
    m_draw->setAccessibleName("Draw the sample");
    m_draw->setEnabled(false);

    auto* form = new QFormLayout;
    form->addRow("Recall to be shown",
                 row({m_target, padded(row({caption("Recall that you expect"), m_expected}), 16, 0), Stretch()}));
    form->addRow("Documents kept by", m_kept);
    return card(padded(column({title("Plan a validation"), form, m_cost, m_terms, row({m_draw, Stretch()})}), 16, 14));
}

QWidget* ValidationPage::codingStep()
{
    m_code = button("Code the sample", [this] { workQueue(m_outcomes.last().validation.queue()); }, "primary");
    m_code->setAccessibleName("Code the sample");
    QPushButton* end = button("Close the attempt…", [this] { closeAttempt(); });
    end->setAccessibleName("Close the attempt");
    return card(padded(column({title("Code the sample blind"), m_coded,
                               label("Its queue hides scores and earlier coding, and only calls made there count. "
                                     "Closing the attempt shows its result, and is final.",
                                     "muted"),
                               row({m_code, end, Stretch()})}),
                       16, 14));
}

QWidget* ValidationPage::resultStep()
{
    m_report = button("Save the report…", [this] { saveReport(); });
    m_report->setAccessibleName("Save the report");
    connect(m_attempts->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this] { showResult(); });
    return card(padded(column({row({title("Attempts"), Stretch(), m_report}), m_result, {m_attempts, 100}, Stretch()}),
                       16, 14));
}

void ValidationPage::refresh()
{
    const MatterState& state = m_workbench.state();
    if (!std::exchange(m_hasQuery, true) && queueNamed(state, mainQueue).query != "has:words")
        m_kept->setText(queueNamed(state, mainQueue).query);
    m_job.start(
        [state](const Monitor&) {
            QList<ValidationOutcome> outcomes;
            for (const Validation& validation : state.validations)
                outcomes << outcomeOf(state, validation);
            return outcomes;
        },
        [this](const QList<ValidationOutcome>& outcomes) {
            const bool hasNew = outcomes.size() != std::exchange(m_outcomes, outcomes).size();
            QList<QStringList> rows;
            for (const ValidationOutcome& outcome : outcomes) {
                const auto shown = [&](const ShareEstimate& share) {
                    return outcome.isOver() ? describe(share) : QString();
                };
                rows << QStringList{
                    QString::number(outcome.validation.id),
                    outcome.validation.time.toTimeZone(m_workbench.state().zone).toString("MMM d, yyyy"),
                    grouped(outcome.tally.drawn),
                    shown(outcome.estimate.recall),
                    shown(outcome.estimate.elusion),
                    shown(outcome.estimate.richness)};
            }
            m_attempts->setRows(rows);
            m_attempts->setHidden(rows.isEmpty());
            if (hasNew)
                m_attempts->selectRow(int(rows.size()) - 1);
            showResult();

            const bool isOpen = !outcomes.isEmpty() && !outcomes.last().validation.closed.isValid();
            m_planning->setHidden(isOpen);
            m_coding->setVisible(isOpen);
            setFocusProxy(isOpen ? static_cast<QWidget*>(m_code) : m_target);
            if (!isOpen)
                return plan();
            m_coded->setText(describe(outcomes.last()));
            if (hasNew)
                setFocus();
        });
}

void ValidationPage::plan()
{
    if (!isVisible() || !m_workbench.state().snapshot)
        return;
    m_plan.reset();
    m_planner.start([state = m_workbench.state(), request = ValidationRequest{m_kept->text(), m_target->value() / 100.0,
                                                                              m_expected->value() / 100.0}](
                        const Monitor& monitor) { return planValidation(state, request, monitor.stop); },
                    [this](const ValidationPlan& plan) {
                        m_plan = plan;
                        m_cost->setText(describe(plan).first());
                        m_terms->setText(describe(plan).mid(1).join('\n'));
                        m_draw->setEnabled(true);
                    });
}

void ValidationPage::draw()
{
    if (!m_plan || m_plan->validation.query != m_kept->text().trimmed())
        return plan(); // The cost on screen is not this sample's yet.
    openForm(
        this, "Draw the sample",
        column({label(describe(*m_plan).first()),
                label("The attempt stays on the record, and in every later report, whatever its result.", "muted")}),
        "Draw", [this, plan = *m_plan] {
            m_workbench.change([&](Database& work) { storeValidation(work, drawn(plan, m_workbench.reviewer())); });
        });
}

void ValidationPage::closeAttempt()
{
    const int left = m_outcomes.last().tally.skipped;
    openForm(
        this, "Close the attempt",
        column({label(left == 0 ? "The whole sample is coded. Closing shows the result, and is final."
                                : QString("%1 of the sample left uncoded will count as responsive, against the result.")
                                      .arg(counted(left, "document")))}),
        "Close it", [this] { m_workbench.change(closeValidation); });
}

void ValidationPage::showResult()
{
    const int row = m_attempts->currentIndex().row();
    const bool isChosen = row >= 0 && row < m_outcomes.size();
    m_result->setText(isChosen ? describe(m_outcomes[row])
                               : "There has been no attempt. Plan one once Overview says that finds have run out.");
    m_report->setEnabled(isChosen && m_outcomes[row].isOver());
}

void ValidationPage::saveReport()
{
    const Validation validation = m_outcomes[m_attempts->currentIndex().row()].validation;
    chooseNewFile(
        this, QString("Validation report %1").arg(validation.id), "PDF (*.pdf)", [=, this](const QString& path) {
            m_reporter.start([=, state = m_workbench.state(), name = m_workbench.matter().settings().name](
                                 const Monitor&) { return writeValidationReport(state, name, validation, path), path; },
                             [this](const QString& saved) { m_notice->inform("Saved " + saved + '.'); });
        });
}

} // namespace winnow::ui
