#include "ui/expertise/team_page.h"

#include "engine/workbench/firm.h"
#include "ui/expertise/profile_text.h"
#include "ui/expertise/rich_pane.h"
#include "ui/widgets/dialogs.h"

#include <QDir>
#include <QPlainTextEdit>
#include <QSpinBox>

namespace winnow::ui {

TeamPage::TeamPage(const FirmContext& context)
    : FirmPage(context), m_description(new QPlainTextEdit), m_size(new QSpinBox),
      m_answer(new RichPane("Suggested team", [this](const QString&, int entry) { openEntry(m_shown->firm, entry); }))
{
    m_description->setAccessibleName("New matter");
    m_description->setPlaceholderText("Paste or type what the matter is about.");
    m_description->setTabChangesFocus(true);
    m_size->setAccessibleName("Team size");
    m_size->setRange(1, 50);
    m_size->setValue(5);
    m_export = button(
        "Export a pitch…",
        [this] {
            chooseNewFile(this, "Pitch", "PDF (*.pdf);;Excel (*.xlsx);;CSV (*.csv)",
                          [this](const QString& path) { savePitch(path); });
        },
        "primary");
    QLayout* asking =
        column({title("Who has done this before?"),
                {m_description, 1},
                label("What you write here is not stored. A pitch quotes only publishable matters.", "muted"),
                m_saved,
                row({caption("Team size"), m_size, Stretch(), m_export})});
    setLayout(row({{card(padded(asking, 16, 14)), 2}, {card(padded(row({m_answer}), 4, 4)), 3}}));
    setFocusProxy(m_description);

    watch(m_proposing);
    watch(m_saving);
    connect(m_description, &QPlainTextEdit::textChanged, this, &TeamPage::propose);
    connect(m_size, &QSpinBox::valueChanged, this, &TeamPage::propose);
    action(this, "Export a pitch…", {QKeySequence("Ctrl+S")}, [this] { m_export->click(); });
}

void TeamPage::refresh(const AdvisorPointer&)
{
    propose();
}

void TeamPage::propose()
{
    const AdvisorPointer advisor = m_context.desk.advisor();
    const QString text = m_description->toPlainText().trimmed();
    m_saved->inform({});
    if (!advisor || text.isEmpty()) {
        m_proposing.cancel();
        m_export->setEnabled(false);
        return m_answer->display(rich::paragraph(rich::styled(
            "muted",
            "Describe a new matter to see its practice areas, a team that covers them and the closest past matters.")));
    }
    m_proposing.start(
        [advisor, text, size = size_t(m_size->value())](const Monitor&) {
            const TeamProposal proposal = proposeTeam(*advisor, text, size);
            return std::pair(proposalText(*advisor, proposal), !proposal.team.empty());
        },
        [this, advisor](const std::pair<QString, bool>& answer) {
            m_shown = advisor;
            m_answer->display(answer.first, RichPane::Place::Kept);
            m_export->setEnabled(answer.second);
        });
}

void TeamPage::savePitch(const QString& path)
{
    const AdvisorPointer advisor = m_context.desk.advisor();
    if (!advisor)
        return;
    m_saving.start(
        [advisor, path, text = m_description->toPlainText().trimmed(), size = size_t(m_size->value())](const Monitor&) {
            exportPitch(*advisor, proposeTeam(*advisor, text, size), path);
            return path;
        },
        [this](const QString& saved) { m_saved->inform("Saved " + QDir::toNativeSeparators(saved) + '.'); });
}

} // namespace winnow::ui
