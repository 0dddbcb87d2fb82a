#include "engine/store/outbox.h"
#include "tests/support/record.h"

#include <QTest>

using namespace winnow;
using namespace winnow::test;

namespace {

/// One new entry of the log, with any columns given other values.
QString decision(const QMap<QString, QString>& changes = {})
{
    QMap<QString, QString> row{
        {"uuid", "gen_random_uuid()"}, {"action", "'a'"},  {"reviewer", "'rita'"}, {"time", "1"}, {"document", "1"},
        {"field", "'privilege'"},      {"choice", "'no'"}, {"origin", "'hand'"},   {"saw", "''"}};
    row.insert(changes);
    return QString("INSERT INTO decisions (%1) VALUES (%2)").arg(row.keys().join(", "), row.values().join(", "));
}

} // namespace

/// Each action is tried in plain SQL, with none of Winnow's own checks in the way.
class AccessTest : public QObject {
    Q_OBJECT

    std::optional<TestRecord> m_record;
    QStringList m_rows;

    QString failureOf(const QString& login, const QString& sql, const QString& name = {}) const
    {
        return refusal<Error>([&] { sharedServer().as(login, name.isEmpty() ? m_record->name() : name).run(sql); });
    }
    QStringList rows() { return rowsOf(Database(m_record->stored(), workSchema())); }

private Q_SLOTS:
    void initTestCase()
    {
        m_record.emplace(10, true).of("rita", TeamRank::Reviewer);
        m_record->save("ann", {{1, privilegeField, "yes"}});
        m_record->save("rita", {{2, privilegeField, "yes"}});
        sharedServer().as("ann", m_record->name()).run("INSERT INTO redactions VALUES (1, 'ann', 1, 1, 0, 0, 5, '')");
        m_rows = rows();
    }

    void aReviewerIsRefused_data()
    {
        QTest::addColumn<QString>("sql");
        QTest::addColumn<QString>("cause");
        const auto add = [](const QString& sql, const QString& cause = "does not allow") {
            QTest::addRow("%s", qPrintable(sql)) << sql << cause;
        };
        for (const char* sql : {"UPDATE decisions SET choice = 'no'",
                                "DELETE FROM decisions WHERE reviewer = 'rita'",
                                "TRUNCATE decisions",
                                "DROP TABLE decisions CASCADE",
                                "ALTER TABLE decisions DISABLE TRIGGER ALL",
                                "DROP TRIGGER check_author ON decisions",
                                "SET session_replication_role = replica",
                                "SET ROLE ann",
                                "SET SESSION AUTHORIZATION ann",
                                "DELETE FROM events",
                                "UPDATE redactions SET end_unit = 0",
                                "UPDATE fields SET retired = 1",
                                "INSERT INTO fields (name, label, position) VALUES ('x', 'X', 9)",
                                "UPDATE choices SET positive = 0",
                                "DELETE FROM sample_documents",
                                "UPDATE samples SET seed = 1",
                                "INSERT INTO samples VALUES (9, 'x', '', 'privilege', 1, 1, 'rita', 1)",
                                "DELETE FROM validations",
                                "INSERT INTO validation_documents VALUES (1, 1, 1)",
                                "UPDATE queues SET query = ''",
                                "INSERT INTO clearances VALUES (1, 'rita', 1, 1, 'waiver', '', '')",
                                "DELETE FROM documents",
                                "UPDATE blocks SET size = 0",
                                "INSERT INTO purged_documents VALUES (1)",
                                "DELETE FROM changes",
                                "UPDATE members SET rank = 'lead'",
                                "DELETE FROM leases",
                                "UPDATE rights SET open_columns = 'name'",
                                "UPDATE formats SET version = 9",
                                "CREATE TABLE mine (a INT)",
                                "CREATE TEMPORARY TABLE members (a INT)",
                                "CREATE SCHEMA rita",
                                "CREATE DATABASE mine",
                                "CREATE ROLE friend",
                                "ALTER ROLE ann PASSWORD 'x'",
                                "SELECT setval('decisions_sequence_seq', 1)",
                                "SELECT * FROM pg_authid"})
            add(sql);
        add(decision({{"sequence", "-1"}}));
        add(decision() + " ON CONFLICT (uuid) DO UPDATE SET choice = 'no'");
        add(decision({{"reviewer", "'ann'"}}), "no other name");
        add("INSERT INTO events (time, reviewer, kind, detail) VALUES (1, 'ann', 'x', '')", "no other name");
        add(decision({{"origin", "'undo'"}, {"undoes", "(SELECT uuid FROM decisions WHERE reviewer = 'ann')"}}),
            "only your own");
        add(decision({{"redoes", "(SELECT uuid FROM decisions WHERE reviewer = 'ann')"}}), "only your own");
        add(decision({{"queue", "'quality:conflicts'"}}), "leads and checkers");
        add(decision({{"origin", "'imported'"}}), "Only a lead");
        add(decision({{"saw", "NULL"}}), "not a decision of a team");
        add(decision({{"choice", "'maybe'"}}), "not a choice");
        add(decision({{"document", "-1"}}), "no document");
        add("INSERT INTO removed_redactions VALUES (1, 'rita', 1)", "someone else's redaction");
        add("SELECT admit('rita', 'lead')", "Only a lead");
    }

