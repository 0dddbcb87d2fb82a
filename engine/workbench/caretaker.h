#pragma once

#include "engine/workbench/job.h"
#include "engine/workbench/matter.h"

#include <QTimer>

namespace winnow {

/// Looks after a matter while it is open, in the background: backs it up, and watches derived/ for damage.
class Caretaker : public QObject {
    Q_OBJECT

public:
    Caretaker(const MatterFolder& folder, QObject* parent);

    /// Watches the files of a snapshot that has just been opened, instead of any earlier one's.
    void watch(const MatterFolder& folder);

Q_SIGNALS:
    /// The snapshot must be opened again, which rebuilds what is damaged.
    void derivedSpoiled();
    void failed(const QString& message);

private:
    void glance();
    void doRounds();
    void spoil();

    MatterFolder m_folder;
    bool m_isVerified = true;
    QTimer m_glances, m_rounds;
    Job m_backingUp{Job::Urgency::Later}, m_verifying{Job::Urgency::Later};
};

} // namespace winnow
