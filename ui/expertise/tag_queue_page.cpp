#include "ui/expertise/tag_queue_page.h"

#include "ui/expertise/profile_text.h"
#include "ui/expertise/rich_pane.h"
#include "ui/widgets/keys.h"
#include "ui/widgets/text_table.h"

namespace winnow::ui {
namespace {

constexpr size_t mostListed = 500;

bool isSame(const TagQuestion& one, const TagQuestion& other)
{
    return one.entry == other.entry && one.practice == other.practice;
}

} // namespace

TagQueuePage::TagQueuePage(const FirmContext& context)
    : FirmPage(context), m_table(new TextTable("Tags to check", {"Attorney or matter", "Practice", "Tag is"}, 0)),
      m_evidence(new RichPane("Evidence", [this](const QString&, int entry) { openEntry(m_listed->firm, entry); }))
{
    m_answers = holding(row({button(
                                 withKey("A", "The tag is right"), [this] { answer(true); }, "primary"),
                             button(withKey("R", "The tag is wrong"), [this] { answer(false); })}));
    QLayout* footer =
        padded(row({m_answers, {m_last, 1}, button(withKey("U", "Undo"), [this] { undo(); })}, 14), 10, 6);
    setLayout(row({{card(padded(column({m_count, {m_table, 1}}), 10, 10)), 1},
                   {card(padded(column({{m_evidence, 1}, footer}, 0), 4, 4)), 1}}));
    setFocusProxy(m_table);

    watch(m_describing);
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &TagQueuePage::showQuestion);
    const auto key = [this](const QString& text, const QString& keys, const std::function<void()>& run) {
        return action(this, text, QKeySequence::listFromString(keys), run);
    };
    key("Accept the tag", "A; Y", [this] { answer(true); })->setAutoRepeat(false);
    key("Reject the tag", "R; X", [this] { answer(false); })->setAutoRepeat(false);
    key("Undo", "U; Ctrl+Z", [this] { undo(); })->setAutoRepeat(false);
    key("Skip to the next tag", "J", [this] { m_table->selectRow(m_table->currentIndex().row() + 1); });
    key("Back to the tag before", "K", [this] { m_table->selectRow(m_table->currentIndex().row() - 1); });
}

std::optional<TagQuestion> TagQueuePage::current() const
{
    const int row = m_table->currentIndex().row();
    return row >= 0 && row < std::ssize(m_questions) ? std::optional(m_questions[row]) : std::nullopt;
}

FirmCorrection TagQueuePage::correctionOf(const TagQuestion& question) const
{
    const Firm& firm = m_listed->firm;
    return {firm.kindOf(question.entry), firm.entry(question.entry).id, firm.practices[question.practice].name};
}

void TagQueuePage::refresh(const AdvisorPointer& advisor)
{
    const Firm& firm = advisor->firm;
    std::optional<TagQuestion> kept = m_next ? std::exchange(m_next, {}) : current();
    if (m_listed && m_listed->corpus != advisor->corpus) { // Read again, so everything has a new number.
        kept.reset();
        m_answered.clear();
    }
    if (kept && firm.entry(kept->entry).verdicts.contains(firm.practices[kept->practice].name))
        kept.reset();
    const auto row = size_t(std::max(0, m_table->currentIndex().row()));
    m_listed = advisor;
    m_questions = openQuestions(*advisor);
    if (kept) {
        std::erase_if(m_questions, [&](const TagQuestion& each) { return isSame(each, *kept); });
        m_questions.insert(m_questions.begin() + std::ptrdiff_t(std::min(row, m_questions.size())), *kept);
    }
    const auto doubtful = std::ranges::count(m_questions, true, &TagQuestion::isDoubtful);
    m_count->setText(advisor->audit ? counted(std::ssize(m_questions) - doubtful, "missing tag") + " and " +
                                          counted(doubtful, "doubtful tag") + ", surest first"
                                    : "Checking the tags…");
    m_questions.resize(std::min(m_questions.size(), mostListed));

    QList<QStringList> rows;
    for (const TagQuestion& question : m_questions)
        rows.append({firm.shownNameOf(question.entry), firm.practices[question.practice].name,
                     question.isDoubtful ? "Doubtful" : "Missing"});
    m_table->setRows(std::move(rows));
    m_table->setCurrentIndex(m_table->model()->index(int(kept ? std::min(row, m_questions.size() - 1) : 0), 0));
    showQuestion();
}

void TagQueuePage::showQuestion()
{
    const std::optional<TagQuestion> question = current();
    m_answers->setEnabled(question.has_value());
    if (!question) {
        m_describing.cancel();
        return m_evidence->display(rich::paragraph(rich::styled(
            "muted",
            m_listed->audit ? "No tag looks missing or wrong. Tags can also be changed under Directory." : "")));
    }
    m_describing.start([advisor = m_listed, question](const Monitor&) { return questionText(*advisor, *question); },
                       [this](const QString& html) { m_evidence->display(html); });
}

void TagQueuePage::answer(bool isRight)
{
    const std::optional<TagQuestion> question = current();
    if (!question)
        return;
    FirmCorrection correction = correctionOf(*question);
    correction.verdict = isRight;
    const QString who = m_listed->firm.shownNameOf(question->entry);
    if (const auto following = size_t(m_table->currentIndex().row()) + 1; following < m_questions.size())
        m_next = m_questions[following];
    if (attempt([&] { m_context.desk.correct(correction); })) {
        m_answered.push_back(*question);
        m_last->setText((isRight ? "Accepted " : "Rejected ") + correction.practice + " for " + who.left(40));
    }
    m_next.reset();
}

void TagQueuePage::undo()
{
    if (m_answered.empty())
        return m_last->setText("Nothing to undo");
    m_next = m_answered.back();
    const FirmCorrection correction = correctionOf(m_answered.back());
    if (attempt([&] { m_context.desk.correct(correction); })) {
        m_answered.pop_back();
        m_last->setText("Undone");
    }
    m_next.reset();
}

} // namespace winnow::ui