    void aReviewerIsRefused()
    {
        const QFETCH(QString, sql);
        const QFETCH(QString, cause);
        const QString failure = failureOf("rita", sql);
        QVERIFY2(failure.contains(cause), qPrintable(failure));
    }

    void noneOfThatChangedAnything() { QCOMPARE(rows(), m_rows); }

    void aReviewerReadsAndAppends()
    {
        QCOMPARE(failureOf("rita", "SELECT * FROM documents, blocks, decisions"), "");
        QCOMPARE(failureOf("rita", decision()), "");
        m_record->settle();
        QCOMPARE(m_record->of("ann").coding().history(1).last().reviewer, "rita");
    }

    void notEvenALeadChangesHistory()
    {
        m_record->of("len", TeamRank::Lead);
        for (const char* lead : {"ann", "len"}) {
            for (const char* sql :
                 {"UPDATE decisions SET choice = 'no'", "DELETE FROM decisions", "DELETE FROM events"})
                QVERIFY2(failureOf(lead, sql).contains("never"), sql);
            QVERIFY(!failureOf(lead, "TRUNCATE decisions").isEmpty());
            QVERIFY(failureOf(lead, decision()).contains("no other name"));
        }
    }

    void nobodySeesAnotherMatter()
    {
        const TestRecord other(1, true);
        QVERIFY(failureOf("rita", "SELECT 1", other.name()).contains("permission denied"));
        QVERIFY(failureOf("zed", "SELECT 1").contains("permission denied"));
        QVERIFY(failureOf("zed", "ALTER ROLE rita PASSWORD 'x'", "postgres").contains("does not allow"));
        QVERIFY(failureOf("zed", "SELECT winnow.add_login('rita', 'x')", "postgres").contains("already exists"));
        QVERIFY(failureOf("rita", "SELECT winnow.add_login('friend', 'x')", "postgres").contains("does not allow"));
    }

    void aRemovedMemberIsShutOutAtOnce()
    {
        TestRecord record(3, true);
        Work& gone = record.of("gus", TeamRank::Reviewer);
        record.save("gus", {{0, responsiveField, "yes"}});
        QCOMPARE(exchangeWork(gone.database(), LeaseRequest{"g", {}, {1}, 1}).size(), 1U);
        dismissMember(record.of("ann").database(), "Gus");

        gone.record({{1, responsiveField, "yes"}}, "gus");
        QVERIFY(!refusal<Error>([&] { exchangeWork(gone.database()); }).isEmpty()); // On the connection that it had.
        QVERIFY(!failureOf("gus", "SELECT * FROM public.documents", record.name()).isEmpty());
        closeIdleConnections();
        QVERIFY(failureOf("gus", "SELECT 1", record.name()).contains("permission denied"));
        QCOMPARE(unsentDecisions(gone.database()), 1);
        QCOMPARE(exchangeWork(record.of("ann").database(), LeaseRequest{"a", {}, {1}, 1}).size(), 1U);
        QCOMPARE(Work(record.path("ann.db")).coding().log().size(), 1U);
    }

