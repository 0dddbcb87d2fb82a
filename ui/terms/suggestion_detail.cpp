#include "engine/terms/suggestions.h"
#include "ui/terms/detail.h"
#include "ui/widgets/text_table.h"

namespace winnow::ui {
namespace {

/// For a term, ways to narrow it; for a total, terms to add.
class SuggestionDetail : public Detail {
public:
    SuggestionDetail()
    {
        setContent(m_table);
        m_table->setActionColumn(4);
        connect(m_table, &TextTable::rowActedOn, this, [this](int row) {
            if (!m_job.isRunning())
                Q_EMIT termWanted(line().place(), m_suggestions[size_t(row)].term);
        });
        connect(m_table, &TextTable::rowOpened, this, [this](int row, int column) {
            const Suggestion& chosen = m_suggestions[size_t(row)];
            openDocuments(membersOf(cellDocuments(chosen, column)),
                          (line().row() ? "shed by " : "gained by ") + chosen.change);
        });
    }

private:
    DocumentSet cellDocuments(const Suggestion& suggestion, int column) const
    {
        const Judged& judged = line().run().judged;
        return column == 2   ? suggestion.documents & judged.positive
               : column == 3 ? suggestion.documents & judged.negative
                             : suggestion.documents;
    }

    void refresh() override
    {
        m_job.start(
            [line = line()](const Monitor& monitor) {
                const TermRun& run = line.run();
                return line.row() ? suggestNarrowings(*line.row(), run.report.population, run.judged, monitor.stop)
                                  : suggestAdditions(run.report, run.judged, monitor.stop);
            },
            [this](std::vector<Suggestion> suggestions) {
                m_suggestions = std::move(suggestions);
                QList<QStringList> rows;
                for (const Suggestion& one : m_suggestions) {
                    const auto count = [&](int column) { return grouped(cellDocuments(one, column).count(true)); };
                    rows << QStringList{one.change, count(1), count(2), count(3), line().row() ? "Apply" : "Add"};
                }
                const QString word = line().run().judged.word;
                m_table->setHeader(
                    line().row() ? QStringList{"Narrowing", "#Saves", "#Loses\n" + word, "#Sheds not\n" + word, "#"}
                                 : QStringList{"New term", "#Adds", "#Finds\n" + word, "#Adds not\n" + word, "#"});
                m_table->setRows(rows);
                present(note(), !rows.isEmpty());
            });
    }

    QString note() const
    {
        const TermRun& run = line().run();
        const QString caveat =
            " Coded documents are not a random sample, so check a change with one. Space applies it.";
        if (line().row()) {
            if ((line().documents() & run.judged.negative).count(true) == 0)
                return QString("Code some of this term's hits as not %1, and ways to shed them appear here.")
                    .arg(run.judged.word);
            return m_suggestions.empty() ? "No narrowing sheds its false hits without losing too many true ones."
                                         : "The documents that each narrowing stops hitting." + caveat;
        }
        const qint64 missed = (run.report.noHit() & run.judged.positive).count(true);
        if (missed == 0)
            return QString("The list misses no document coded %1. Select a term to see ways to narrow it.")
                .arg(run.judged.word);
        return QString("The list misses %1 coded %2.").arg(counted(missed, "document"), run.judged.word) +
               (m_suggestions.empty() ? " No word or phrase sets them apart yet." : caveat);
    }

    TextTable* m_table = new TextTable("Suggestions", {{}, {}, {}, {}, {}}, 0);
    std::vector<Suggestion> m_suggestions;
};

} // namespace

Detail* suggestionDetail()
{
    return new SuggestionDetail;
}

} // namespace winnow::ui
