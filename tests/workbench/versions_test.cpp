#include "engine/deliver/log_record.h"
#include "engine/expertise/directory.h"
#include "engine/store/events.h"
#include "engine/store/passage_notes.h"
#include "engine/store/sqlite.h"
#include "engine/workbench/backups.h"
#include "engine/workbench/check.h"
#include "tests/deliver/delivering.h"

#include <QProcess>
#include <QTest>

using namespace winnow;
using namespace winnow::test;

/// A matter and a directory of format 2 (see store/data/make_version2.py), and of a format that is yet to come.
class VersionsTest : public QObject {
    Q_OBJECT

    static void copyInto(const TestMatter& matter)
    {
        for (const QString name : {"collection.db", "work.db", "firm.db"})
            matter.write("matter/" + name, readFile(QFINDTESTDATA("store/data/version2/" + name)));
    }

    /// Each query that reads a whole table as it now is.
    static QStringList queriesOf(const Database& file)
    {
        QStringList queries;
        for (Statement row = file.run("SELECT 'SELECT ' || group_concat('quote(\"' || part.name || '\")', ' || ') || ' "
                                      "FROM ' || whole.name FROM sqlite_master AS whole, pragma_table_info(whole.name) "
                                      "AS part WHERE whole.type = 'table' GROUP BY whole.name");
             row.next();)
            queries << row.text(0);
        return queries;
    }

    static QSet<QString> rowsIn(const QString& path, const QStringList& queries)
    {
        QSet<QString> rows;
        for (const Database file = sqliteFile(path); const QString& query : queries)
            for (Statement row = file.run(query); row.next();)
                rows << query + row.text(0);
        return rows;
    }

private Q_SLOTS:
    void anUpgradeKeepsEveryRowAndBacksUpFirst()
    {
        const TestMatter matter;
        copyInto(matter);
        QMap<QString, std::pair<QStringList, QSet<QString>>> before;
        for (const QString name : {"collection.db", "work.db", "firm.db"}) {
            const QString path = matter.path("matter/" + name);
            const QStringList queries = queriesOf(sqliteFile(path));
            before[path] = {queries, rowsIn(path, queries)};
            QCOMPARE(sqliteFile(path).run("PRAGMA user_version").single<int>(), 2);
            QVERIFY(before[path].second.size() > 10);
        }
        QVERIFY(isSound(checkMatter(matter.folder())));
        readDirectory(matter.path("matter/firm.db"));
        for (const auto& [path, held] : before.asKeyValueRange()) {
            QVERIFY(sqliteFile(path).run("PRAGMA user_version").single<int>() > 2);
            QVERIFY2(rowsIn(path, held.first).contains(held.second), qPrintable(path));
        }
        const Backup backup = backupsOf({matter.folder()}).value(0);
        QCOMPARE(backup.reason, BackupReason::Upgrade);
        const auto& [queries, rows] = before[matter.path("matter/work.db")];
        QCOMPARE(rowsIn(backup.path, queries), rows);
    }

    void aMatterOfVersion2MeansWhatItDid()
    {
        const Delivering matter;
        copyInto(matter);
        QCOMPARE(matter.find("turbine"), QStringList());
        QCOMPARE(matter.find("gasket"), QStringList{"OLD-0000008"});
        QCOMPARE(matter.find("issues:recall responsive:no"), QStringList{"D"});
        QCOMPARE(matter.find("basis:work_product subject_matter:claim"), QStringList{"C"});
        QCOMPARE(matter.find("produced:1"), (QStringList{"C", "E"}));
        QVERIFY(!matter.find("from_role:conferring").isEmpty());

        const MatterState state = matter.state();
        QCOMPARE(state.queues.last().name, "Valves");
        QCOMPARE(state.validations.size(), 1);
        const Matter open(matter.folder());
        const Database& work = open.work().database();
        QVERIFY(seedContent(work, state.seeds.value(0).id).contains("pump recall"));
        QCOMPARE(passageNoteLog(work).value(0).text, "Which one?");
        QCOMPARE(storedDescriptions(work).value(open.numberOf("C")), "Advice on the claim");
        QCOMPARE(std::ranges::count(events(work), QString("purge"), &AuditEvent::kind), 1);

        // Its redaction still holds, and its numbers are kept.
        QCOMPARE(matter.produce("out", "id:C OR id:E", "TWO").range, "TWO0000001 - TWO0000002");
        const QByteArray text = readFile(matter.path("out/TEXT/0001/TWO0000001.txt"));
        QVERIFY(text.contains("Friday") && !text.contains("settle"));
    }

    void aDirectoryOfVersion2MeansWhatItDid()
    {
        const TestMatter matter;
        copyInto(matter);
        const Firm firm = readDirectory(matter.path("matter/firm.db"));
        QCOMPARE(firm.attorneys.size(), 3);
        QCOMPARE(firm.attorneys[0].practices(), (QStringList{"Patents", "Tax"}));
        QVERIFY(firm.attorneys[1].hasDeparted());
        QCOMPARE(firm.attorneys[2].offices + firm.attorneys[2].languages, (QStringList{"Oslo", "Norwegian"}));
    }

    void whatIsNewerIsRefusedUntouched_data()
    {
        QTest::addColumn<QStringList>("newer");
        QTest::addColumn<QStringList>("commands");
        const QStringList onMatter{"status matter",          "search matter pump", "code matter responsive yes D",
                                   "import matter rows.csv", "check matter",       "restore matter latest --yes"};
        QTest::newRow("matter") << QStringList{"work.db", "collection.db"} << onMatter;
        QTest::newRow("work product") << QStringList{"work.db"} << onMatter;
        QTest::newRow("collection") << QStringList{"collection.db"} << onMatter;
        QTest::newRow("directory") << QStringList{"firm.db"}
                                   << QStringList{"expertise show matter/firm.db A1",
                                                  "expertise import matter/firm.db --attorneys rows.csv",
                                                  "expertise tag matter/firm.db A1 Tax no"};
    }

    void whatIsNewerIsRefusedUntouched()
    {
        QFETCH(const QStringList, newer);
        QFETCH(const QStringList, commands);
        const TestMatter matter;
        copyInto(matter);
        matter.write("rows.csv", "id,name,text\nZ,Zed,Zebra\n");
        backUp({matter.folder()}, BackupReason::Requested);
        for (const QString& name : newer)
            sqliteFile(matter.path("matter/" + name)).run("PRAGMA user_version = 99");
        const auto before = filesUnder(matter.folder());
        for (const QString& command : commands) {
            QProcess process;
            process.setWorkingDirectory(matter.path());
            process.start(QCoreApplication::applicationDirPath() + "/winnow-cli", command.split(' '));
            QVERIFY(process.waitForFinished(-1));
            QVERIFY2(process.readAllStandardError().contains("made by a newer Winnow"), qPrintable(command));
            QCOMPARE(process.exitCode(), 2);
            QVERIFY2(filesUnder(matter.folder()) == before, qPrintable(command));
        }
    }
};

QTEST_MAIN(VersionsTest)
#include "versions_test.moc"
