#pragma once

#include "engine/workbench/reading.h"
#include "ui/widgets/parts.h"

#include <QListWidget>

namespace winnow::ui {

/// The open document's occurrences of the privilege terms, best first.
class OccurrencePanel : public QWidget {
    Q_OBJECT

public:
    OccurrencePanel();

    /// `reading` may be null, and so may `scores` before they are first learned.
    void display(std::shared_ptr<const Reading> reading, const PrivilegeScores* scores);
    /// Goes to the next or previous occurrence. The first step goes to the one that is already selected.
    void step(int by);

Q_SIGNALS:
    /// `jump` is false when the best occurrence is selected because a document was opened.
    void selected(const winnow::Occurrence& occurrence, bool jump);

private:
    const Occurrence& occurrenceAt(int row) const { return m_reading->occurrences[m_order[size_t(row)]]; }
    void jumpTo(int row);

    std::shared_ptr<const Reading> m_reading;
    std::vector<size_t> m_order;
    bool m_hasJumped = false;
    QLabel* m_heading = heading({});
    QLabel* m_note = label({}, "muted");
    QListWidget* m_list = new QListWidget;
};

} // namespace winnow::ui
