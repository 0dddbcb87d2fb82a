#include "ui/expertise/methods_page.h"

#include "engine/expertise/methods.h"
#include "ui/widgets/text_table.h"

namespace winnow::ui {
namespace {

const QStringList spokenLearners{"Winnow's blend", "Naive Bayes", "Support vector machine"};

QStringList rowOf(const MethodResult& result)
{
    const auto share = [&](int right) { return QString::number(100.0 * right / result.tested, 'f', 1) + '%'; };
    const bool isAttorney = result.subject == EntryKind::Attorney;
    return {QString(isAttorney ? "Attorneys" : "Matters") +
                (result.isJoined ? isAttorney ? ", with their matters" : ", with their team's bios" : ""),
            spokenLearners[int(result.learner)],
            result.usesDescriptions ? "Used" : "Not used",
            QStringList{"No", "By the firm's groups", "By similar words"}[int(result.grouping)],
            grouped(result.classes),
            grouped(result.trained / result.folds),
            grouped(result.tested),
            share(result.firstRight),
            share(result.rightInThree)};
}

} // namespace

MethodsPage::MethodsPage(const FirmContext& context)
    : FirmPage(context), m_table(new TextTable("Methods",
                                               {"Classifying", "Model", "Descriptions", "Practices grouped", "#Choices",
                                                "#Trained on", "#Tested on", "#First right", "#Right in three"},
                                               0))
{
    QPushButton* start = button("Compare on our data", [this] { compare(); }, "primary");
    m_adopt = button("Use the best", [this] { attempt([this] { m_context.desk.setLearner(*m_best); }); });
    setLayout(row({card(padded(
        column({title("How well are practices inferred?"),
                label("Each method is tested on tags that it has not seen, with no attorney on both sides. A wrong tag "
                      "counts against it, and grouped practices are easier to get right because they are fewer.",
                      "muted"),
                row({start, m_adopt, {m_inUse, 1}}, 14),
                new ProgressStrip(m_comparing),
                {m_table, 1}}),
        16, 14))}));
    m_adopt->hide();
    setFocusProxy(start);
    watch(m_comparing);
}

void MethodsPage::refresh(const AdvisorPointer& advisor)
{
    m_inUse->setText("In use: " + spokenLearners[int(advisor->firm.learner)] + '.' +
                     (m_best ? " Best here: " + spokenLearners[int(*m_best)] + '.' : ""));
    m_adopt->setVisible(m_best && m_best != advisor->firm.learner);
}

void MethodsPage::compare()
{
    if (!m_context.desk.advisor())
        return;
    m_context.failure.inform({});
    m_comparing.start([advisor = m_context.desk.advisor()](
                          const Monitor& monitor) { return compareMethods(*advisor, 5, 2000, monitor); },
                      [this](const std::vector<MethodResult>& results) {
                          QList<QStringList> rows;
                          std::ranges::transform(results, std::back_inserter(rows), rowOf);
                          m_table->setRows(std::move(rows));
                          m_best = bestLearner(results);
                          if (const AdvisorPointer advisor = m_context.desk.advisor())
                              refresh(advisor);
                      });
}

} // namespace winnow::ui
