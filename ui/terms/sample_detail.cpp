#include "ui/terms/detail.h"
#include "ui/widgets/theme.h"

#include <QScrollArea>
#include <QSpinBox>

namespace winnow::ui {
namespace {

/// Draws random samples of a line's documents, and shows what they say.
class SampleDetail : public Detail {
public:
    explicit SampleDetail(Workbench& workbench) : m_workbench(workbench)
    {
        m_size->setAccessibleName("Sample size");
        m_size->setRange(1, 10'000);
        m_size->setValue(100);
        m_samples->setWidgetResizable(true);
        m_samples->setFocusPolicy(Qt::NoFocus);
        QPushButton* start = button("Draw a random sample of", [this] { draw(); });
        QWidget* content =
            holding(column({row({start, m_size, caption("documents"), Stretch()}), m_error, {m_samples, 1}}));
        content->setFocusProxy(start);
        setContent(content);
    }

private:
    void refresh() override
    {
        const Judged& judged = line().run().judged;
        QBoxLayout* list = column({}, 14);
        const QList<Sample> own = line().samples();
        for (const Sample& sample : own)
            list->insertLayout(0, sampleView(sample, judged));
        if (const qsizetype others = line().run().state.samples.size() - own.size();
            others > 0 && line().place() == ReportLine::anyTerm) {
            list->addWidget(heading("Other samples of this matter"));
            for (const MatterState& state = line().run().state; const Sample& sample : state.samples)
                if (std::ranges::count(own, sample.id, &Sample::id) == 0)
                    list->addLayout(
                        sampleView(sample, Judged(state.coding, state.field(sample.field), state.snapshot->size())));
        }
        list->addStretch();
        if (QWidget* old = m_samples->takeWidget())
            old->deleteLater();
        m_samples->setWidget(holding(list));
        m_error->inform({});
        present(QString("Only a random sample can show what share of %1 is %2. Each one is kept on the record, and "
                        "reviewers find it under Saved searches.")
                    .arg(line().place() == ReportLine::noTerm ? "what no term hits" : "the hits", judged.word),
                true);
    }

    QLayout* sampleView(const Sample& sample, const Judged& judged)
    {
        const Estimate found(sample, judged);
        const QString population = counted(found.population, "document");
        const QString range = grouped(found.interval.low) + " to " + grouped(found.interval.high);
        const QString finding =
            found.isComplete()
                ? QString("%1 of the %2 drawn are %3. So %4 of the %5 are, at 95% confidence (exact interval).")
                      .arg(grouped(found.positive), grouped(found.drawn), judged.word, range, population)
                : QString("%1 of the %2 drawn from %3 are coded. There is no estimate until all are.")
                      .arg(grouped(found.coded), grouped(found.drawn), population);
        const QString query =
            found.isComplete() ? QString("sample:%1").arg(sample.id) : uncodedQuery(sample.id, sample.field);
        QPushButton* open = button(
            found.isComplete() ? "Open its documents" : "Code the rest now",
            [this, query] { Q_EMIT searchWanted(query); }, "link");
        QLabel* record = label(QString("Sample %1 of %2. Drawn on %3 by %4, with seed %5.")
                                   .arg(QString::number(sample.id), sample.name.left(120),
                                        sample.time.toTimeZone(line().run().state.zone).toString("MMM d, yyyy"),
                                        sample.reviewer, QString::number(sample.seed)),
                               "muted");
        record->setFont(scaledFont(0.92));
        return column({title(found.isComplete() ? found.summary() + ' ' + judged.word : "Being coded"), label(finding),
                       record, row({open, Stretch()})},
                      3);
    }

    void draw()
    {
        m_error->attempt([this] {
            const Sample sample = line().draw(m_size->value(), m_workbench.reviewer());
            m_workbench.change([&](Database& work) { storeSample(work, sample); });
        });
    }

    Workbench& m_workbench;
    QSpinBox* m_size = new QSpinBox;
    Notice* m_error = new Notice;
    QScrollArea* m_samples = new QScrollArea;
};

} // namespace

Detail* sampleDetail(Workbench& workbench)
{
    return new SampleDetail(workbench);
}

} // namespace winnow::ui
