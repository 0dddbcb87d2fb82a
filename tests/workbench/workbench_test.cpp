#include "engine/text/file.h"
#include "engine/workbench/learning.h"
#include "engine/workbench/queues.h"
#include "engine/workbench/sample.h"
#include "engine/workbench/workbench.h"
#include "tests/support/matter.h"

#include <QDirIterator>
#include <QLockFile>
#include <QSignalSpy>
#include <QStandardPaths>
#include <QTest>

using namespace winnow;
using test::refusal;
using test::TestMatter;

namespace {

constexpr int patience = 120'000;

const QByteArray rows = "id,parent,custodian,date,from,subject,Bates Range,Score,text\n"
                        "A,,Ann Lee,2001-04-01T03:00Z,zoe@z.example,Re: Pumps,X 1,7,pump valve failed\n"
                        "A.1,A,,1999-01-01T12:00Z,,,X 2,,lunch menu\n"
                        "B,,Bob,2001-04-01T12:00Z,al@a.example,apples,,,lunch menu today\n"
                        "C,,Bob,,,Zebra,,,pump valve pump valve\n"
                        "D,,Cy,2002-01-01T12:00Z,Mo@m.example,\"Éclair\",,,golf lunch\n"
                        "D.1,D,,,,,,,pump valve failed again\n"
                        "E,,Cy,2000-06-01T12:00Z,,,,,\n";

void fill(const TestMatter& matter)
{
    matter.load(rows, {.zone = QTimeZone("America/Chicago")});
}

void code(const TestMatter& matter, const QList<Decision>& decisions)
{
    Matter(matter.folder()).work().record(decisions, "ann");
}

void backdate(const QString& path)
{
    QFile file(path);
    QVERIFY(file.open(QIODevice::ReadOnly));
    QVERIFY(file.setFileTime(QDateTime::currentDateTime().addDays(-1), QFile::FileModificationTime));
}

} // namespace

class WorkbenchTest : public QObject {
    Q_OBJECT

    TestMatter m_coded;

private Q_SLOTS:
    void initTestCase()
    {
        QStandardPaths::setTestModeEnabled(true);
        fill(m_coded);
        code(m_coded, {{0, responsiveField, "yes"}, {2, responsiveField, "no"}, {2, privilegeField, "partly"}});
    }

    void rebuildsWhatIsDeletedOrCutShort()
    {
        const TestMatter matter;
        QByteArray many = "id,text\n";
        for (int row = 0; row < 3000; ++row)
            many += QString("R%1,word%1 group%2\n").arg(row).arg(row % 1000).toUtf8();
        matter.load(many);
        code(matter, {{7, responsiveField, "yes"}});
        const auto answers = [&] {
            const MatterState state = matter.state();
            return std::pair(findDocuments(state, "word* group7", Order::Relevance).documents,
                             queueOrder(state, queueNamed(state, mainQueue)));
        };
        const auto expected = answers();
        QCOMPARE(expected.first, (std::vector{7, 1007, 2007}));

        QStringList files;
        for (QDirIterator entry(matter.path("matter/derived"), QDir::Files, QDirIterator::Subdirectories);
             entry.hasNext();)
            files << entry.next();
        for (const QString& file : files.filter(QRegularExpression(R"((?<!\.kept)$)"))) {
            QVERIFY(QFile::resize(file, QFileInfo(file).size() * 3 / 4));
            QVERIFY2(answers() == expected, qPrintable(file));
            QVERIFY(QFile::remove(file));
            QVERIFY2(answers() == expected, qPrintable(file));
        }
        QVERIFY(QDir(matter.path("matter/derived")).removeRecursively());
        QVERIFY(answers() == expected);
    }

    void rebuildsTheIndexOfAnotherCollection()
    {
        for (const QByteArray later : {"", "C,pears\n", "C,pears\nD,figs\n"}) {
            const TestMatter matter;
            matter.load("id,text\nA,apples\n");
            const QByteArray backup = readFile(matter.path("matter/collection.db"));
            matter.load("id,text\nB,plums\n");
            QVERIFY(QDir(matter.folder()).rename("derived", "../kept"));
            matter.write("matter/collection.db", backup);
            matter.load("id,text\n" + later);
            QVERIFY(QDir(matter.path("matter/derived")).removeRecursively());
            QVERIFY(QDir(matter.folder()).rename("../kept", "derived"));
            QCOMPARE(matter.find("plums"), QStringList());
            QCOMPARE(matter.find("pears").size(), later.count("pears"));
        }
    }

    void waitsOnlyForALockThatIsHeld()
    {
        const TestMatter matter;
        fill(matter);
        const auto waits = [&] {
            std::stop_source stop;
            const auto giveUp = [&](const Progress& progress) {
                if (progress.stage.startsWith("Waiting"))
                    stop.request_stop();
            };
            return !refusal<Cancelled>([&] {
                        importInto(matter.folder(), {}, {}, {stop.get_token(), giveUp});
                    }).isEmpty();
        };
        const QString path = matter.path("matter/import.lock");
        QLockFile held(path);
        QVERIFY(held.lock());
        backdate(path);
        QVERIFY(waits());
        held.unlock();
        for (const char* left : {"", "1\nwinnow\nanother-computer\nits-id\n"}) {
            backdate(matter.write("matter/import.lock", left));
            QVERIFY(!waits());
        }
    }

