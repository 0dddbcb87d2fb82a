#pragma once

#include "engine/workbench/reading.h"
#include "engine/workbench/workbench.h"
#include "ui/widgets/parts.h"

namespace winnow::ui {

/// The open document's likely practice areas, and the attorneys to ask about it.
class ExpertisePanel : public QWidget {
    Q_OBJECT

public:
    explicit ExpertisePanel(const Workbench& workbench);

    /// `reading` may be null. The advice follows in the background.
    void display(std::shared_ptr<const Reading> reading);

private:
    void advise();
    void showAdvice(const Advice& advice, const QString& otherwise);

    const Workbench& m_workbench;
    std::shared_ptr<const Reading> m_reading;
    QLabel* m_practices = label();
    std::array<std::pair<QLabel*, QLabel*>, 3> m_attorneys{};
    Job m_advising;
};

} // namespace winnow::ui
