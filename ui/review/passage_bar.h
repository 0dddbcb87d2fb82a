#pragma once

#include "engine/store/passage_notes.h"
#include "engine/workbench/workbench.h"
#include "ui/review/passage_picker.h"
#include "ui/widgets/notice.h"

#include <QListWidget>

namespace winnow::ui {

/// Under the viewer: the notes on the open document's passages and, while one is selected, what can be done with it.
class PassageBar : public QWidget {
    Q_OBJECT

public:
    /// The keys work anywhere in `page`.
    PassageBar(Workbench& workbench, Viewer& viewer, QWidget* page);

    PassagePicker& picker() { return *m_picker; }
    /// Names another action among those for a selected passage: "redacts it".
    void offer(const QAction* action, const QString& effect) { m_offers.append({action, effect}); }
    /// Follows the viewer to its document.
    void refresh();

private:
    void showHint();
    void write();
    void goToNote(int row);

    Workbench& m_workbench;
    Viewer& m_viewer;
    QWidget* m_page;
    PassagePicker* m_picker;
    std::optional<DocumentNumber> m_document;
    QList<PassageNote> m_notes;
    QList<TextRange> m_passages; ///< By note.
    QList<std::pair<const QAction*, QString>> m_offers;
    bool m_wasPicking = false;
    Notice* m_hint = new Notice;
    QListWidget* m_list = new QListWidget;
};

} // namespace winnow::ui
