#include "ui/progress/overview_page.h"

#include "engine/workbench/queues.h"
#include "ui/widgets/theme.h"

namespace winnow::ui {
namespace {

/// A screen has room for no more points than this.
constexpr int mostPoints = 600;

/// The gain curve, and the rate among the latest documents at each point of it.
std::pair<LineChart, LineChart> chartsOf(const QueueProgress& progress)
{
    LineChart gain{{"Documents served"}, {"Found " + progress.word}};
    LineChart rate{{"Documents served"}, {QString("Share of the last %1").arg(QueueProgress::recentCount), true}};
    const auto served = int(progress.finds.size());
    if (served == 0)
        return {gain, rate};
    std::vector<int> found{0};
    for (const bool positive : progress.finds)
        found.push_back(found.back() + (positive ? 1 : 0));
    QPolygonF gains{QPointF()};
    QPolygonF rates;
    for (int step = served / mostPoints + 1, place = (served - 1) % step + 1; place <= served; place += step) {
        const int recent = std::min(place, QueueProgress::recentCount);
        gains << QPointF(place, found[size_t(place)]);
        rates << QPointF(place, double(found[size_t(place)] - found[size_t(place - recent)]) / recent);
    }
    gain.lines.push_back({{}, gains});
    rate.lines.push_back({{}, rates});
    return {gain, rate};
}

void showFacts(QBoxLayout* layout, const QList<ProgressFact>& facts, bool asCards)
{
    while (const std::unique_ptr<QLayoutItem> old{layout->takeAt(0)})
        delete old->widget();
    for (const auto& [name, value, meaning] : facts) {
        QLabel* small = label(meaning, "muted");
        small->setFont(scaledFont(0.92));
        layout->addWidget(asCards
                              ? card(padded(column({heading(name), title(value, 1.3), small, Stretch()}, 2), 14, 10))
                              : holding(column({title(name + ": " + value.toLower(), 1.05), small}, 2)),
                          asCards ? 1 : 0);
    }
}

} // namespace

OverviewPage::OverviewPage(Workbench& workbench) : LeadPage(workbench)
{
    m_queues->setAccessibleName("Queue");
    m_queues->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_target->setAccessibleName("Recall to test for");
    m_target->setRange(50, 99);
    m_target->setValue(80);
    m_target->setSuffix("%");
    m_cutOff->setFont(scaledFont(0.92));
    m_open = button(
        "Open those above",
        [this] {
            Q_EMIT documentsWanted(finderOf(m_progress->pendingFrom(m_histogram->value())),
                                   QString("Uncoded, with a score of %1 or more.").arg(m_histogram->value()));
        },
        "link");
    m_open->hide();
    QLabel* caution = label(
        "These say when to validate, and prove nothing. They count only what this queue served, best first.", "muted");
    caution->setFont(scaledFont(0.92));

    const auto panel = [](std::initializer_list<Part> parts) { return card(padded(column(parts, 6), 14, 10)); };
    auto* charts = new QGridLayout;
    charts->setSpacing(10);
    charts->addWidget(panel({heading("Gain curve"), {m_gain, 1}}), 0, 0);
    charts->addWidget(panel({heading("Relevance rate"), {m_rate, 1}}), 0, 1);
    charts->addWidget(panel({row({heading("Scores"), Stretch(), m_open}), {m_histogram, 1}, m_cutOff}), 1, 0);
    charts->addWidget(panel({row({heading("Is it time to stop?"), Stretch(), caption("Recall", "muted"), m_target}),
                             m_indicators, Stretch(), caution}),
                      1, 1);
    for (const int place : {0, 1}) {
        charts->setColumnStretch(place, 1);
        charts->setRowStretch(place, 1);
    }
    setLayout(
        column({row({caption("Queue"), m_queues,
                     button("Review from it", [this] { workQueue(m_queues->currentData().toString()); }), Stretch()}),
                m_notice,
                m_facts,
                {charts, 1}},
               10));
    setFocusProxy(m_queues);

    connect(m_queues, &QComboBox::activated, this, [this] { refresh(); });
    connect(m_target, &QSpinBox::valueChanged, this, [this] { refresh(); });
    connect(m_histogram, &QAbstractSlider::valueChanged, this, [this] { moveCutOff(); });
    connect(&m_job, &Job::failed, this, [this] { showFacts(m_facts, {}, true), showFacts(m_indicators, {}, false); });
}

void OverviewPage::refresh()
{
    const MatterState& state = m_workbench.state();
    if (!state.snapshot)
        return;
    const QVariant chosen = m_queues->currentData();
    m_queues->clear();
    for (const ReviewQueue& queue : state.queues)
        m_queues->addItem(queue.name, queue.id);
    m_queues->setCurrentIndex(std::max(0, m_queues->findData(chosen)));
    m_job.start(
        [state, queue = state.queues[m_queues->currentIndex()],
         target = m_target->value() / 100.0](const Monitor& monitor) {
            const QueueProgress progress = progressOf(state, queue, monitor.stop);
            return std::tuple(progress, factsOf(progress), indicatorsOf(progress, target), chartsOf(progress),
                              ScoreHistogram::binsOf(progress));
        },
        [this](const auto& shown) {
            const auto& [progress, facts, indicators, charts, bins] = shown;
            m_progress = progress;
            m_notice->inform({});
            showFacts(m_facts, facts, true);
            showFacts(m_indicators, indicators, false);
            m_gain->setChart(charts.first);
            m_rate->setChart(charts.second);
            m_histogram->setBins(bins, progress.word);
            moveCutOff();
        });
}

void OverviewPage::moveCutOff()
{
    const bool hasScores = m_progress && !m_progress->ranking->scores.empty();
    m_open->setVisible(hasScores);
    m_cutOff->setText(hasScores ? describeCutOff(*m_progress, m_histogram->value()) : QString());
}

} // namespace winnow::ui
