#pragma once

#include "engine/workbench/recoding.h"
#include "ui/review/coding_panel.h"
#include "ui/review/list_pane.h"

class QCheckBox;

namespace winnow::ui {

/// The open document's coding, from the first key to the disk: rules, propagation, undo and bulk coding.
class CodingDesk : public QFrame {
    Q_OBJECT

public:
    /// Whether a save waits for the fields that its choices require. They are waived only where the reviewer cannot be
    /// asked, since a privilege call with no basis is better than none.
    enum class Rules : bool { Waived, Enforced };

    /// The keys work anywhere in `page`.
    CodingDesk(Workbench& workbench, const ListPane& list, QWidget* page);

    const CodingPanel& panel() const { return *m_panel; }
    /// Warns of a third party while the document is coded privileged. The page places it, where there is room.
    QWidget* thirdPartyNotice() const { return m_thirdParty; }
    /// With null, no key codes anything. What has been chosen for the same document and not yet saved stays.
    void display(std::shared_ptr<const Reading> reading);
    /// The reviewer went to this document by themselves, so its coding says nothing of what the queue has left.
    void noteUnserved(DocumentNumber document) { m_unserved = document; }
    /// Saves what has been chosen. If it returns false nothing was, and the reviewer has been told why.
    bool save(Rules rules) { return save(rules, unsaved()); }

Q_SIGNALS:
    /// The reviewer has finished with the open document. `isChecked` if that took it off a queue of quality control.
    void nextWanted(bool isChecked);
    /// A save about this document has been undone or redone.
    void revisited(winnow::DocumentNumber document);
    /// `role` is one of the theme's.
    void reported(const QString& text, const char* role);
    void failed(const QString& message);

private:
    void addActions(QWidget* page);
    void showCoding();
    void showButtons();
    DocumentNumber document() const { return m_reading->document.number; }
    /// What decisions record as their queue.
    QString queue() const;
    bool isChecking() const { return queue().startsWith("quality:"); }
    QList<Decision> unsaved() const;

    bool save(Rules rules, QList<Decision> decisions);
    /// False, and says why, while threads and near-duplicates are being found: asking for them would freeze the window.
    bool hasThreads();
    bool askFor(const QList<BrokenRule>& broken);
    void saveAndNext();
    void takePick(const QString& field);
    void remember(const CodingValues& chosen);
    void repeatPrevious();
    void borrowDetails();
    QStringList earlierValues(const QString& field) const;

    // In coding_desk_reach.cpp: what reaches beyond the open document.
    void undo();
    void redo();
    void report(const QString& verb, const QList<Decision>& decisions);
    void offerRemovals(const BulkPlan& propagation);
    void codeMany(bool likeThisOne);
    void applyInBulk(const BulkCoding& bulk, const BulkPlan& plan, bool removesPrivilege);

    Workbench& m_workbench;
    const ListPane& m_list;
    QWidget* m_page;
    std::shared_ptr<const Reading> m_reading;
    CodingValues m_previous; ///< What was last chosen, but for the flag and notes.
    CodingValues m_dropped;  ///< What undo has dropped unsaved, for redo.
    CodingValues m_lastText; ///< What was last saved in each text field.
    bool m_hasPicked = false;
    qsizetype m_seen = 0; ///< How long the document's history was when the reviewer began to choose.
    QString m_chosenIn;   ///< The queue() in which the unsaved choices were made.
    std::optional<DocumentNumber> m_unserved;

    CodingPanel* m_panel;
    Notice* m_asking = new Notice;
    Notice* m_thirdParty = new Notice;
    QPushButton* m_next = nullptr;
    QPushButton* m_same = nullptr;
    QCheckBox* m_oneKey;
    QAction* m_oneKeyKey = nullptr;
    QAction* m_nextKey = nullptr;
    QAction* m_sameKey = nullptr;
    Job m_bulk;
};

} // namespace winnow::ui
