#pragma once

#include "engine/expertise/advisor.h"
#include "engine/workbench/job.h"

#include <QTimer>

namespace winnow {

class Matter;

/// A firm's directory, open and kept up to date in the background, with or without a matter.
class FirmDesk : public QObject {
    Q_OBJECT

public:
    /// `matter` may be null, and otherwise keeps the screens. `author` names whoever makes a correction.
    FirmDesk(QString path, Matter* matter, std::function<QString()> author, QObject* parent);
    ~FirmDesk() override;

    const QString& path() const { return m_path; }
    bool hasMatter() const { return m_matter != nullptr; }
    /// Null while there is no directory, or until it has first been read.
    const std::shared_ptr<const Advisor>& advisor() const { return m_advisor; }
    /// Why the directory could not be read; empty if it could, or if there is none yet.
    const QString& failure() const { return m_failure; }
    /// Why a copy of a server's directory is out of step; empty if it is not.
    const QString& serverFailure() const { return m_serverFailure; }
    bool isLearning() const { return m_learning.isRunning() || m_auditing.isRunning(); }

    /// Throws InputError, and keeps the present one, if the file is no directory.
    void useDirectory(const QString& path);
    /// Removes this computer's copy of a server's directory, or throws.
    void leave();
    /// Reads the directory again. A change by another program does this unasked.
    void reload();
    /// From now on the advisor gets an audit too, which only the workspace needs.
    void keepAudited();

    // Each is on disk, and in advisor(), when it returns; or it throws. The learning follows.
    void correct(const FirmCorrection& correction);
    void screen(const QString& attorney, bool isScreened);
    void setLearner(PracticeLearner learner);

Q_SIGNALS:
    void changed();
    void learningChanged();
    /// A copy has been brought into step with its server, or could not be.
    void exchanged();
    void failed(const QString& message);

private:
    void publish(Advisor advisor);
    void relearn(const Advisor& advisor);
    void audit();
    void follow();
    void noteExchange(const QString& failure);
    void fail(const QString& cause);
    const Database& directory() const;

    QString m_path;
    Matter* m_matter;
    std::function<QString()> m_author;
    std::unique_ptr<Database> m_directory;
    std::shared_ptr<const Advisor> m_advisor;
    QString m_failure, m_serverFailure;
    int m_version = 0; ///< Changes when another connection, or a server, writes.
    bool m_isReading = false;
    bool m_wantsAudit = false;
    QTimer m_follower;
    Job m_learning, m_auditing, m_refreshing;
};

} // namespace winnow
