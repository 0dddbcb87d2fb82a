#include "engine/workbench/term_scores.h"
#include "ui/terms/detail.h"
#include "ui/widgets/curve_chart.h"
#include "ui/widgets/theme.h"

#include <QSlider>

namespace winnow::ui {
namespace {

QString percent(double share)
{
    return QString("%1%").arg(qRound(share * 100));
}

/// What the scores could save on a line's documents, at a recall that the lead chooses.
class ScoresDetail : public Detail {
public:
    explicit ScoresDetail(Workbench& workbench) : m_workbench(workbench)
    {
        m_recall->setAccessibleName("Recall");
        m_recall->setRange(50, 100);
        m_recall->setValue(90);
        m_outcome->setAccessibleName("Outcome");
        m_detail->setFont(scaledFont(0.92));
        m_tradeOff = holding(column({{m_chart, 1},
                                     row({m_recallName, {m_recall, 1}}),
                                     m_outcome,
                                     m_detail,
                                     row({button("Make these a queue", [this] { makeQueue(); }), Stretch()})},
                                    6));
        QWidget* content = holding(column({row({m_likely, Stretch()}), m_error, {m_tradeOff, 100}, Stretch()}, 4));
        content->setFocusProxy(m_likely);
        setContent(content);

        connect(m_recall, &QSlider::valueChanged, this, [this] { choose(); });
        connect(&m_testing, &Job::failed, this, [this](const QString& message) { present(message, true); });
    }

private:
    void refresh() override
    {
        const TermRun& run = line().run();
        m_scores = m_workbench.state().scores.value(run.list.field);
        m_tradeOff->hide();
        m_error->inform({});
        if (!m_scores || !m_scores->model)
            return present(m_scores ? whatIsNeeded(*m_scores, run.state.field(run.list.field)) : "Scoring…", false);

        m_likelyDocuments = membersOf(line().documents() & ~run.judged.coded());
        std::erase_if(m_likelyDocuments, [this](DocumentNumber one) { return shownScore(m_scores->scores, one) < 50; });
        m_likely->setText(QString("Open the %1 that are likely %2 (50 or more)")
                              .arg(counted(std::ssize(m_likelyDocuments), "uncoded document"), run.judged.word));
        if (m_tested == m_scores)
            return showCurve();
        present("Testing the scores on coding that the model has not seen…", true);
        // The test holds for every line, so it goes on while another is selected.
        if (std::exchange(m_beingTested, m_scores) != m_scores || !m_testing.isRunning())
            m_testing.start([state = m_workbench.state(), field = run.list.field](
                                const Monitor& monitor) { return heldOutScores(state, field, monitor.stop); },
                            [this](std::vector<HeldOut> heldOut) {
                                m_heldOut = std::move(heldOut);
                                m_tested = m_beingTested;
                                restart();
                            });
    }

    void showCurve()
    {
        try {
            m_cut.emplace(line(), *m_scores, m_heldOut);
        } catch (const InputError& error) {
            return present(error.message(), true);
        }
        present(m_cut->basis() + " Scores by " + m_scores->name + '.', true);
        m_tradeOff->show();
        choose();
    }

    void choose()
    {
        const auto [point, query, toReview, saved] = m_cut->at(m_recall->value() / 100.0);
        m_chart->setCurve(m_cut->curve(), point);
        m_recallName->setText(QString("Recall of %1%").arg(m_recall->value()));
        m_outcome->setText(QString("Review %1 and save %2").arg(counted(toReview, "document"), grouped(saved)));
        m_detail->setText(
            QString("Precision %1, against %2 without scores. A low score never codes or releases a document.")
                .arg(percent(point.precision), percent(m_cut->curve().back().precision)));
    }

    void makeQueue()
    {
        const QString field = line().run().list.field;
        const ReviewQueue queue{.name = QString("%1 at %2% recall (%3)")
                                            .arg(line().name().left(50), QString::number(m_recall->value()),
                                                 QDateTime::currentDateTime().toString("MMM d, HH:mm:ss")),
                                .query = m_cut->at(m_recall->value() / 100.0).query,
                                .field = field,
                                .model = field};
        m_error->attempt([&] {
            QString id;
            m_workbench.change([&](Database& work) { id = storeQueue(work, queue); });
            m_workbench.useQueue(id);
            Q_EMIT searchWanted({});
        });
    }

    void openLikely()
    {
        Q_EMIT orderWanted(line().run().list.field);
        openDocuments(m_likelyDocuments, "uncoded and likely " + line().run().judged.word);
    }

    Workbench& m_workbench;
    std::shared_ptr<const FieldScores> m_scores, m_beingTested, m_tested;
    std::vector<HeldOut> m_heldOut;
    std::vector<DocumentNumber> m_likelyDocuments;
    std::optional<ScoreCut> m_cut;

    QPushButton* m_likely = button({}, [this] { openLikely(); }, "link");
    Notice* m_error = new Notice;
    QWidget* m_tradeOff;
    CurveChart* m_chart = new CurveChart;
    QLabel* m_recallName = caption();
    QSlider* m_recall = new QSlider(Qt::Horizontal);
    QLabel* m_outcome = title({}, 1.1);
    QLabel* m_detail = label({}, "muted");
    Job m_testing;
};

} // namespace

Detail* scoresDetail(Workbench& workbench)
{
    return new ScoresDetail(workbench);
}

} // namespace winnow::ui
