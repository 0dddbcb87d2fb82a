#pragma once

#include "engine/workbench/reading.h"
#include "engine/workbench/workbench.h"
#include "ui/widgets/parts.h"

namespace winnow::ui {

class RichPane;

/// The open document's likely practice areas, the attorneys to ask about it, and those who are on it.
class ExpertisePanel : public QWidget {
    Q_OBJECT

public:
    explicit ExpertisePanel(const Workbench& workbench);

    /// `reading` may be null. The advice follows in the background.
    void display(std::shared_ptr<const Reading> reading);
    /// Offers the attorneys in view in a menu.
    void chooseAttorney();

Q_SIGNALS:
    void attorneyWanted(const QString& id);

private:
    struct Shown {
        QString html;
        QStringList ids, names; ///< Of the attorneys, by the numbers in their links.
    };

    void advise();
    void say(const QString& message);

    FirmDesk& m_desk;
    std::shared_ptr<const Reading> m_reading;
    RichPane* m_pane;
    Shown m_shown;
    Job m_advising;
};

} // namespace winnow::ui
