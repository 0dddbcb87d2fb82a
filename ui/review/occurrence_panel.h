#pragma once

#include "engine/workbench/reading.h"
#include "engine/workbench/workbench.h"
#include "ui/widgets/parts.h"

#include <QListWidget>

namespace winnow::ui {

/// The open document's occurrences of one field's terms, best first, and what drove the selected one's score.
class OccurrencePanel : public QWidget {
    Q_OBJECT

public:
    explicit OccurrencePanel(const Workbench& workbench);

    /// The coding field whose terms are wanted.
    const QString& field() const { return m_field; }
    /// Moves on to the next field that has terms.
    void nextField();

    /// `reading` may be null.
    void display(std::shared_ptr<const Reading> reading);
    /// Goes to the next or previous occurrence. The first step goes to the one that is already selected.
    void step(int by);
    /// Marks the selected occurrence or, if it has that mark already, takes it back.
    void mark(bool positive);

Q_SIGNALS:
    /// `jump` is false when the best occurrence is selected because a document was opened.
    void selected(const winnow::Occurrence& occurrence, bool jump);
    void marked(const winnow::OccurrenceMark& mark);
    void fieldChanged();

private:
    const Occurrence& occurrenceAt(int row) const { return m_reading->occurrences[m_order[size_t(row)]]; }
    QString note() const;
    void select(int row, bool jump);

    const Workbench& m_workbench;
    QString m_field = privilegeField;
    std::shared_ptr<const Reading> m_reading;
    std::vector<size_t> m_order;
    bool m_hasJumped = false;
    QLabel* m_heading = heading({});
    QPushButton* m_other = button({}, [this] { nextField(); }, "link");
    QLabel* m_note = label({}, "muted");
    QListWidget* m_list = new QListWidget;
    QLabel* m_drivers = label({}, "muted");
    std::array<QPushButton*, 2> m_marks{}; ///< No, and yes.
    QWidget* m_selection;
};

} // namespace winnow::ui
