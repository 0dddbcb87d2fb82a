#include "ui/progress/lead_page.h"

#include "engine/workbench/rankings.h"

#include <QComboBox>

namespace winnow::ui {

LeadPage::LeadPage(Workbench& workbench) : m_workbench(workbench)
{
    connect(&workbench, &Workbench::rankingChanged, this, &LeadPage::follow);
    connect(&workbench, &Workbench::listsChanged, this, &LeadPage::follow);
    connect(&m_job, &Job::failed, m_notice, &Notice::warn);
}

void LeadPage::follow()
{
    if (isVisible() && m_workbench.state().snapshot && !m_workbench.isBlind())
        refresh();
}

void LeadPage::showEvent(QShowEvent*)
{
    follow();
}

void LeadPage::workQueue(const QString& id)
{
    m_workbench.useQueue(id);
    Q_EMIT documentsWanted({}, {});
}

QComboBox* LeadPage::modelChooser(const QString& chosen) const
{
    auto* chooser = new QComboBox;
    chooser->setAccessibleName("Model");
    for (const auto& [model, word] : rankingTargets(m_workbench.state()))
        chooser->addItem("What is " + word, model);
    chooser->setCurrentIndex(std::max(0, chooser->findData(chosen)));
    return chooser;
}

} // namespace winnow::ui
