#include "ui/review/expertise_panel.h"

#include "engine/expertise/advice.h"
#include "engine/workbench/firm_desk.h"
#include "ui/expertise/rich_pane.h"
#include "ui/widgets/theme.h"

#include <QMenu>

namespace winnow::ui {
namespace {

/// Adds each attorney that it links to `ids` and `names`.
QString adviceText(const Advisor& advisor, const Advice& advice, QStringList& ids, QStringList& names)
{
    using namespace rich;
    const Firm& firm = advisor.firm;
    const auto linkTo = [&](int attorney) {
        ids << firm.attorneys[attorney].id;
        names << firm.shownNameOf(attorney);
        return link("open", int(ids.size()) - 1, names.last());
    };
    QStringList practices, present;
    for (const PracticeScore& likely : advice.practices)
        practices << styled("strong", firm.practices[likely.practice].name);
    QString toAsk;
    for (SuggestedAttorney each : advice.toAsk) {
        if (practices.size() == 1 && !each.isInferred && !(each.sharedWords.isEmpty() && each.similarMatters.empty()))
            each.practice.reset(); // It stands just above.
        toAsk += paragraph("Ask <b>" + linkTo(each.attorney) + "</b><br>" +
                           styled("muted", reasonFor(firm, each).replace('\n', " · ")));
    }
    for (const AttorneyOnDocument& each : advice.present)
        present << linkTo(each.attorney) + styled("muted", " (" + describe(advisor, each) + ')');
    if (!practices.isEmpty() && toAsk.isEmpty())
        toAsk = paragraph(styled("muted", "There is nobody at the firm to suggest."));
    return paragraph(practices.isEmpty() ? styled("muted", "No practice area stands out in this document.")
                                         : dotted(practices)) +
           paragraph(present.isEmpty() ? QString() : "On it: " + present.join(", ")) + toAsk;
}

} // namespace

ExpertisePanel::ExpertisePanel(const Workbench& workbench)
    : m_desk(workbench.firm()),
      m_pane(new RichPane("Practice areas and whom to ask", [this](const QString&, int number) {
          if (number < m_shown.ids.size())
              Q_EMIT attorneyWanted(m_shown.ids[number]);
      }))
{
    m_pane->setFocusPolicy(Qt::NoFocus);
    m_pane->setFont(scaledFont(0.92));
    m_pane->document()->setDocumentMargin(0);
    setLayout(padded(column({heading("Practice areas and whom to ask"), {m_pane, 1}}, 4), 12, 0));

    connect(&m_desk, &FirmDesk::changed, this, &ExpertisePanel::advise);
    connect(&m_advising, &Job::failed, this, &ExpertisePanel::say);
    advise();
}

void ExpertisePanel::display(std::shared_ptr<const Reading> reading)
{
    const bool same = reading && m_reading && reading->document.number == m_reading->document.number;
    m_reading = std::move(reading);
    if (!same)
        advise();
}

void ExpertisePanel::chooseAttorney()
{
    if (m_shown.ids.isEmpty())
        return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (qsizetype place = 0; place < m_shown.ids.size(); ++place)
        if (m_shown.ids.indexOf(m_shown.ids[place]) == place)
            menu->addAction(withoutMnemonic(m_shown.names[place]), this,
                            [this, id = m_shown.ids[place]] { Q_EMIT attorneyWanted(id); });
    menu->popup(m_pane->mapToGlobal(QPoint()));
    menu->setActiveAction(menu->actions().first());
}

void ExpertisePanel::advise()
{
    m_advising.cancel();
    const std::shared_ptr<const Advisor> advisor = m_desk.advisor();
    if (!advisor)
        return say(!m_desk.failure().isEmpty() ? m_desk.failure()
                   : m_desk.isLearning()
                       ? "Reading the firm's directory…"
                       : "To see who at your firm knows the subject, import its attorneys under Expertise.");
    if (!m_reading)
        return say("Open a document to see who knows its subject.");
    say({}); // Advice on another document, or about someone since screened, must not linger.
    m_advising.start(
        [advisor, reading = m_reading](const Monitor&) {
            Shown shown;
            shown.html = adviceText(*advisor, adviceOn(reading->document, *advisor), shown.ids, shown.names);
            return shown;
        },
        [this](Shown shown) {
            m_shown = std::move(shown);
            m_pane->display(m_shown.html);
        });
}

void ExpertisePanel::say(const QString& message)
{
    m_shown = {};
    m_pane->display(rich::paragraph(rich::styled("muted", message)));
}

} // namespace winnow::ui
