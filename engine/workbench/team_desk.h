#pragma once

#include "engine/index/families.h"
#include "engine/team/exchange.h"
#include "engine/workbench/job.h"

#include <QDateTime>
#include <QTimer>

namespace winnow {

/// What a queue would serve a reviewer who worked alone.
struct QueueOffer {
    const Families& families;
    std::span<const DocumentNumber> order;
    /// Whether a document is still to be served. Someone may have coded it since the order was made.
    std::function<bool(DocumentNumber)> isOpen;
    std::optional<DocumentNumber> current;
    QList<DocumentNumber> skipped;
};

/// The first families of an offer that have work in them: more than the rest of a team can have leased.
std::vector<DocumentNumber> familiesToAskFor(const QueueOffer& offer);

/// Keeps a workstation's copy of a matter in step with its server, and holds one window's leases.
class TeamDesk : public QObject {
    Q_OBJECT

public:
    /// A lease lasts for `term` after it was last renewed, and is given back after as long on one document.
    explicit TeamDesk(QString folder, QObject* parent = nullptr, std::chrono::seconds term = LeaseRequest().term);
    /// Sends what is waiting and gives the leases back, if the server is there.
    ~TeamDesk() override;

    /// The offer's open documents that this window may serve, in no order. It asks for more as they run out.
    std::vector<DocumentNumber> leased(const QueueOffer& offer);
    /// A sentence for the list of a queue that has work left.
    QString describeLeases(bool hasSome) const;

    /// Sends any decisions that are waiting now, and not within a second.
    void send();
    /// Why the copy is not in step; empty if it is.
    QString failure() const { return m_failure.isEmpty() ? m_followingFailure : m_failure; }
    /// For the status bar.
    QString status() const;

Q_SIGNALS:
    /// The copy may have changed, and so may the status.
    void exchanged();
    void leasesChanged();

private:
    std::optional<LeaseRequest> nextRequest();
    void exchange();
    void follow();

    QString m_folder;
    Database m_work;
    LeaseRequest m_request;             ///< What the last offer calls for.
    std::vector<DocumentNumber> m_held; ///< Sorted. A family leaves it before the server is told to let go.
    QDateTime m_renewed, m_active;
    std::optional<DocumentNumber> m_current;
    bool m_isAllTaken = false; ///< The server has said that the rest of the offer is with other reviewers.
    bool m_isDue = false;      ///< Another exchange follows the one that is running.
    QString m_failure, m_followingFailure;
    QTimer m_exchanger, m_follower;
    std::optional<Job> m_exchanging{std::in_place};
    Job m_following;
};

} // namespace winnow
