#include "engine/terms/timeline.h"
#include "ui/terms/detail.h"
#include "ui/widgets/bar_chart.h"
#include "ui/widgets/text_table.h"

namespace winnow::ui {
namespace {

using Groups = std::vector<DocumentGroup>;

class TimelineDetail : public Detail {
public:
    TimelineDetail()
    {
        m_chart->setAccessibleName("Over time");
        setContent(m_chart);
        connect(m_chart, &BarChart::barOpened, this,
                [this](int bar) { openDocuments(m_periods[size_t(bar)].documents, m_periods[size_t(bar)].name); });
    }

private:
    void refresh() override
    {
        m_job.start(
            [line = line()](const Monitor&) {
                return timelineOf(line.documents(), line.run().state.snapshot->familyDates(), line.run().state.zone);
            },
            [this](Groups periods) {
                m_periods = std::move(periods);
                QList<BarChart::Bar> bars;
                for (const DocumentGroup& period : m_periods)
                    bars.push_back({period.name, std::ssize(period.documents)});
                m_chart->setBars(bars);
                present(bars.isEmpty()
                            ? "There are no documents to chart."
                            : "Documents by their family's date. A click, or Enter, opens a bar's documents.",
                        !bars.isEmpty());
            });
    }

    BarChart* m_chart = new BarChart;
    Groups m_periods;
};

class CustodianDetail : public Detail {
public:
    CustodianDetail()
    {
        setContent(m_table);
        connect(m_table, &TextTable::rowOpened, this, [this](int row) {
            openDocuments(m_holders[size_t(row)].documents, "held by " + m_table->cells(row).first());
        });
    }

private:
    void refresh() override
    {
        m_job.start(
            [line = line()](const Monitor&) { return byCustodian(*line.run().state.snapshot, line.documents()); },
            [this](Groups holders) {
                m_holders = std::move(holders);
                std::ranges::stable_sort(m_holders, std::greater(),
                                         [](const auto& one) { return one.documents.size(); });
                QList<QStringList> rows;
                for (const auto& [name, documents] : m_holders)
                    rows << QStringList{name.isEmpty() ? "(none)" : name, grouped(std::ssize(documents))};
                m_table->setRows(rows);
                present(rows.isEmpty() ? "There are no documents to count."
                                       : "A duplicate counts for each custodian who held a copy.",
                        !rows.isEmpty());
            });
    }

    TextTable* m_table = new TextTable("By custodian", {"Custodian", "#Documents"}, 0);
    Groups m_holders;
};

} // namespace

Detail* timelineDetail()
{
    return new TimelineDetail;
}

Detail* custodianDetail()
{
    return new CustodianDetail;
}

} // namespace winnow::ui
