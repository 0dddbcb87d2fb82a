#include "engine/workbench/caretaker.h"

#include "engine/workbench/backups.h"
#include "engine/workbench/seal.h"

#include <QFile>

namespace winnow {

using namespace std::chrono_literals;

Caretaker::Caretaker(const MatterFolder& folder, QObject* parent) : QObject(parent), m_folder(folder)
{
    connect(&m_glances, &QTimer::timeout, this, &Caretaker::glance);
    connect(&m_rounds, &QTimer::timeout, this, &Caretaker::doRounds);
    connect(&m_backingUp, &Job::failed, this, [this](const QString& cause) {
        m_rounds.start(10min);
        Q_EMIT failed("The work product could not be backed up. " + cause);
    });
    m_rounds.start(10s); // Not at once, since opening has enough to read.
}

void Caretaker::watch(const MatterFolder& folder)
{
    m_folder = folder;
    m_isVerified = false;
    m_verifying.cancel();
    m_glances.start(1s);
}

void Caretaker::glance()
{
    // Whoever adds to the index takes its seal away meanwhile, and leaves a mark.
    const auto isSealed = [this] { return isIntact(indexSealOf(m_folder), Scrutiny::Glance); };
    if (!isSealed() && !QFile::exists(writingMarkOf(m_folder)) && !isSealed()) // It may have finished in between.
        spoil();
}

void Caretaker::doRounds()
{
    m_rounds.start(10s);
    if (!m_backingUp.isRunning())
        m_backingUp.start(
            [folder = m_folder](const Monitor& monitor) { return backUpIfDue(folder, monitor.stop), true; },
            [](bool) {});
    if (!std::exchange(m_isVerified, true))
        m_verifying.start([folder = m_folder](const Monitor& monitor) { return verifyDerived(folder, monitor.stop); },
                          [this](bool held) {
                              if (!held && m_glances.isActive())
                                  spoil();
                          });
}

void Caretaker::spoil()
{
    m_glances.stop();
    Q_EMIT derivedSpoiled();
}

} // namespace winnow
