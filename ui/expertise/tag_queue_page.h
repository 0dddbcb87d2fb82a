#pragma once

#include "engine/expertise/audit.h"
#include "ui/expertise/firm_page.h"

namespace winnow::ui {

class RichPane;
class TextTable;

/// Missing and doubtful tags, to accept or reject by key. New learning reorders the queue, but never takes away the
/// question on screen.
class TagQueuePage : public FirmPage {
public:
    explicit TagQueuePage(const FirmContext& context);

private:
    void refresh(const AdvisorPointer& advisor) override;
    void showQuestion();
    void answer(bool isRight);
    void undo();
    /// The question in the current row, if there is one.
    std::optional<TagQuestion> current() const;
    FirmCorrection correctionOf(const TagQuestion& question) const;

    QLabel* m_count = label({}, "muted");
    QLabel* m_last = label({}, "muted");
    TextTable* m_table;
    RichPane* m_evidence;
    QWidget* m_answers = nullptr;
    AdvisorPointer m_listed;
    std::vector<TagQuestion> m_questions;
    std::optional<TagQuestion> m_next; ///< What to show after an answer or an undo.
    std::vector<TagQuestion> m_answered;
    Job m_describing;
};

} // namespace winnow::ui
