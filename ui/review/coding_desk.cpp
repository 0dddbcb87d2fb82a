#include "ui/review/coding_desk.h"

#include "engine/workbench/kin.h"
#include "engine/workbench/kinship.h"
#include "engine/workbench/quality.h"
#include "ui/review/history_form.h"
#include "ui/review/privilege_confirmation.h"
#include "ui/widgets/keys.h"
#include "ui/widgets/snug_area.h"
#include "ui/widgets/theme.h"

#include <QCheckBox>
#include <QSettings>

namespace winnow::ui {

CodingDesk::CodingDesk(Workbench& workbench, const ListPane& list, QWidget* page)
    : m_workbench(workbench), m_list(list), m_page(page), m_panel(new CodingPanel(workbench.state().fields, page)),
      m_oneKey(new QCheckBox)
{
    setRole(this, "card");
    m_next = button({}, [this] { saveAndNext(); }, "primary");
    m_same = button({}, [this] { repeatPrevious(); }, "link");
    m_same->setAccessibleName("Same as previous");
    m_same->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_same->setFont(scaledFont(0.92));
    m_oneKey->setFont(scaledFont(0.92));
    m_oneKey->setFocusPolicy(Qt::NoFocus);
    m_oneKey->setToolTip("The call that your queue asks for saves by itself. Pick anything else first.");
    m_oneKey->setChecked(QSettings().value("oneKey").toBool());
    connect(m_oneKey, &QCheckBox::toggled, this, [](bool on) { QSettings().setValue("oneKey", on); });
    QPushButton* back = button("Undo", [this] { undo(); });
    for (QPushButton* each : {m_next, m_same, back})
        each->setFocusPolicy(Qt::NoFocus);
    setLayout(padded(column({new SnugArea(m_panel), m_asking, row({{m_next, 1}, back}, 4),
                             column({m_same, padded(row({m_oneKey}), 4, 0)}, 0)},
                            6),
                     12, 8));
    addActions(page);

    m_panel->completeFrom([this](const QString& field) { return earlierValues(field); });
    connect(m_panel, &CodingPanel::chosen, this, [this] {
        m_chosenIn = queue();
        m_asking->inform({});
        showButtons();
        Q_EMIT reported(unsaved().isEmpty() ? "" : QString("Not saved yet: %1 saves").arg(keyText(*m_nextKey)), "");
    });
    connect(m_panel, &CodingPanel::picked, this, &CodingDesk::takePick);
    // After a note alone there is still a call to make, so that Enter only returns to the document.
    connect(m_panel, &CodingPanel::finished, this, [this](bool byEnter) {
        m_page->setFocus();
        if (byEnter && m_hasPicked)
            saveAndNext();
    });
    connect(&workbench, &Workbench::codingChanged, this, &CodingDesk::showCoding);
    connect(&workbench, &Workbench::fieldsChanged, this, [this] { m_panel->setFields(m_workbench.state().fields); });
    connect(&workbench, &Workbench::queueChanged, this, [this] { m_previous.clear(), showCoding(); });
    connect(&m_bulk, &Job::failed, this, [this](const QString& message) {
        Q_EMIT reported("Not saved", "error");
        Q_EMIT failed("The documents were not coded. " + message);
    });
    showCoding();
}

void CodingDesk::addActions(QWidget* page)
{
    const auto key = [&](const QString& text, const QString& keys, const std::function<void()>& run) {
        QAction* made = action(page, text, QKeySequence::listFromString(keys), run);
        made->setAutoRepeat(false);
        return made;
    };
    m_nextKey = key("Save and next", "Return; Enter", [this] { saveAndNext(); });
    m_sameKey = key("Same as previous, and next", ".", [this] { repeatPrevious(); });
    key("Skip", "P", [this] {
        if (m_reading && unsaved().isEmpty())
            Q_EMIT reported("Skipped " + m_reading->document.id, "");
        if (m_reading && save(Rules::Enforced))
            Q_EMIT nextWanted(false);
    });
    m_oneKeyKey = key("Go on without Enter", "E", [this] { m_oneKey->toggle(); });
    key("Undo", "Ctrl+Z; U", [this] { undo(); });
    key("Redo", "Ctrl+Y; Shift+U; Ctrl+Shift+Z", [this] { redo(); });
    key("Give this coding to its family or thread…", "G", [this] { codeMany(true); });
    key("Code in bulk…", "Ctrl+B", [this] { codeMany(false); });
    key("History of this document", "I", [this] {
        if (m_workbench.isBlind())
            Q_EMIT reported("Earlier coding is hidden while you code a validation sample", "");
        else if (m_reading)
            m_asking->attempt([this] { showHistory(this, m_workbench, m_reading->document); });
    });
    for (const QAction* shown : {m_nextKey, m_sameKey, m_oneKeyKey})
        connect(shown, &QAction::changed, this, &CodingDesk::showButtons);
}

void CodingDesk::display(std::shared_ptr<const Reading> reading)
{
    if (!reading || !m_reading || reading->document.number != document()) {
        if (isAncestorOf(window()->focusWidget()))
            m_page->setFocus();
        m_panel->discard();
        m_asking->inform({});
        m_dropped.clear();
        m_hasPicked = false;
        if (m_reading && m_unserved == document())
            m_unserved.reset();
    }
    m_reading = std::move(reading);
    showCoding();
}

void CodingDesk::showCoding()
{
    const MatterState& state = m_workbench.state();
    if (m_reading && m_panel->choices().isEmpty())
        m_seen = state.coding.history(document()).size();
    m_panel->display(m_reading ? std::optional(codingOf(state.fields, state.coding, document())) : std::nullopt);
    showButtons();
}

void CodingDesk::showButtons()
{
    const bool isPrivileged = m_reading && QStringList{"yes", "partly"}.contains(m_panel->value(privilegeField));
    m_thirdParty->warn(isPrivileged ? m_reading->kin->warning : QString());
    const QString verb = !isChecking() || !unsaved().isEmpty() ? "Save"
                         : queue().endsWith(":flagged")        ? "Unflag"
                                                               : "Confirm";
    m_next->setText(withKey(keyText(*m_nextKey).replace("Enter", "↵"), verb + " and next"));
    m_next->setEnabled(m_reading != nullptr);
    const QString previous = summaryOf(m_workbench.state().fields, m_previous);
    const QString text = withKey(keyText(*m_sameKey), previous.isEmpty() ? "Same as previous" : "Same: " + previous);
    m_same->setText(
        withoutMnemonic(m_same->fontMetrics().elidedText(text, Qt::ElideRight, std::max(200, m_same->width() - 10))));
    m_oneKey->setText(withKey(keyText(*m_oneKeyKey), "Go on without Enter"));
    m_oneKey->setVisible(!isChecking());
    m_same->setToolTip(plainTip(previous));
    m_same->setEnabled(m_reading && !previous.isEmpty());
}

QString CodingDesk::queue() const
{
    if (m_list.isQueue())
        return m_reading && m_unserved == document() && !m_workbench.isBlind() ? QString() : m_workbench.queue().id;
    return m_reading && m_list.results().reasons.contains(document()) ? m_list.results().check : QString();
}

QList<Decision> CodingDesk::unsaved() const
{
    return m_reading ? decisionsFor(m_workbench.state().coding, document(), m_panel->choices(), m_workbench.reviewer())
                     : QList<Decision>();
}

/// Asks for the first missing field. False if there is none.
bool CodingDesk::askFor(const QList<BrokenRule>& broken)
{
    if (broken.isEmpty())
        return false;
    const QString how = m_panel->ask(broken.first().missing, m_lastText.value(broken.first().missing));
    m_hasPicked = true;
    m_asking->inform(broken.first().message + ' ' + how);
    return true;
}

bool CodingDesk::hasThreads()
{
    if (!m_workbench.state().people)
        m_asking->inform("Threads and near-duplicates are still being found. Try again in a moment.");
    return m_workbench.state().people != nullptr;
}

bool CodingDesk::save(Rules rules, QList<Decision> decisions)
{
    if (decisions.isEmpty())
        return true;
    const CodingValues chosen = m_panel->choices();
    const QList<BrokenRule> broken = rulesBrokenBy(m_workbench.state().fields, m_panel->saved(), chosen);
    const auto spreadsTo = [&](Kin kin) {
        return !valuesToPropagate(m_workbench.state().fields, m_panel->saved(), chosen, kin).isEmpty();
    };
    if (rules == Rules::Enforced &&
        (askFor(broken) || ((spreadsTo(Kin::Thread) || spreadsTo(Kin::Duplicates)) && !hasThreads())))
        return false;

    for (const QString served = chosen.isEmpty() ? queue() : m_chosenIn; Decision & decision : decisions)
        decision.queue = served;
    BulkPlan spread;
    try {
        if (!m_workbench.isBlind()) {
            // Another's call must not be overwritten, or count as checked, unseen.
            const qsizetype seen = m_seen;
            m_workbench.catchUp();
            const QList<Decision> history = m_workbench.state().coding.history(document());
            m_seen = history.size();
            if (history.size() > seen && rules == Rules::Enforced) {
                m_asking->inform("Someone else has just coded this document. Look at their coding before you save.");
                return false;
            }
            for (Decision& decision : decisions)
                if (history.size() > seen && isQualityCheck(decision))
                    decision.queue.clear();
            spread = propagationOf(m_workbench.state(), document(), chosen);
        }
        m_workbench.save(decisions + spread.decisions);
    } catch (const Error& error) {
        Q_EMIT reported("Not saved", "error");
        Q_EMIT failed("Your decision was not saved. " + error.message() + " Enter tries again; Undo drops it.");
        return false;
    }
    remember(chosen);
    m_asking->inform({});
    m_panel->discard();
    m_seen = m_workbench.state().coding.history(document()).size();
    m_dropped.clear();
    const QString coding = summaryOf(m_workbench.state().fields, m_panel->saved());
    QStringList outcome{QString("Saved %1: %2").arg(m_reading->document.id, coding.isEmpty() ? "blank" : coding)};
    if (spread.changed > 0)
        outcome << "Copied to " + counted(spread.changed, "other document");
    if (spread.spared > 0)
        outcome << QString("Left %1 as coded by hand").arg(grouped(spread.spared));
    if (!broken.isEmpty())
        outcome << broken.first().message;
    Q_EMIT reported(outcome.join(". "), "good");
    if (rules == Rules::Enforced)
        offerRemovals(spread);
    return true;
}

void CodingDesk::saveAndNext()
{
    if (!m_reading)
        return;
    const MatterState& state = m_workbench.state();
    const bool checks = isChecking();
    QList<Decision> decisions = unsaved();
    if (checks && !m_asking->attempt([&] {
            decisions = checkedIn(state.coding, qualityQueue(state.fields, queue()), document(), decisions);
        }))
        return;
    if (queue() == "quality:incomplete" &&
        askFor(brokenRules(state.fields, overlaid(m_panel->saved(), m_panel->choices()))))
        return;
    if (decisions.isEmpty())
        Q_EMIT reported(QString("Passed %1 with no change").arg(m_reading->document.id), "");
    if (save(Rules::Enforced, decisions))
        Q_EMIT nextWanted(checks);
}

void CodingDesk::takePick(const QString& field)
{
    m_hasPicked = true;
    borrowDetails();
    const MatterState& state = m_workbench.state();
    const CodingField& wanted = state.field(m_workbench.queue().field);
    if (m_oneKey->isChecked() && !isChecking() && m_thirdParty->isHidden() && wanted.kind == FieldKind::Single &&
        (field == wanted.name || ownerOf(state.fields, field) == &wanted) && !m_panel->value(field).isEmpty())
        saveAndNext();
}

void CodingDesk::remember(const CodingValues& chosen)
{
    const QList<CodingField>& fields = m_workbench.state().fields;
    CodingValues repeatable = chosen;
    for (const QString& name : chosen.keys()) { // A call goes whole: with its details, and a detail with its call.
        if (const CodingField* owner = ownerOf(fields, name))
            repeatable[owner->name] = m_panel->value(owner->name);
        if (name != notesField && !chosen[name].isEmpty())
            m_lastText[name] = chosen[name];
    }
    for (const QString& name : requiredFields(fields, repeatable))
        repeatable[name] = m_panel->value(name);
    repeatable.remove(flagField);
    repeatable.remove(notesField);
    if (!summaryOf(fields, repeatable).isEmpty())
        m_previous = repeatable;
}

void CodingDesk::repeatPrevious()
{
    if (!m_reading || m_previous.isEmpty()) {
        Q_EMIT reported(m_reading ? "Code one document first; this then repeats its coding" : "No document is open yet",
                        "");
        return;
    }
    const auto repeat = [this, reading = m_reading](bool goAhead) {
        if (!goAhead || !m_reading || document() != reading->document.number)
            return;
        const bool wasWarned = !m_thirdParty->isHidden();
        m_panel->choose(m_previous);
        if (wasWarned || m_thirdParty->isHidden()) // A warning must be seen before it is saved over.
            saveAndNext();
    };
    if (!m_asking->attempt([this] { m_workbench.catchUp(); }))
        return;
    const QString call = m_panel->value(privilegeField);
    if (!weakensPrivilege(call, m_previous.value(privilegeField, call)))
        return repeat(true);
    confirmPrivilegeRemoval(
        this,
        QString("%1 is coded %2. The previous document's coding would take that away.")
            .arg(m_reading->document.id, m_workbench.state().field(privilegeField).labelOf(call).toLower()),
        repeat);
}

/// Fills a required text from a document that is about the same thing, where it can be seen and typed over.
void CodingDesk::borrowDetails()
{
    const MatterState& state = m_workbench.state();
    if (!m_reading || m_workbench.isBlind())
        return;
    for (const BrokenRule& rule : rulesBrokenBy(state.fields, m_panel->saved(), m_panel->choices())) {
        if (rule.missing != subjectMatterField || m_panel->choices().contains(rule.missing))
            continue;
        for (const Kin kin : state.people ? QList{Kin::Duplicates, Kin::Family, Kin::Thread} : QList{Kin::Family})
            for (const DocumentNumber other : kinOf(*state.snapshot, kin, document()))
                if (const QString text = state.coding.choice(other, rule.missing); !text.isEmpty())
                    return m_panel->choose({{rule.missing, text}});
    }
}

QStringList CodingDesk::earlierValues(const QString& field) const
{
    const QHash<QString, int> uses = m_workbench.state().coding.counts(field);
    QStringList values = uses.keys();
    std::ranges::sort(values, {}, [&](const QString& value) { return std::pair(-uses[value], value); });
    return values;
}

} // namespace winnow::ui
