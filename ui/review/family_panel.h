#pragma once

#include "engine/workbench/reading.h"
#include "engine/workbench/workbench.h"
#include "ui/widgets/parts.h"

namespace winnow::ui {

/// The open document's family, thread and near-duplicates, each with its coding. Hidden for a document that stands
/// alone.
class FamilyPanel : public QFrame {
    Q_OBJECT

public:
    explicit FamilyPanel(const Workbench& workbench);

    void display(std::shared_ptr<const Reading> reading);
    /// Goes to the next member of the family, and from the last to the first.
    void step();

Q_SIGNALS:
    void chosen(winnow::DocumentNumber document);

private:
    class Section;

    std::shared_ptr<const Reading> m_reading;
    Section* m_family;
    Section* m_thread;
    Section* m_similar;
};

} // namespace winnow::ui
