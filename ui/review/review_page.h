#pragma once

#include "ui/review/coding_desk.h"
#include "ui/review/document_pane.h"
#include "ui/review/expertise_panel.h"
#include "ui/review/family_panel.h"
#include "ui/review/list_pane.h"
#include "ui/review/occurrence_panel.h"
#include "ui/review/passage_bar.h"
#include "ui/review/search_menu.h"
#include "ui/review/viewer.h"
#include "ui/widgets/query_edit.h"

#include <QSplitter>

namespace winnow::ui {

class RedactionBar;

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
    /// Saves what has been chosen, even if a rule is not met yet, and where the reviewer is. False if the choices
    /// could not be saved, in which case the document stays open.
    bool saveChoices();
    /// The document on screen; null if there is none.
    const Reading* reading() const { return m_reading.get(); }

Q_SIGNALS:
    /// What became of the reviewer's last action. `role` is one of the theme's.
    void reported(const QString& text, const char* role);
    void failed(const QString& message);

private:
    QLayout* arrange();
    void followWorkbench();
    /// Reads the open document again.
    void read();
    /// Reads the one that comes next, so that it is ready when it is wanted.
    void readAhead();
    bool isStale(const Reading& reading) const;
    void startReading(Job& job, DocumentNumber document,
                      const std::function<void(std::shared_ptr<const Reading>)>& done);
    void display(std::shared_ptr<const Reading> reading);

    // In review_keys.cpp.
    void addKeys();
    void saveOriginal();

    // In review_moves.cpp.
    /// Saves any choices first, and stays put if that fails.
    void open(std::optional<DocumentNumber> document);
    void openQueue();
    void openFound();
    void next(bool isChecked);
    void revisit(DocumentNumber document);
    /// Goes to the last document of one trail, and leaves the open one on the other.
    void retrace(QList<DocumentNumber>& from, QList<DocumentNumber>& onto);
    void keepPlace();
    void returnToPlace();

    Workbench& m_workbench;
    std::optional<DocumentNumber> m_current; ///< What is shown, or is about to be.
    std::shared_ptr<const Reading> m_reading;
    std::shared_ptr<const Reading> m_ahead;
    QList<DocumentNumber> m_history;
    QList<DocumentNumber> m_future; ///< Those gone back from.
    QString m_searched;
    std::optional<int> m_wantedRow;
    std::optional<TextRange> m_wantedTop;
    bool m_hasReturned = false;
    QTimer m_placeTimer;
    std::optional<TextRange> m_wantedHit;

    QueryEdit* m_query;
    ListPane* m_list;
    FamilyPanel* m_family;
    SearchMenu* m_searches;
    QLabel* m_id = caption({}, "muted");
    QLabel* m_hits = caption({}, "muted");
    Notice* m_problems = new Notice;
    Viewer* m_viewer;
    DocumentPane* m_pane;
    Notice* m_reason = new Notice;
    CodingDesk* m_coding;
    PassageBar* m_passages;
    RedactionBar* m_redactions;
    OccurrencePanel* m_occurrences;
    ExpertisePanel* m_expertise;
    QSplitter* m_panes = new QSplitter;
    Job m_opening;
    Job m_readingAhead;
    Job m_exporting;
};

} // namespace winnow::ui
