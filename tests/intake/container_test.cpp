#include "engine/text/file.h"
#include "tests/support/containers.h"

#include <QProcess>
#include <QRandomGenerator>
#include <QRegularExpression>
#include <QTest>
#include <clocale>

using namespace winnow;
using namespace winnow::test;

namespace {

QByteArray noise(int size)
{
    QByteArray bytes;
    for (QRandomGenerator random(1); bytes.size() < size;)
        bytes += QByteArray::number(random.generate()) + ' ';
    return bytes;
}

void importWith(const TestMatter& matter, const QString& folder, const ReaderSetup& readers)
{
    createMatter(folder, {});
    ImportPlan plan = planImport({{matter.path("in")}}, QTimeZone::utc(), {});
    plan.readers = readers;
    Collection collection(MatterFolder{folder}.collection());
    runImport(plan, collection, "DOC", {});
}

} // namespace

class ContainerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { std::setlocale(LC_CTYPE, "C.UTF-8"); }

    void opensArchivesByContent_data()
    {
        QTest::addColumn<QByteArray>("suffix");
        for (const char* suffix : {"zip", "7z", "tar", "tar.gz", "tar.bz2", "tar.xz"})
            QTest::newRow(suffix) << QByteArray(suffix);
    }

    void opensArchivesByContent()
    {
        QFETCH(QByteArray, suffix);
        const TestMatter matter;
        const Files files{{"契約/a.txt", "One"}, {"../../out.txt", "Two"}, {"same", "Three"},
                          {"same", "Four"},      {"copy", "One"},          {"folder/", ""}};
        matter.write("in/box", archiveOf(files, suffix));
        QCOMPARE(matter.import("in").containers, 1);
        QCOMPARE(listingOf(matter.folder()), (QStringList{"in/box > 契約/a.txt: One", "in/box > ../../out.txt: Two",
                                                          "in/box > same: Three", "in/box > same (entry 4): Four"}));
        QCOMPARE(QDir(matter.path()).entryList(QDir::AllEntries | QDir::NoDotAndDotDot), (QStringList{"in", "matter"}));
        QCOMPARE(matter.import("in").known, 5);
        QCOMPARE(equationOf(matter.folder()), "6=4+1+1");
    }

    void opensContainersWithinContainersButKeepsAttachedOnesInTheFamily()
    {
        const TestMatter matter;
        const QByteArray attached = archiveOf({{"d/x.txt", "Inner"}, {"y.zip", archiveOf({{"z.txt", "Deep"}})}});
        const QByteArray mailbox = mboxOf({letterOf("First", {{"a.zip", attached}}), letterOf("Second")});
        matter.write("in/all.zip",
                     archiveOf({{"mail.gz", archiveOf({{"mail", mailbox}}, "gz")}, {"none.zip", archiveOf({})}}));
        matter.import("in");
        QCOMPARE(listingOf(matter.folder()),
                 (QStringList{"in/all.zip > mail.gz > mail > 1: First", "  a.zip: d/x.txt y.zip", "  x.txt: Inner",
                              "  y.zip: z.txt", "  z.txt: Deep", "in/all.zip > mail.gz > mail > 2: Second"}));
        QCOMPARE(equationOf(matter.folder()), "10=6+0+4");
        QCOMPARE(matter.state().snapshot->families().members(4).size(), 5);
    }

    void leavesAnOfficeFileWhole()
    {
        const TestMatter matter;
        matter.write("in/plan", archiveOf({{"[Content_Types].xml", "<Types/>"}, {"visio/document.xml", "<a/>"}}));
        matter.import("in");
        QCOMPARE(equationOf(matter.folder()), "1=1+0+0");
    }

    void readsMaildirMessagesWithFewHeaders()
    {
        const TestMatter matter;
        matter.write("in/cur/1:2,S", "Subject: One\n\nFirst");
        matter.write("in/.Sent/cur/2:2,S", "Subject: One\n\nSecond");
        matter.write("in/new/3", letterOf("Third"));
        matter.import("in");
        QCOMPARE(matter.find("type:email custodian:in").size(), 3);
    }

    void standsInForWhatIsEncryptedOrDamaged()
    {
        const TestMatter matter;
        matter.write("in/a.zip", archiveOf({{"one.txt", "One"}, {"two.txt", "Two"}}, "zip", "sesame"));
        const QByteArray whole =
            archiveOf({{"first.txt", "Whole"}, {"long.txt", noise(300'000)}, {"lost.txt", "Lost"}}, "tar");
        matter.write("in/b.tar", whole.left(200'000));
        matter.write("in/c.7z", archiveOf({{"x", "y"}}, "7z").left(40));
        matter.import("in");
        QCOMPARE(listingOf(matter.folder()).replaceInStrings(QRegularExpression(R"(: \d.*\d)"), ": …"),
                 (QStringList{"in/a.zip > one.txt (encrypted)", "in/a.zip > two.txt (encrypted)",
                              "in/b.tar > first.txt: Whole", "in/b.tar > long.txt: … (corrupt)",
                              "in/b.tar > (unread part) (corrupt)", "in/c.7z (corrupt)"}));
        QCOMPARE(equationOf(matter.folder()), "8=6+0+2");
        QCOMPARE(matter.import("in").added.documents, 0);
    }

    void neverLosesACutArchiveSilently()
    {
        const TestMatter matter;
        QRandomGenerator random(3);
        for (const QByteArray suffix : {"zip", "7z", "tar.gz"}) {
            const QByteArray whole = archiveOf({{"a", noise(3000)}, {"b", noise(4000)}, {"c", noise(5000)}}, suffix);
            for (int cut = 0; cut < 12; ++cut)
                matter.write(QString("in/%1.%2").arg(cut).arg(QString(suffix)),
                             whole.left(random.bounded(8, int(whole.size()) - 400)));
        }
        matter.import("in");
        QSet<QString> flagged;
        const Collection collection(MatterFolder{matter.folder()}.collection());
        for (const Exception& exception : collection.exceptions())
            for (const Source& source : collection.provenance(collection.document(exception.document)).sources)
                flagged << source.path.section(" > ", 0, 0);
        QCOMPARE(flagged.size(), 36);
        QVERIFY(isBalanced(reconcile(collection.database())));
    }

    void stopsAtTheLimitOfNesting()
    {
        const TestMatter matter;
        QByteArray nested = "Core";
        for (int depth = 0; depth < 60; ++depth)
            nested = archiveOf({{"z", nested}});
        matter.write("in/a.zip", nested);
        matter.write("in/b.eml", letterOf("Hello", {{"a.zip", nested}}));
        matter.import("in");
        QCOMPARE(listingOf(matter.folder()).filter("(over-limit)").size(), 2);
        QCOMPARE(equationOf(matter.folder()), "104=53+0+51");
    }

    void aCrashCostsOneItem()
    {
        const TestMatter matter;
        matter.write("in/a.zip",
                     archiveOf({{"1", "One"}, {"crash", "Two"}, {"crash-unpacking", "Three"}, {"4", "Four"}}));
        matter.write("in/b",
                     mboxOf({letterOf("Five"),
                             letterOf("Six", {{"x", "Seven"}, {"crash", "Eight"}, {"hoard", "Nine"}, {"y", "Ten"}}),
                             letterOf("Eleven")}));
        importWith(matter, matter.folder(), {"faulty_reader"});
        QCOMPARE(listingOf(matter.folder()),
                 (QStringList{"in/a.zip > 1: One", "in/a.zip > crash (corrupt)", "in/a.zip > crash-unpacking (corrupt)",
                              "in/a.zip > 4: Four", "in/b > 1: Five", "in/b > 2: Six", "  x: Seven",
                              "  crash (corrupt)", "  hoard (over-limit)", "  y: Ten", "in/b > 3: Eleven"}));

        QCOMPARE(retryIn(matter.folder(), {}, {}).cleared, 4);
        QCOMPARE(matter.find("two OR three OR eight OR nine"),
                 (QStringList{"DOC-0000002", "DOC-0000003", "DOC-0000008", "DOC-0000009"}));
        QCOMPARE(equationOf(matter.folder()), "13=11+0+2");
    }

    void aHangCostsOneItemAndSlowWorkNone()
    {
        const TestMatter matter;
        matter.write("in/a", letterOf("One", {{"hang", "Two"}, {"x", "Three"}}));
        matter.write("in/slow", "Four");
        importWith(matter, matter.folder(), {"faulty_reader", 2, 6});
        QCOMPARE(listingOf(matter.folder()),
                 (QStringList{"in/a: One", "  hang (over-limit)", "  x: Three", "in/slow: Four"}));
    }

    void numbersAlikeWithAnyNumberOfReadersAndAfterAnyInterruption()
    {
        const TestMatter matter;
        QByteArrayList letters;
        for (int number = 0; number < 1500; ++number)
            letters << letterOf(QByteArray::number(number % 1400) + ' ' + noise(number % 1400 % 7 * 4000),
                                Files(number % 1400 % 3, {"a", "Attached"}));
        matter.write("in/ann/box.zip", archiveOf({{"mail", mboxOf(letters)}, {"last", "Last"}}, "tar"));
        matter.write("in/bob/1", letters[5]);
        importWith(matter, matter.path("one"), {.processes = 1});
        importWith(matter, matter.path("four"), {.processes = 4});
        QCOMPARE(listingOf(matter.path("four")), listingOf(matter.path("one")));

        std::stop_source stop;
        const auto cancel = [&](const Progress& progress) {
            if (progress.stage.endsWith("item 40"))
                stop.request_stop();
        };
        QVERIFY(importInto(matter.folder(), {}, {{matter.path("in")}}, {stop.get_token(), cancel}).cancelled);
        const Collection collection(MatterFolder{matter.folder()}.collection());
        const int cancelledAt = collection.size();
        QVERIFY(cancelledAt > 0 && cancelledAt < 200);

        QProcess import;
        import.start(QCoreApplication::applicationDirPath() + "/winnow-cli",
                     {"import", matter.folder(), matter.path("in")});
        while (collection.size() == cancelledAt && !import.waitForFinished(1))
            QVERIFY(import.state() != QProcess::NotRunning);
        import.kill();
        import.waitForFinished();
        QVERIFY(isBalanced(reconcile(collection.database())));
        const bool wasCutShort = !importRecords(collection.database()).last().finished;

        matter.import("in");
        QCOMPARE(listingOf(matter.folder()), listingOf(matter.path("one")));
        QCOMPARE(equationOf(matter.folder()), equationOf(matter.path("one")));
        QCOMPARE(importRecords(collection.database()).size(), wasCutShort ? 1 : 2);
        QCOMPARE(matter.find("last").size(), 1);
    }

    void canBeSearchedWhileAnImportRuns()
    {
        const TestMatter matter;
        matter.write("first/a", "Pump");
        matter.write("second/b", "Pump again");
        matter.import("first");
        QStringList meanwhile;
        const auto search = [&](const Progress& progress) {
            if (progress.stage == "Importing")
                meanwhile = matter.find("pump");
        };
        importInto(matter.folder(), {}, {{matter.path("second")}}, {{}, search});
        QVERIFY(meanwhile.contains("DOC-0000001"));
        QCOMPARE(matter.find("pump").size(), 2);
    }

    void noticesWhatGoesMissingFromTheStore()
    {
        const TestMatter matter;
        matter.write("in/ann/1", letterOf("One", {{"a", "Two"}}));
        matter.import("in");
        QCOMPARE(equationOf(matter.folder()), "2=2+0+0");
        Collection(MatterFolder{matter.folder()}.collection()).database().run("DELETE FROM documents WHERE number = 1");
        QVERIFY(equationOf(matter.folder()).contains("do not reconcile"));
    }
};

QTEST_GUILESS_MAIN(ContainerTest)
#include "container_test.moc"
