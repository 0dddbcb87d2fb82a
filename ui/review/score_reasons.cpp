#include "ui/review/score_reasons.h"

#include "engine/workbench/rankings.h"
#include "ui/widgets/keys.h"
#include "ui/widgets/theme.h"

namespace winnow::ui {

ScoreReasons::ScoreReasons(const Workbench& workbench) : m_workbench(workbench)
{
    m_link->setFocusPolicy(Qt::NoFocus);
    m_link->setFont(scaledFont(0.92));
    m_words->setFont(scaledFont(0.92));
    m_words->setAccessibleName("Words behind the score");
    setLayout(padded(column({row({m_link, Stretch()}), padded(row({m_words}), 5, 0)}, 0), 7, 0));
    connect(&workbench, &Workbench::rankingChanged, this, [this] { explain(); });
    connect(&m_job, &Job::failed, m_words, &QLabel::setText);
    explain();
}

void ScoreReasons::display(std::optional<DocumentNumber> document, const QString& model)
{
    if (std::exchange(m_document, document) != document)
        m_words->clear();
    m_model = model;
    explain();
}

void ScoreReasons::toggle()
{
    m_isWanted = !m_isWanted;
    explain();
}

void ScoreReasons::explain()
{
    const MatterState& state = m_workbench.state();
    const std::shared_ptr<const Ranking> ranking = state.rankings.value(m_model);
    const auto score = ranking && m_document ? shownScore(ranking->scores, *m_document) : std::nullopt;
    setHidden(!score);
    m_words->setHidden(!m_isWanted);
    const QString question = !m_isWanted || !score
                                 ? "Why this score?"
                                 : QString("Why it ranks %1 as %2").arg(*score).arg(wordFor(state, m_model));
    m_link->setText(withKey("W", withoutMnemonic(question)));
    if (!score || !m_isWanted)
        return m_job.cancel();
    m_job.start([snapshot = state.snapshot, ranking,
                 document = *m_document](const Monitor&) { return reasonsFor(*snapshot, *ranking, document); },
                [this](const QList<ScoreReason>& reasons) {
                    std::array<QStringList, 2> words;
                    for (const auto& [word, push] : reasons)
                        words[push > 0] << word;
                    const auto listed = [](const QStringList& of) {
                        return of.isEmpty() ? "no one word" : of.join(", ");
                    };
                    m_words->setText("Raised by: " + listed(words[1]) + "\nLowered by: " + listed(words[0]));
                });
}

} // namespace winnow::ui
