#include "engine/store/schema.h"
#include "engine/text/file.h"
#include "engine/workbench/accounting.h"
#include "tests/support/containers.h"

#include <QTest>

using namespace winnow;
using namespace winnow::test;

/// A matter that the first release made: see data/make_version1.py.
class Version1Test : public QObject {
    Q_OBJECT

    static void copyInto(const TestMatter& matter)
    {
        for (const QString name : {"collection.db", "work.db"})
            matter.write("matter/" + name, readFile(QFINDTESTDATA("store/data/version1/" + name)));
    }

private Q_SLOTS:
    void opensWholeAndReconciles()
    {
        const TestMatter test;
        copyInto(test);
        const Matter matter(test.folder());
        QCOMPARE(matter.settings().name, "Version 1");
        QCOMPARE(matter.settings().zone.id(), "America/Chicago");
        QCOMPARE(equationOf(test.folder()), "11=7+4+0");
        QCOMPARE(matter.collection().tally().exceptions, 2);
        QCOMPARE(matter.collection().original(matter.collection().document(2)), "Urgent");
        QCOMPARE(test.find("responsive:yes"), (QStringList{"OLD-0000001", "OLD-0000002"}));
        QCOMPARE(test.find("privilege:partly custodian:bob"), QStringList{"OLD-0000005"});
        QCOMPARE(test.find("custodian:di"), (QStringList{"A", "B"}));

        const MatterState state = test.state();
        QCOMPARE(state.searches.value(0).query, "pump*");
        QCOMPARE(state.lists.value(0).name, "Agreed");
        QCOMPARE(state.samples.value(0).documents.size(), 2U);
    }

    void readsOnRetryWhatThatReleaseCouldNot()
    {
        const TestMatter test;
        copyInto(test);
        const RetryResult result = retryIn(test.folder(), {}, {});
        QCOMPARE(result.cleared, 2);
        QCOMPARE(test.find("exception:*"), QStringList());
        QCOMPARE(test.find("gasket"), QStringList{"OLD-0000008"});
        QCOMPARE(test.state().snapshot->families().members(7), (QList{0, 1, 2, 7}));
        QCOMPARE(test.find("valves custodian:ann custodian:bob"), QStringList{"OLD-0000009"});
        QCOMPARE(test.find("responsive:yes OR privilege:partly"),
                 (QStringList{"OLD-0000001", "OLD-0000002", "OLD-0000005"}));
        QCOMPARE(equationOf(test.folder()), "16=10+6+0");
    }

    void keepsWhatALaterImportOfThatReleasePassedOver()
    {
        const TestMatter test;
        copyInto(test);
        {
            Schema first = collectionSchema();
            first.steps.resize(1);
            const Database old(MatterFolder{test.folder()}.collection(), first);
            const QString ann =
                old.run("SELECT path FROM sources WHERE id = 1").single<QString>().value().section('/', 0, -2);
            for (const QString& path : {ann.chopped(1), "/elsewhere; " + ann + '/'})
                old.run("INSERT INTO imports (path, started, finished) VALUES (?, 1, 2)", path);
        }
        QVERIFY(!describePurge(Matter(test.folder()), 2).contains("first release"));
        QCOMPARE(purgeFrom(test.folder(), 1, "lee", "Twice", {}).kept, 5);
        QCOMPARE(test.find("custodian:bob"), QStringList());
        QCOMPARE(equationOf(test.folder()), "7=7+0+0");
        QCOMPARE(purgeFrom(test.folder(), 4, "lee", "Wrong client", {}).removed.size(), 5U);
    }

    void purgesAnImportOfThatRelease()
    {
        const TestMatter test;
        copyInto(test);
        QVERIFY(describePurge(Matter(test.folder()), 1).contains("also part of import 2 (rows.csv)"));
        QCOMPARE(purgeFrom(test.folder(), 1, "lee", "Wrong client", {}).removed.size(), 5U);
        QCOMPARE(test.find("NOT nothing"), (QStringList{"A", "B"}));
        QCOMPARE(equationOf(test.folder()), "2=2+0+0");
        const MatterState state = test.state();
        for (const DocumentNumber document : state.samples.value(0).documents)
            QVERIFY(state.snapshot->documents().testBit(document));
    }
};

QTEST_GUILESS_MAIN(Version1Test)
#include "version1_test.moc"
