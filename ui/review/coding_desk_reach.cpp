#include "engine/workbench/kin.h"
#include "ui/review/bulk_form.h"
#include "ui/review/coding_desk.h"
#include "ui/review/privilege_confirmation.h"

namespace winnow::ui {

void CodingDesk::undo()
{
    if (!unsaved().isEmpty()) {
        m_dropped = m_panel->choices();
        m_panel->discard();
        m_asking->inform({});
        showButtons();
        Q_EMIT reported("Dropped what was not saved. Redo brings it back", "");
        return;
    }
    const QList<Decision> last = m_workbench.matter().work().coding().lastSave(m_workbench.reviewer());
    if (m_bulk.isRunning() || (m_workbench.isBlind() && last.value(0).queue != queue())) {
        Q_EMIT reported(m_bulk.isRunning() ? "Still coding in bulk…" : "There is nothing of yours to undo here", "");
        return;
    }
    try {
        m_panel->discard();
        report("undo", m_workbench.undo());
    } catch (const Error& error) {
        Q_EMIT failed("Nothing was undone. " + error.message());
    }
}

void CodingDesk::redo()
{
    if (!m_dropped.isEmpty())
        return m_panel->choose(std::exchange(m_dropped, {}));
    const QList<Decision> last = m_workbench.matter().work().coding().lastUndone(m_workbench.reviewer());
    if (!unsaved().isEmpty() || (m_workbench.isBlind() && last.value(0).queue != queue())) {
        Q_EMIT reported("There is nothing to redo here", "");
        return;
    }
    try {
        m_panel->discard();
        report("redo", m_workbench.redo());
    } catch (const Error& error) {
        Q_EMIT failed("Nothing was redone. " + error.message());
    }
}

void CodingDesk::report(const QString& verb, const QList<Decision>& decisions)
{
    QSet<DocumentNumber> documents;
    for (const Decision& decision : decisions)
        documents << decision.document;
    const QString done = verb == "undo" ? "Undid your last save" : "Redid your save";
    Q_EMIT reported(decisions.isEmpty()     ? "There is nothing of yours to " + verb
                    : documents.size() == 1 ? done
                                            : done + ", of " + counted(documents.size(), "document"),
                    "");
    const auto& snapshot = m_workbench.state().snapshot;
    if (!decisions.isEmpty() && decisions.first().origin == Origin::Hand && snapshot &&
        decisions.first().document < snapshot->size())
        Q_EMIT revisited(decisions.first().document);
}

void CodingDesk::offerRemovals(const BulkPlan& propagation)
{
    if (propagation.removals.isEmpty())
        return;
    const auto answered = [this, propagation,
                           revision = m_workbench.state().coding.revision(privilegeField)](bool remove) {
        try {
            m_workbench.catchUp();
            if (remove && revision != m_workbench.state().coding.revision(privilegeField))
                throw InputError("Someone has coded privilege since the question was put.");
            if (remove)
                m_workbench.save(propagation.removals);
            Q_EMIT reported(QString(remove ? "Removed the privilege call on %1" : "Kept the privilege call on %1")
                                .arg(counted(propagation.losingPrivilege, "document")),
                            "good");
        } catch (const Error& error) {
            Q_EMIT failed("No privilege call was removed. " + error.message());
        }
    };
    confirmPrivilegeRemoval(this,
                            QString("%1 is saved. Copying its coding to the documents that go with it would remove or "
                                    "weaken the privilege call on %2.")
                                .arg(m_reading->document.id, grouped(propagation.losingPrivilege)),
                            answered);
}

void CodingDesk::codeMany(bool likeThisOne)
{
    if (m_workbench.isBlind() || m_bulk.isRunning()) {
        Q_EMIT reported(m_bulk.isRunning() ? "Still coding in bulk…" : "A validation sample is coded one by one", "");
        return;
    }
    if (!m_reading || !save(Rules::Enforced) || ((likeThisOne || m_list.isQueue()) && !hasThreads()))
        return;
    const Snapshot& snapshot = *m_workbench.state().snapshot;
    std::vector<DocumentGroup> scopes;
    if (!likeThisOne && !m_list.isQueue()) {
        const std::vector<DocumentNumber>& listed = m_list.results().documents;
        scopes.push_back({"The list", listed});
        if (m_list.results().withFamilies > std::ssize(listed))
            scopes.push_back(
                {"The list, with families", membersOf(snapshot.families().completed(setOf(listed, snapshot.size())))});
    }
    for (const Kin kin :
         m_workbench.state().people ? QList{Kin::Family, Kin::Thread, Kin::Duplicates} : QList{Kin::Family})
        if (std::vector<DocumentNumber> others = kinOf(snapshot, kin, document()); !others.empty())
            scopes.push_back(
                {(kin == Kin::Duplicates ? "Its " : "The rest of its ") + kinWord(kin), std::move(others)});
    if (scopes.empty()) {
        Q_EMIT reported(likeThisOne ? "This document has no family, thread or near-duplicate"
                                    : "Search for the documents first; then they can be coded in bulk",
                        "");
        return;
    }
    CodingValues values = likeThisOne ? m_panel->saved() : CodingValues();
    values.removeIf([this](const auto& value) {
        return value.key() == flagField || value.key() == notesField || m_workbench.state().field(value.key()).retired;
    });
    new BulkForm(this, m_workbench, std::move(scopes), values, [this](const BulkCoding& bulk, const BulkPlan& plan) {
        if (plan.removals.isEmpty())
            return applyInBulk(bulk, plan, false);
        QTimer::singleShot(0, this, [=, this] { // Once the form has closed.
            confirmPrivilegeRemoval(this,
                                    QString("This would remove or weaken the privilege call on %1. The rest of the "
                                            "coding goes ahead either way.")
                                        .arg(counted(plan.losingPrivilege, "document")),
                                    [=, this](bool remove) { applyInBulk(bulk, plan, remove); });
        });
    });
}

void CodingDesk::applyInBulk(const BulkCoding& bulk, const BulkPlan& plan, bool removesPrivilege)
{
    Q_EMIT reported("Coding in bulk…", "");
    m_bulk.start(
        [=, path = m_workbench.matter().folder().work(), reviewer = m_workbench.reviewer()](const Monitor&) {
            Work work(path);
            const int changed = applyBulk(work, bulk, plan, removesPrivilege, reviewer);
            return std::pair(changed, work.replay());
        },
        [this](const std::pair<int, Replay>& done) {
            m_asking->attempt([&] { m_workbench.catchUp(done.second); });
            Q_EMIT reported(QString("Coded %1 in bulk").arg(counted(done.first, "document")), "good");
        });
}

} // namespace winnow::ui
