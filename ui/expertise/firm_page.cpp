#include "ui/expertise/firm_page.h"

namespace winnow::ui {

FirmPage::FirmPage(FirmContext context) : m_context(std::move(context))
{
    connect(&m_context.desk, &FirmDesk::changed, this, &FirmPage::follow);
}

void FirmPage::showEvent(QShowEvent*)
{
    follow();
}

void FirmPage::follow()
{
    const AdvisorPointer advisor = m_context.desk.advisor();
    if (!isVisible() || !advisor || advisor == m_followed.lock())
        return;
    m_followed = advisor;
    refresh(advisor);
}

void FirmPage::watch(const Job& job)
{
    connect(&job, &Job::failed, &m_context.failure, &Notice::warn);
}

bool FirmPage::attempt(const std::function<void()>& change)
{
    m_context.failure.inform({});
    return m_context.failure.attempt(change);
}

void FirmPage::openEntry(const Firm& firm, int entry) const
{
    m_context.openEntry(firm.kindOf(entry), firm.entry(entry).id);
}

} // namespace winnow::ui
