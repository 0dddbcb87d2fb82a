#pragma once

#include "engine/store/sql_link.h"
#include "engine/team/passwords.h"
#include "engine/team/sharing.h"
#include "engine/text/file.h"
#include "tests/support/scratch.h"

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QProcess>
#include <QThread>
#include <arpa/inet.h>
#include <csignal>
#include <pwd.h>
#include <sys/prctl.h>
#include <unistd.h>

namespace winnow::test {

/// A throwaway PostgreSQL on loopback, set up as the manual says, with the leads "ann" and "zed". It ends with the
/// process. This process and its children keep their passwords in a scratch file.
class TestServer {
public:
    explicit TestServer(QStringList settings = {"fsync=off"}) : m_settings(std::move(settings))
    {
        qputenv("PGPASSFILE", m_home.path("passwords").toLocal8Bit());
        own(m_folder.write("password", "secret"));
        own(m_folder.path());
        QProcess initdb;
        launch(initdb, "initdb",
               {"-D", data(), "-U", "admin", "-A", "scram-sha-256", "--pwfile", m_folder.path("password"), "--no-sync",
                "--no-locale"});
        if (!initdb.waitForFinished(-1) || initdb.exitCode() != 0)
            throw Error("initdb failed: " + QString::fromUtf8(initdb.readAllStandardError()));
        start();

        as("admin", "postgres")
            .run(QString::fromUtf8(readFile(QCoreApplication::applicationDirPath() + "/../server.sql")));
        for (const QString lead : {"ann", "zed"}) {
            as("admin", "postgres")
                .run("CREATE ROLE " + lead + " LOGIN CREATEDB IN ROLE winnow_leads PASSWORD 'a:b\\c'");
            logIn(address(lead, "postgres"), "a:b\\c");
        }
    }
    ~TestServer() { stop(); }
    Q_DISABLE_COPY_MOVE(TestServer)

    ServerAddress address(const QString& login, const QString& name) const
    {
        return {login, "127.0.0.1", m_port, name};
    }
    /// A name that no earlier test has used.
    QString newName() { return "m" + QString::number(++m_names); }
    /// For plain SQL.
    Database as(const QString& login, const QString& name) const { return Database(openServer(address(login, name))); }
    QString data() const { return m_folder.path("data"); }
    QString log() const { return m_folder.path("log"); }

    /// Gives a file to the user that the server runs as.
    static void own(const QString& path)
    {
        if (const passwd* user = runner(); user && chown(QFile::encodeName(path), user->pw_uid, user->pw_gid) != 0)
            throw Error("Cannot hand over " + path);
    }

    void start(const QStringList& more = {})
    {
        QStringList arguments{"-D", data(), "-p", QString::number(m_port), "-k", ""};
        for (const QString& setting :
             QStringList{"listen_addresses=127.0.0.1", "shared_buffers=32MB"} + m_settings + more)
            arguments << "-c" << setting;
        m_process.setStandardErrorFile(log(), QIODevice::Append);
        launch(m_process, "postgres", arguments);
        for (const QDeadlineTimer patience(120'000);; QThread::msleep(20))
            if (const QString failure = refusal<Error>([&] { logIn(address("admin", "postgres"), "secret"); });
                failure.isEmpty())
                return;
            else if (patience.hasExpired() || m_process.waitForFinished(0))
                throw Error(failure);
    }

    /// As a crash does, with no checkpoint.
    void stop()
    {
        if (m_process.state() == QProcess::NotRunning)
            return;
        kill(pid_t(m_process.processId()), SIGQUIT);
        m_process.waitForFinished(-1);
    }

private:
    /// PostgreSQL refuses to run as root.
    static const passwd* runner() { return geteuid() == 0 ? getpwnam("nobody") : nullptr; }

    void launch(QProcess& process, const QString& program, const QStringList& arguments) const
    {
        process.setWorkingDirectory(m_folder.path());
        process.setChildProcessModifier([user = runner()] {
            if (user && (setgid(user->pw_gid) != 0 || setuid(user->pw_uid) != 0))
                _exit(1);
            prctl(PR_SET_PDEATHSIG, SIGQUIT);
        });
        process.start(WINNOW_POSTGRESQL "/" + program, arguments);
    }

    static int freePort()
    {
        sockaddr_in place{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
        socklen_t size = sizeof place;
        const int probe = socket(AF_INET, SOCK_STREAM, 0);
        if (probe < 0 || bind(probe, reinterpret_cast<sockaddr*>(&place), size) != 0 ||
            getsockname(probe, reinterpret_cast<sockaddr*>(&place), &size) != 0)
            throw Error("No port is free.");
        close(probe);
        return ntohs(place.sin_port);
    }

    Scratch m_home, m_folder;
    QStringList m_settings;
    int m_port = freePort();
    int m_names = 0;
    QProcess m_process;
};

} // namespace winnow::test