    void filters_data()
    {
        QTest::addColumn<QString>("query");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* query, const char* expected) { QTest::newRow(query) << query << expected; };
        row("custodian:lee", "A A.1");
        row("custodian:bob AND pump", "C");
        row("date:2001-03-31", "A A.1");
        row("date:2001-04", "B");
        row("date:1999", "");
        row("date:2001-04..", "B D D.1");
        row("date:..2001-03", "A A.1 E");
        row("date:none", "C");
        row("type:email", "A B D");
        row("id:a", "A");
        row("id:*.1", "A.1 D.1");
        row("exception:no-text", "E");
        row("responsive:no", "B");
        row("responsive:any", "A B");
        row("responsive:none", "A.1 C D D.1 E");
        row("privilege:no", "");
        row("privilege:partly", "B");
        row("bates_range:\"x 2\"", "A.1");
        row("imported_score:7", "A");
        row("score:0..100", "A A.1 B C D D.1 E");
        row("score:50.. AND (id:a OR id:b)", "A");
    }

    void filters()
    {
        QFETCH(QString, query);
        QTEST(m_coded.find(query).join(' '), "expected");
    }

    void aFaultyFilterIsNotZeroHits()
    {
        for (const char* query : {"date:2001-13", "date:2002..2001", "date:01/02/2001", "responsive:maybe", "score:101",
                                  "privilege_score:50..", "custodain:bob"})
            QVERIFY2(!refusal([&] { m_coded.find(query); }).isEmpty(), query);
    }

    void sorts()
    {
        const auto sorted = [this](Order order) { return m_coded.find("id:*", order).join(' '); };
        QCOMPARE(sorted(Order::Newest), "D D.1 B A A.1 E C");
        QCOMPARE(sorted(Order::Oldest), "E A A.1 B D D.1 C");
        QCOMPARE(sorted(Order::Title), "B D A C A.1 D.1 E");
        QCOMPARE(sorted(Order::Sender), "B D A A.1 C D.1 E");
        QCOMPARE(sorted(Order::Privileged), sorted(Order::Imported));
        QCOMPARE(m_coded.find("id:b OR id:d.1", Order::Responsive), (QStringList{"D.1", "B"}));
        QCOMPARE(m_coded.find("valve", Order::Relevance).first(), "C");
        QCOMPARE(findDocuments(m_coded.state(), "valve", Order::Imported).withFamilies, 5);
    }

    void aDecisionChangesTheQueue()
    {
        const TestMatter matter;
        fill(matter);
        Workbench bench(matter.folder(), "ann");
        const QSignalSpy failures(&bench, &Workbench::failed);
        const auto queue = [&](std::optional<DocumentNumber> after = {}) {
            return matter.ids(bench.serving().after(bench.state(), after)).join(' ');
        };
        QTRY_VERIFY_WITH_TIMEOUT(bench.serving().isReady(), patience);
        QCOMPARE(queue(), "A A.1 B C D D.1");

        bench.save({{0, responsiveField, "yes"}, {2, responsiveField, "no"}});
        QCOMPARE(queue(), "A.1 C D D.1");
        QTRY_VERIFY_WITH_TIMEOUT(!bench.isRanking(), patience);
        QVERIFY2(queue().startsWith("D.1 D C"), qPrintable(queue()));
        QVERIFY(queue(0).startsWith("A.1 D.1 D"));
        bench.skip(3);
        QVERIFY(queue().endsWith('C'));

        QCOMPARE(bench.undo().size(), 2);
        QTRY_COMPARE_WITH_TIMEOUT(queue(), "A A.1 B D D.1 C", patience);
        QVERIFY(failures.isEmpty());
    }

    void followsOtherWriters()
    {
        const TestMatter matter;
        fill(matter);
        const Workbench bench(matter.folder(), "bob");
        QTRY_VERIFY_WITH_TIMEOUT(bench.serving().isReady(), patience);
        const MatterState before = matter.state();
        matter.load("id,text\nF,pump\n");
        code(matter, {{7, responsiveField, "yes"}});
        QTRY_VERIFY_WITH_TIMEOUT(bench.state().snapshot->size() == 8 && bench.isRankingCurrent(), patience);
        QCOMPARE(bench.state().rankings[responsiveField]->scores.size(), 8U);
        QCOMPARE(findDocuments(bench.state(), "pump", Order::Imported).documents.size(), 4U);
        QCOMPARE(findDocuments(before, "pump", Order::Imported).documents.size(), 3U);
    }

    void buildsTheSampleOnce()
    {
        const TestMatter sample;
        ensureSample(sample.folder());
        Matter matter(sample.folder());
        QVERIFY(matter.settings().isSample);
        QVERIFY(matter.collection().size() > 200);
        QCOMPARE(matter.collection().custodians().size(), 8);
        QVERIFY(!sample.find("responsive:yes AND privilege:yes").isEmpty());
        QVERIFY(!sample.find("responsive:none").isEmpty());
        QVERIFY(!sample.find("basis:work_product").isEmpty());
        QCOMPARE(sample.find("basis:any AND subject_matter:any"), sample.find("privilege:yes OR privilege:partly"));
        ensureSample(sample.folder());
        QVERIFY(!matter.work().follow());
        QVERIFY(refusal([this] { ensureSample(m_coded.folder()); }).contains("another matter"));
    }
};

QTEST_GUILESS_MAIN(WorkbenchTest)
#include "workbench_test.moc"
