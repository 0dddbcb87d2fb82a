#pragma once

#include "engine/workbench/reading.h"
#include "engine/workbench/workbench.h"
#include "ui/widgets/parts.h"

#include <QListWidget>

namespace winnow::ui {

/// The open document's family, each with its coding. Hidden for a document that stands alone.
class FamilyPanel : public QFrame {
    Q_OBJECT

public:
    explicit FamilyPanel(const Workbench& workbench);

    void display(std::shared_ptr<const Reading> reading);
    /// Goes to the next member, and from the last to the first.
    void step();

Q_SIGNALS:
    void chosen(winnow::DocumentNumber document);

private:
    std::shared_ptr<const Reading> m_reading;
    QLabel* m_heading = heading({});
    QListWidget* m_list = new QListWidget;
};

} // namespace winnow::ui
