#include "engine/workbench/team_desk.h"

#include "engine/store/outbox.h"
#include "engine/workbench/team.h"

#include <QSet>
#include <QUuid>

namespace winnow {
namespace {

/// Few enough that they follow the ranking closely, and enough to work on through a short outage.
constexpr int familiesHeld = 10;

struct Exchanged {
    std::vector<DocumentNumber> held;
    QString failure;
};

QDateTime now()
{
    return QDateTime::currentDateTimeUtc(); // A steady clock would stand still while a laptop sleeps.
}

} // namespace

std::vector<DocumentNumber> familiesToAskFor(const QueueOffer& offer)
{
    constexpr size_t most = 4000;
    std::vector<DocumentNumber> families;
    QSet<DocumentNumber> met;
    const auto ask = [&](DocumentNumber document) {
        if (const DocumentNumber family = offer.families.top(document); !met.contains(family) && offer.isOpen(document))
            met << families.emplace_back(family);
    };
    if (offer.current) // Whose relatives come next.
        std::ranges::for_each(offer.families.members(*offer.current), [&](DocumentNumber relative) {
            if (!offer.skipped.contains(relative))
                ask(relative);
        });
    for (size_t place = 0; place < offer.order.size() && families.size() < most; ++place)
        if (!offer.skipped.contains(offer.order[place]))
            ask(offer.order[place]);
    std::ranges::for_each(offer.skipped, ask);
    return families;
}

TeamDesk::TeamDesk(QString folder, QObject* parent, std::chrono::seconds term)
    : QObject(parent), m_folder(std::move(folder)), m_work(openShared(m_folder)),
      m_request{.holder = QUuid::createUuid().toString(), .most = familiesHeld, .term = term}, m_renewed(now()),
      m_active(now())
{
    connect(&m_exchanger, &QTimer::timeout, this, [this] {
        if (!m_exchanging->isRunning())
            exchange();
    });
    connect(&m_follower, &QTimer::timeout, this, &TeamDesk::follow);
    connect(&m_following, &Job::failed, this, [this](const QString& cause) { m_followingFailure = cause; });
    m_follower.start(std::chrono::seconds(3));
    exchange();
}

TeamDesk::~TeamDesk()
{
    m_exchanging.reset();
    try {
        if (m_failure.isEmpty())
            exchangeWork(m_work, LeaseRequest{m_request.holder});
    } catch (const Error& error) {
        qInfo("%s Decisions wait in the outbox, and leases run out.", error.what());
    }
}

std::vector<DocumentNumber> TeamDesk::leased(const QueueOffer& offer)
{
    if (std::exchange(m_current, offer.current) != offer.current || !offer.current)
        m_active = now();
    if (now() >= m_renewed.addDuration(m_request.term))
        m_held.clear();

    std::vector<DocumentNumber> served;
    m_request.kept.clear();
    for (const DocumentNumber family : m_held) {
        bool isUnfinished = offer.current && offer.families.top(*offer.current) == family;
        for (const DocumentNumber document : offer.families.members(family))
            if (offer.isOpen(document)) {
                served.push_back(document);
                isUnfinished |= !offer.skipped.contains(document);
            }
        if (isUnfinished)
            m_request.kept.push_back(family);
    }
    m_request.wanted =
        m_request.kept.size() > familiesHeld / 2 ? std::vector<DocumentNumber>() : familiesToAskFor(offer);
    if (served.empty() && !m_request.wanted.empty() && !m_isAllTaken && m_failure.isEmpty())
        exchange();
    return served;
}

std::optional<LeaseRequest> TeamDesk::nextRequest()
{
    if (now() >= m_active.addDuration(m_request.term)) { // They have gone away.
        m_request.kept.clear();
        m_request.wanted.clear();
    }
    // What is finished is given back with the next request for more, or renewal. Nobody else wants it for this queue.
    const bool isRenewalDue = !m_held.empty() && now() >= m_renewed.addDuration(m_request.term / 15);
    if (m_request.wanted.empty() && !isRenewalDue && (m_held.empty() || !m_request.kept.empty()))
        return std::nullopt;
    m_held = m_request.kept;
    return m_request;
}

void TeamDesk::send()
{
    if (unsentDecisions(m_work) > 0)
        exchange();
}

void TeamDesk::exchange()
{
    m_isDue = m_exchanging->isRunning();
    if (m_isDue)
        return;
    m_exchanger.start(std::chrono::seconds(1));
    const size_t before = m_held.size();
    const std::optional<LeaseRequest> request = nextRequest();
    m_exchanging->start(
        [folder = m_folder, request](const Monitor&) {
            Exchanged result;
            try {
                result.held = exchangeWork(openShared(folder), request);
            } catch (const std::exception& error) {
                result.failure = QString::fromUtf8(error.what());
            }
            return result;
        },
        [this, request, before, asked = now()](const Exchanged& result) {
            bool isChanged = m_held.size() != before || m_failure.isEmpty() != result.failure.isEmpty();
            m_failure = result.failure;
            if (request && m_failure.isEmpty()) {
                const bool isAllTaken = !request->wanted.empty() && std::ssize(result.held) < familiesHeld;
                isChanged |= result.held != m_held || isAllTaken != m_isAllTaken;
                m_isAllTaken = isAllTaken;
                m_request.kept = m_held = result.held;
                if (!isAllTaken)
                    m_request.wanted.clear();
                m_renewed = asked;
            }
            Q_EMIT exchanged();
            if (isChanged)
                Q_EMIT leasesChanged();
            if (m_isDue && !m_exchanging->isRunning())
                exchange();
        });
}

void TeamDesk::follow()
{
    if (!m_following.isRunning() && m_failure.isEmpty())
        m_following.start([folder = m_folder](const Monitor& monitor) { return refreshCollection(folder, monitor), 0; },
                          [this](int) { m_followingFailure.clear(); });
}

QString TeamDesk::describeLeases(bool hasSome) const
{
    return hasSome                ? "These are reserved for you."
           : !m_failure.isEmpty() ? "More will come when the server is back."
           : m_isAllTaken         ? "The rest are with other reviewers."
                                  : "Asking the server for more…";
}

QString TeamDesk::status() const
{
    if (m_failure.isEmpty())
        return m_followingFailure.isEmpty() ? "Connected" : "New documents cannot be fetched";
    const int unsent = unsentDecisions(m_work);
    return unsent == 0 ? "Offline" : QString("Offline: %1 kept on this computer").arg(counted(unsent, "decision"));
}

} // namespace winnow
