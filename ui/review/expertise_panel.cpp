#include "ui/review/expertise_panel.h"

#include "ui/widgets/theme.h"

#include <QScrollArea>

namespace winnow::ui {

ExpertisePanel::ExpertisePanel(const Workbench& workbench) : m_workbench(workbench)
{
    m_practices->setAccessibleName("Practice areas");
    QBoxLayout* answers = column({m_practices}, 0);
    for (auto& [name, reason] : m_attorneys) {
        name = label();
        name->setAccessibleName("Attorney to ask");
        name->setFont(scaledFont(1, QFont::DemiBold));
        name->setContentsMargins(0, 6, 0, 0);
        reason = label({}, "muted");
        reason->setFont(scaledFont(0.92));
        answers->addWidget(name);
        answers->addWidget(reason);
    }
    answers->addStretch();
    auto* scrolling = new QScrollArea;
    scrolling->setWidget(holding(padded(answers, 12, 0)));
    scrolling->setWidgetResizable(true);
    scrolling->setFocusPolicy(Qt::NoFocus);
    setLayout(column({padded(row({heading("Practice areas and whom to ask")}), 12, 0), {scrolling, 1}}, 4));

    connect(&workbench, &Workbench::advisorChanged, this, &ExpertisePanel::advise);
    connect(&m_advising, &Job::failed, this, [this](const QString& message) { showAdvice({}, message); });
    advise();
}

void ExpertisePanel::display(std::shared_ptr<const Reading> reading)
{
    const bool same = reading && m_reading && reading->document.number == m_reading->document.number;
    m_reading = std::move(reading);
    if (!same)
        advise();
}

void ExpertisePanel::advise()
{
    m_advising.cancel();
    const std::shared_ptr<const Advisor> advisor = m_workbench.advisor();
    if (!advisor)
        return showAdvice({}, "To see who at your firm knows the subject, import its attorneys under Matter.");
    if (!m_reading)
        return showAdvice({}, "Open a document to see who knows its subject.");
    m_advising.start(
        [advisor, reading = m_reading](const Monitor&) { return adviceOn(reading->document, *advisor); },
        [this](const Advice& advice) { showAdvice(advice, "No practice area stands out in this document."); });
}

void ExpertisePanel::showAdvice(const Advice& advice, const QString& otherwise)
{
    QStringList practices;
    std::ranges::transform(advice.practices, std::back_inserter(practices), &PracticeScore::practice);
    m_practices->setText(practices.isEmpty() ? otherwise : practices.join("  ·  "));
    m_practices->setFont(scaledFont(practices.isEmpty() ? 0.92 : 1));
    setRole(m_practices, practices.isEmpty() ? "muted" : "");
    for (int place = 0; const auto& [name, reason] : m_attorneys) {
        const AttorneyScore attorney = advice.attorneys.value(place++);
        name->setText(attorney.name);
        reason->setText(QString(attorney.reason).replace('\n', " · "));
        name->setHidden(attorney.name.isEmpty());
        reason->setHidden(attorney.name.isEmpty());
    }
}

} // namespace winnow::ui
