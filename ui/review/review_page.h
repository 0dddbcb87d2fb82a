#pragma once

#include "ui/review/coding_panel.h"
#include "ui/review/expertise_panel.h"
#include "ui/review/family_panel.h"
#include "ui/review/list_pane.h"
#include "ui/review/occurrence_panel.h"
#include "ui/review/search_menu.h"
#include "ui/review/viewer.h"
#include "ui/widgets/query_edit.h"

namespace winnow::ui {

/// The Review workspace: search or take the queue, read, and code.
class ReviewPage : public QWidget {
    Q_OBJECT

public:
    explicit ReviewPage(Workbench& workbench);

    /// An empty query returns to the queue.
    void search(const QString& query);
    /// Opens the head of the queue with this id.
    void workQueue(const QString& id);
    /// Lists what `finder` finds. `about` says what they are.
    void showFound(const Finder& finder, const QString& about);
    /// Puts what is found from now on in order of a field's scores.
    void orderBy(const QString& field)
    {
        m_list->setOrder(field == privilegeField ? Order::Privileged : Order::Responsive);
    }
    /// Goes to this hit of the next document that opens.
    void revealNext(const TextRange& hit) { m_wantedHit = hit; }
    /// Saves what has been chosen for the open document. False if that failed, in which case it stays open.
    bool saveChoices();
    /// The document on screen; null if there is none.
    const Reading* reading() const { return m_reading.get(); }

Q_SIGNALS:
    /// What became of the reviewer's last action. `role` is one of the theme's.
    void reported(const QString& text, const char* role);
    void failed(const QString& message);

private:
    QLayout* arrange();
    void addKeys();
    void followWorkbench();

    /// Saves any choices first, and stays put if that fails.
    void open(std::optional<DocumentNumber> document);
    void read();
    void display(std::shared_ptr<const Reading> reading);
    void openQueue();
    void saveAndNext();
    void undo();
    void goBack();
    void saveOriginal();

    Workbench& m_workbench;
    std::optional<DocumentNumber> m_current; ///< What is shown, or is about to be.
    std::shared_ptr<const Reading> m_reading;
    QList<DocumentNumber> m_history;
    std::optional<TextRange> m_wantedHit;

    QueryEdit* m_query;
    ListPane* m_list;
    FamilyPanel* m_family;
    SearchMenu* m_searches;
    QLabel* m_id = caption({}, "muted");
    QLabel* m_hits = caption({}, "muted");
    Notice* m_problems = new Notice;
    Viewer* m_viewer;
    CodingPanel* m_coding;
    OccurrencePanel* m_occurrences;
    ExpertisePanel* m_expertise;
    Job m_opening;
    Job m_exporting;
};

} // namespace winnow::ui
