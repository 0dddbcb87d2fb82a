#include "ui/review/redaction_bar.h"

#include "engine/deliver/plan.h"
#include "ui/review/privilege_confirmation.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/keys.h"
#include "ui/widgets/theme.h"

#include <QPlainTextEdit>

namespace winnow::ui {

RedactionBar::RedactionBar(Workbench& workbench, Viewer& viewer, PassageBar& passages, QWidget* page)
    : m_workbench(workbench), m_viewer(viewer), m_passages(passages),
      m_redact(action(page, "Redact the passage", {QKeySequence("Shift+X")}, [this] { redact(); })),
      m_unredact(action(page, "Remove redactions", {QKeySequence("Ctrl+Shift+X")}, [this] { unredact(); })),
      m_preview(action(page, "Show it as redacted…", {QKeySequence("Ctrl+R")}, [this] { preview(); }))
{
    setLayout(padded(column({m_status}), 14, 3));
    passages.offer(m_redact, "redacts it");
    connect(&workbench, &Workbench::listsChanged, this, &RedactionBar::refresh);
    connect(&workbench, &Workbench::codingChanged, this, &RedactionBar::describe);
    for (Job* job : {&m_finding, &m_previewing})
        connect(job, &Job::failed, m_status, &Notice::warn);
}

void RedactionBar::refresh()
{
    const Reading* reading = m_viewer.reading();
    m_finding.cancel();
    m_redactions.clear();
    m_isStale = false;
    const auto shade = [this](const std::vector<TextRange>& ranges) {
        m_viewer.shade("redactions", {ranges.begin(), ranges.end()},
                       [] { return blend(theme().paper, theme().text, 0.3); });
    };
    if (reading && !m_workbench.isBlind() && !m_status->attempt([&] {
            const DocumentNumber number = reading->document.number;
            m_redactions = standingRedactions(m_workbench.matter().work().database(), number).value(number);
        }))
        return;
    describe();
    if (m_redactions.isEmpty())
        return shade({});
    m_finding.start(
        [document = reading->document, marked = m_redactions](const Monitor&) {
            return std::pair(blackoutsOf(document, marked),
                             std::ranges::any_of(marked, [&](const Redaction& one) { return one.isStale(document); }));
        },
        [=, this](const auto& found) {
            shade(found.first);
            m_isStale = found.second;
            describe();
        });
}

void RedactionBar::describe()
{
    const Reading* reading = m_viewer.reading();
    const QString call =
        reading ? m_workbench.state().coding.choice(reading->document.number, privilegeField) : QString();
    const QString marked = counted(m_redactions.size(), "passage") + " redacted, in grey.";
    if (m_workbench.isBlind() || (m_redactions.isEmpty() && call != u"partly"))
        m_status->inform({});
    else if (m_redactions.isEmpty())
        m_status->inform(
            QString("Partly privileged, but no passage is marked. Select one, or press %1.").arg(keyText(*m_redact)));
    else if (m_isStale)
        m_status->warn(
            QString("The text has changed since it was redacted. Press %1 to remove the redactions, and mark "
                    "them again.")
                .arg(keyText(*m_unredact)));
    else if (!isProtectiveCall(call))
        m_status->inform(marked + " Code it partly privileged, or it cannot be produced.");
    else
        m_status->inform(QString("%1 %2 shows what is left; %3 removes redactions.")
                             .arg(marked, keyText(*m_preview), keyText(*m_unredact)));
}

void RedactionBar::change(const std::function<void(Database&)>& write)
{
    m_status->attempt([&] {
        m_workbench.change(write);
        m_passages.picker().end();
    });
}

void RedactionBar::redact()
{
    if (!m_viewer.reading())
        return;
    if (m_workbench.isBlind())
        return m_status->inform("Redactions are hidden while you code a validation sample.");
    if (const QList<TextRange> selected = m_viewer.passages(); selected.isEmpty())
        m_passages.picker().begin();
    else
        change([&](Database& work) {
            storeRedactions(work, m_viewer.reading()->document, selected, m_workbench.reviewer());
        });
}

void RedactionBar::unredact()
{
    if (m_redactions.isEmpty())
        return;
    QList<Redaction> chosen = m_redactions;
    if (const QList<TextRange> selected = m_viewer.passages(); !selected.isEmpty())
        chosen.removeIf([&](const Redaction& one) {
            return std::ranges::none_of(selected, [&](const TextRange& range) {
                return range.field == one.range.field && range.begin < one.range.end && one.range.begin < range.end;
            });
        });
    if (chosen.isEmpty())
        return m_status->inform("Nobody marked those words. If they are grey, they repeat a passage that is marked "
                                "elsewhere in the document.");
    confirmPrivilegeRemoval(
        this,
        QString("Remove %1 of this document's %2? Those words could then be produced.")
            .arg(grouped(chosen.size()), counted(m_redactions.size(), "redaction")),
        [=, this](bool removes) {
            if (removes)
                change([&](Database& work) { removeRedactions(work, chosen, m_workbench.reviewer()); });
        });
}

void RedactionBar::preview()
{
    if (m_redactions.isEmpty())
        return;
    m_previewing.start(
        [state = m_workbench.state(), document = m_viewer.reading()->document, marked = m_redactions](const Monitor&) {
            const PlannedItem item{document.number, DeliveryForm::Redacted, marked};
            return outgoingText(outgoing(state.snapshot->collection(), document, item), state.zone);
        },
        [this](const QString& text) {
            auto* page = new QPlainTextEdit(text);
            page->setAccessibleName("What is left");
            page->setReadOnly(true);
            page->setTabChangesFocus(true);
            openForm(this, "What the other side will read", column({page}))->resize(760, 600);
        });
}

} // namespace winnow::ui
