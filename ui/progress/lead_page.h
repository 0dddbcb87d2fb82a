#pragma once

#include "engine/workbench/results.h"
#include "engine/workbench/workbench.h"
#include "ui/widgets/notice.h"

class QComboBox;

namespace winnow::ui {

/// A page of the Progress workspace. It follows the matter only while it is in view.
class LeadPage : public QWidget {
    Q_OBJECT

Q_SIGNALS:
    void documentsWanted(const winnow::Finder& finder, const QString& about);

protected:
    explicit LeadPage(Workbench& workbench);

    /// Called once the matter's documents are open, whenever it has changed.
    virtual void refresh() = 0;
    /// Goes to Review, at the head of a queue.
    void workQueue(const QString& id);
    /// Offers every model that can be trained, with its name as each item's data.
    QComboBox* modelChooser(const QString& chosen) const;
    void showEvent(QShowEvent* event) override;

    Workbench& m_workbench;
    Notice* m_notice = new Notice(Notice::Dismissal::ByButton);
    Job m_job; ///< Its failures go to the notice.

private:
    void follow();
};

} // namespace winnow::ui
