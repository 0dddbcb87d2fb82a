#include "engine/workbench/firm_desk.h"

#include "engine/expertise/audit.h"
#include "engine/expertise/schema.h"
#include "engine/store/copy.h"
#include "engine/store/server.h"
#include "engine/workbench/firm.h"
#include "engine/workbench/matter.h"
#include "engine/workbench/team.h"

#include <QFileInfo>
#include <QScopeGuard>

namespace winnow {
namespace {

int versionOf(const Database& directory)
{
    return directory.run("PRAGMA data_version").single<int>().value_or(0) +
           workstationSetting(directory, changesSetting).toInt();
}

/// `advisor`, with who has departed and what is publishable as `now` has them.
Advisor withMarksOf(Advisor advisor, const Firm& now)
{
    const auto take = [](auto& entries, const auto& current) {
        QHash<QString, bool> marks;
        for (const FirmEntry& entry : current)
            marks[entry.id] = entry.isMarked();
        for (FirmEntry& entry : entries)
            entry.correctedMark = marks.value(entry.id, entry.isMarked());
    };
    take(advisor.firm.attorneys, now.attorneys);
    take(advisor.firm.matters, now.matters);
    return advisor;
}

} // namespace

FirmDesk::FirmDesk(QString path, Matter* matter, std::function<QString()> author, QObject* parent)
    : QObject(parent), m_path(std::move(path)), m_matter(matter), m_author(std::move(author))
{
    for (Job* job : {&m_learning, &m_auditing}) {
        connect(job, &Job::failed, this, &FirmDesk::fail);
        connect(job, &Job::runningChanged, this, &FirmDesk::learningChanged);
    }
    connect(&m_follower, &QTimer::timeout, this, &FirmDesk::follow);
    connect(&m_refreshing, &Job::failed, this, &FirmDesk::noteExchange);
    reload();
}

FirmDesk::~FirmDesk()
{
    for (Job* job : {&m_learning, &m_auditing})
        job->disconnect(this);
}

void FirmDesk::useDirectory(const QString& path)
{
    const Database checked(path, directorySchema());
    if (m_matter)
        m_matter->setDirectory(path);
    m_path = path;
    m_advisor = nullptr;
    reload();
    Q_EMIT changed();
}

void FirmDesk::leave()
{
    m_learning.cancel();
    m_refreshing.cancel();
    m_directory = nullptr;
    m_advisor = nullptr;
    const QScopeGuard reread([this] {
        reload();
        Q_EMIT changed();
    });
    leaveTeam(m_path);
}

void FirmDesk::reload()
{
    m_follower.start(std::chrono::seconds(2));
    m_auditing.cancel();
    m_directory = nullptr;
    m_failure.clear();
    m_serverFailure.clear();
    if (!QFileInfo::exists(m_path))
        return;
    try {
        m_directory = std::make_unique<Database>(m_path, directorySchema());
        m_version = versionOf(*m_directory);
    } catch (const Error& error) {
        return fail(error.message());
    }
    m_isReading = true;
    // A large firm takes many seconds to learn, and no pitch may meanwhile quote what has become confidential.
    m_learning.start([path = m_path](const Monitor&) { return readDirectory(path); },
                     [this](const Firm& firm) {
                         m_learning.start([firm](const Monitor& monitor) { return learnFirm(firm, monitor.stop); },
                                          [this](Advisor advisor) {
                                              m_isReading = false;
                                              publish(std::move(advisor));
                                              audit();
                                          });
                         if (m_advisor)
                             publish(withMarksOf(*m_advisor, firm));
                     });
}

void FirmDesk::keepAudited()
{
    if (!std::exchange(m_wantsAudit, true) && m_advisor && !m_learning.isRunning())
        audit();
}

void FirmDesk::correct(const FirmCorrection& correction)
{
    const Database& open = directory();
    Advisor advisor = *m_advisor;
    applyCorrection(advisor.firm, correction);
    logCorrection(open, correction, teamLogin(open, m_author()));
    relearn(advisor);
}

void FirmDesk::screen(const QString& attorney, bool isScreened)
{
    setScreened(*m_matter, attorney, isScreened, m_author());
    if (m_advisor)
        publish(*m_advisor);
}

void FirmDesk::setLearner(PracticeLearner learner)
{
    setPracticeLearner(directory(), learner);
    Advisor advisor = *m_advisor;
    advisor.firm.learner = learner;
    relearn(advisor);
}

void FirmDesk::publish(Advisor advisor)
{
    if (m_matter)
        advisor.screened = screenedAttorneys(*m_matter);
    m_advisor = std::make_shared<const Advisor>(std::move(advisor));
    Q_EMIT changed();
}

void FirmDesk::relearn(const Advisor& advisor)
{
    m_auditing.cancel();
    if (m_isReading) // What is being read may lack this change.
        reload();
    else
        m_learning.start([advisor](const Monitor& monitor) { return relearned(advisor, monitor.stop); },
                         [this](Advisor learned) {
                             publish(std::move(learned));
                             audit();
                         });
    publish(advisor);
}

void FirmDesk::audit()
{
    if (!m_wantsAudit || !m_advisor)
        return;
    m_auditing.start([advisor = m_advisor](const Monitor& monitor) { return auditTags(*advisor, monitor); },
                     [this](std::shared_ptr<const TagAudit> audit) {
                         Advisor advisor = *m_advisor;
                         advisor.audit = std::move(audit);
                         publish(std::move(advisor));
                     });
}

void FirmDesk::follow()
try {
    if (m_directory ? versionOf(*m_directory) != m_version : QFileInfo(m_path).size() > 0)
        reload();
    if (m_matter && m_advisor && m_advisor->screened != screenedAttorneys(*m_matter))
        publish(*m_advisor);
    if (m_directory && !m_directory->server().isEmpty() && !m_refreshing.isRunning())
        m_refreshing.start([path = m_path](const Monitor& monitor) { return synchronize(path, monitor), QString(); },
                           [this](const QString& none) { noteExchange(none); });
} catch (const Error& error) {
    fail(error.message());
}

void FirmDesk::noteExchange(const QString& failure)
{
    m_serverFailure = failure;
    Q_EMIT exchanged();
}

void FirmDesk::fail(const QString& cause)
{
    // What was known may be out of date about who has left and what is confidential, so it is not used.
    m_learning.cancel();
    m_auditing.cancel();
    m_advisor = nullptr;
    const QString failure = "The firm's directory could not be read. " + cause;
    m_failure = failure;
    m_follower.stop();
    Q_EMIT changed();
    Q_EMIT failed(failure);
}

const Database& FirmDesk::directory() const
{
    if (!m_directory || !m_advisor)
        throw Error("The firm's directory is not open.");
    return *m_directory;
}

} // namespace winnow
