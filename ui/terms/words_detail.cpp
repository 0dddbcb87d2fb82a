#include "engine/terms/expansions.h"
#include "ui/terms/detail.h"
#include "ui/widgets/text_table.h"

namespace winnow::ui {
namespace {

/// The words that a term's wildcards find, each of which can be left out.
class WordsDetail : public Detail {
public:
    WordsDetail()
    {
        setContent(m_table);
        m_table->setActionColumn(actionColumn);
        connect(m_table, &TextTable::rowOpened, this, [this](int row) {
            openDocuments(m_words[size_t(row)].documents, "through “" + m_words[size_t(row)].word + "”");
        });
        connect(m_table, &TextTable::rowActedOn, this, [this](int row) {
            const Expansion& word = m_words[size_t(row)];
            if (!m_job.isRunning())
                Q_EMIT termWanted(line().place(), withExclusion(line().name(), word.word, !word.isExcluded,
                                                                line().run().report.population));
        });
    }

private:
    static constexpr int actionColumn = 3;

    void refresh() override
    {
        if (!line().row())
            return present("Select a term with a wildcard to see the words that it finds.", false);
        m_job.start(
            [line = line()](const Monitor& monitor) {
                std::vector<Expansion> words = expansionsOf(line.name(), line.run().report.population, monitor.stop);
                QList<QStringList> rows;
                for (const Expansion& one : words)
                    rows << QStringList{one.word + (one.isExcluded ? "  (excluded)" : ""),
                                        grouped(std::ssize(one.documents)), grouped(one.occurrences),
                                        one.isExcluded ? "Include" : "Exclude"};
                return std::pair(std::move(words), rows);
            },
            [this](auto found) {
                m_words = std::move(found.first);
                m_table->setRows(found.second);
                present(m_words.empty() ? "This term has no wildcard, ~ or % that finds anything."
                                        : "It hits through " + counted(std::ssize(m_words), "word") +
                                              ". Excluding one (Space) rewrites the term; Enter opens its documents.",
                        !m_words.empty());
            });
    }

    TextTable* m_table = new TextTable("Words", {"Word", "#Documents", "#Occurrences", "#"}, 0);
    std::vector<Expansion> m_words;
};

} // namespace

Detail* wordsDetail()
{
    return new WordsDetail;
}

} // namespace winnow::ui