    void aPasswordIsKeptInLibpqsFileAlone()
    {
        const QString password = admitMember(m_record->of("ann").database(), {"pat"});
        const ServerAddress address = sharedServer().address("pat", m_record->name());
        QVERIFY(refusal<ServerUnreachable>([&] { logIn(address, "wrong"); }).contains("password"));
        logIn(address, password);
        const QString changed = "it's: a \\ new one é";
        sharedServer().as("admin", "postgres").run("ALTER ROLE pat SET log_statement = 'all'");
        changePassword(address, changed);
        closeIdleConnections();
        QCOMPARE(failureOf("pat", "SELECT 1"), "");
        QVERIFY(!refusal<ServerUnreachable>([&] { logIn(address, password); }).isEmpty());

        QByteArray written = readFile(sharedServer().log());
        QVERIFY(written.contains("ALTER ROLE SESSION_USER"));
        for (const QFileInfo& file : QDir(m_record->path()).entryInfoList(QDir::Files))
            written += readFile(file.filePath());
        QVERIFY(!written.contains(password.toUtf8()) && !written.contains("new one"));
        QVERIFY(
            !QFile::permissions(qEnvironmentVariable("PGPASSFILE")).testAnyFlags(QFile::ReadGroup | QFile::ReadOther));
        QVERIFY(!refusal([] { ServerAddress::from("pat:hunter2@db.example/acme"); }).contains("hunter2"));
    }

    void readsAddressesAsPeopleTypeThem()
    {
        for (const char* typed : {"ana@db.example/acme", " PostgreSQL://Ana@DB.example:5432/Acme/ "})
            QCOMPARE(ServerAddress::from(typed).text(), "ana@db.example/acme");
        QCOMPARE(ServerAddress::from("ana@firm.example@[::1]:5433/m-1").login, "ana@firm.example");
        for (const char* typed : {"", "db.example/acme", "ana@db.example", "ana@db.example:0/acme",
                                  "ana@db.example/acme?sslmode=disable", "ana@a,b/acme", "ana@db.example/host=x"})
            QVERIFY2(!refusal([&] { ServerAddress::from(typed); }).isEmpty(), typed);
    }

    /// Winnow treats any loopback address but the usual one as another computer's.
    void anotherComputerMustProveWhoItIs()
    {
        const Scratch keys;
        const auto certify = [&](const QString& name, const QString& host) {
            QProcess::execute("openssl", {"req", "-x509", "-nodes", "-newkey", "ec", "-pkeyopt",
                                          "ec_paramgen_curve:prime256v1", "-subj", "/CN=" + host, "-keyout",
                                          keys.path(name + ".key"), "-out", keys.path(name + ".crt")});
            for (const QString& file : {QString(), name + ".key", name + ".crt"})
                TestServer::own(keys.path(file));
            return keys.path(name + ".crt");
        };
        const auto restart = [&](const QStringList& settings) {
            sharedServer().stop();
            sharedServer().start(QStringList{"listen_addresses=127.0.0.1,127.0.0.2,127.0.0.3"} + settings);
        };
        const auto failureAt = [&](const QString& host, const QString& trusted) {
            qputenv("PGSSLROOTCERT", QFile::encodeName(trusted));
            ServerAddress address = sharedServer().address("admin", "postgres");
            address.host = host;
            return refusal<ServerUnreachable>([&] { tryLogin(address, "secret"); });
        };
        const QString real = certify("real", "127.0.0.2");
        qputenv("PGSSLMODE", "disable");
        restart({});
        QVERIFY(failureAt("127.0.0.2", real).contains("SSL"));
        restart({"ssl=on", "ssl_cert_file=" + real, "ssl_key_file=" + keys.path("real.key")});
        QCOMPARE(failureAt("127.0.0.2", real), "");
        QVERIFY(failureAt("127.0.0.3", real).contains("does not match"));
        QVERIFY(failureAt("127.0.0.2", certify("other", "127.0.0.2")).contains("certificate"));
        QVERIFY(failureAt("127.0.0.2", keys.path("none")).contains("certificate"));
    }
};

QTEST_GUILESS_MAIN(AccessTest)
#include "access_test.moc"
