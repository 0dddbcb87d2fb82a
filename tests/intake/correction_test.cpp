#include "engine/intake/digest.h"
#include "engine/store/collection_writer.h"
#include "engine/store/events.h"
#include "engine/store/labelled_ranges.h"
#include "engine/store/page_images.h"
#include "engine/text/file.h"
#include "engine/workbench/accounting.h"
#include "tests/support/containers.h"

#include <QDirIterator>
#include <QRandomGenerator>
#include <QTest>

using namespace winnow;
using namespace winnow::test;

namespace {

void code(const TestMatter& test, const QString& id)
{
    Matter matter(test.folder());
    matter.work().record({{.document = matter.numberOf(id), .field = "responsive", .choice = "yes"}}, "ann");
}

/// Where in the matter's folder a word can still be had: in a file as it lies, or in a compressed block.
QStringList tracesOf(const TestMatter& matter, const QByteArray& word)
{
    QStringList places;
    for (QDirIterator files(matter.folder(), QDir::Files, QDirIterator::Subdirectories); files.hasNext();)
        if (readFile(files.next()).contains(word))
            places << files.fileName();
    const Collection collection(MatterFolder{matter.folder()}.collection());
    BlockReader blocks(collection.database());
    for (Statement row = collection.database().run("SELECT id, size FROM blocks"); row.next();)
        if (blocks.read({row.wideNumber(0), 0, row.wideNumber(1)}).contains(word))
            places << "a block";
    return places;
}

/// Each document's text with its custodians, in no order of import.
QStringList holdingsOf(const QString& folder)
{
    QStringList lines;
    const Collection collection(MatterFolder{folder}.collection());
    collection.read(0, collection.size(), Collection::Text::With, [&](const Document& document) {
        QStringList custodians = collection.provenance(document).custodians();
        custodians.sort();
        lines << document.text.simplified() + ' ' + custodians.join('+');
    });
    lines.sort();
    return lines;
}

} // namespace

class CorrectionTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void retriesWithAPasswordAfterTheSourceIsGone()
    {
        const TestMatter matter;
        const QByteArray inner = archiveOf({{"deep.txt", "Deep"}});
        matter.write("in/a.zip",
                     archiveOf({{"one.eml", letterOf("One", {{"x", "Two"}})}, {"inner.zip", inner}}, "zip", "sesame"));
        matter.write("in/b.eml", letterOf("Three", {{"b.zip", archiveOf({{"four.txt", "Four"}}, "zip", "öffne")}}));
        matter.import("in");
        code(matter, "DOC-0000001");
        QVERIFY(QDir().rename(matter.path("in"), matter.path("away")));

        const QStringList locked = listingOf(matter.folder());
        QCOMPARE(retryIn(matter.folder(), {.passwords = {"wrong"}}, {}).cleared, 0);
        QCOMPARE(listingOf(matter.folder()), locked);
        QCOMPARE(retryIn(matter.folder(), {.passwords = {"wrong", "sesame"}}, {}).cleared, 2);
        QCOMPARE(retryIn(matter.folder(), {.passwords = {"öffne"}}, {}).cleared, 1);
        QCOMPARE(
            listingOf(matter.folder()),
            (QStringList{"in/a.zip > one.eml: One", "in/a.zip > inner.zip: This container has since been opened. Wh",
                         "in/b.eml: Three", "  b.zip: four.txt", "  four.txt: Four", "  x: Two",
                         "in/a.zip > inner.zip > deep.txt: Deep"}));
        QCOMPARE(matter.find("one responsive:yes"), QStringList{"DOC-0000001"});
        QCOMPARE(matter.state().snapshot->families().members(0), (QList{0, 5}));
        QCOMPARE(equationOf(matter.folder()), "8=7+0+1");
        QCOMPARE(tracesOf(matter, "sesame"), QStringList());

        QVERIFY(QDir().rename(matter.path("away"), matter.path("in")));
        for (const QStringList& passwords : {QStringList(), {"sesame"}})
            QCOMPARE(importInto(matter.folder(), {}, {.paths = {matter.path("in")}, .passwords = passwords}, {})
                         .added.documents,
                     0);
        QCOMPARE(equationOf(matter.folder()), "8=7+0+1");
    }

    void retriesOnlyWhatIsAskedFromWhereItWas()
    {
        const TestMatter matter;
        matter.write("in/a", "One");
        for (const char* name : {"b", "c"})
            QVERIFY(QFile::link(matter.path(name), matter.path("in/") + '/' + name));
        matter.import("in");
        matter.write("b", "Two");
        matter.write("c", mboxOf({letterOf("Three"), letterOf("Four")}));
        QCOMPARE(retryIn(matter.folder(), {{1}}, {}).cleared, 1);
        QCOMPARE(listingOf(matter.folder()), (QStringList{"in/a: One", "in/b: Two", "in/c (missing)"}));
        QCOMPARE(retryIn(matter.folder(), {}, {}).added.documents, 2);
        QCOMPARE(matter.find("two OR four"), (QStringList{"DOC-0000002", "DOC-0000005"}));
        QCOMPARE(matter.import("in").added.documents, 0);
        QCOMPARE(equationOf(matter.folder()), "5=5+0+0");
    }

    void retriesADocumentWhoseFirstCopyWasPurged()
    {
        const TestMatter matter;
        const QByteArray letter = letterOf("One", {{"a.zip", archiveOf({{"two.txt", "Valve"}}, "zip", "sesame")}});
        matter.write("wrong/1", letter);
        matter.write("right/1", "X-Folder: other\n" + letter);
        matter.import("wrong");
        matter.import("right");
        purgeFrom(matter.folder(), 1, "lee", "Test", {});
        QCOMPARE(retryIn(matter.folder(), {.passwords = {"sesame"}}, {}).cleared, 1);
        QCOMPARE(matter.find("valve"), QStringList{"DOC-0000003"});
    }

    void givesWhatARetryFindsToEveryImportThatBroughtIt()
    {
        for (const QString custodian : {"", "Cy"}) {
            const TestMatter matter;
            const QByteArray inner = archiveOf({{"deep.txt", "Deep"}, {"more.zip", archiveOf({{"x.txt", "Deeper"}})}});
            matter.write("in/a.zip", archiveOf({{"inner.zip", inner}}, "zip", "sesame"));
            matter.import("in");
            importInto(matter.folder(), {}, {{matter.path("in")}, custodian}, {});
            QCOMPARE(retryIn(matter.folder(), {.passwords = {"sesame"}}, {}).cleared, 1);
            const QString query = "(deep OR deeper) custodian:" + (custodian.isEmpty() ? "in" : custodian);
            QCOMPARE(matter.find(query).size(), 2);
            QCOMPARE(equationOf(matter.folder()), "5=3+0+2");
            QCOMPARE(purgeFrom(matter.folder(), 1, "lee", "Test", {}).kept, 3);
            QCOMPARE(matter.find(query).size(), 2);
            QCOMPARE(equationOf(matter.folder()), "5=3+0+2");
            QCOMPARE(purgeFrom(matter.folder(), 2, "lee", "Test", {}).removed.size(), 3U);
        }
    }

    void opensAWinmailThatWasStoredUnread()
    {
        const TestMatter matter;
        matter.load("id,text\nA,First\n");
        const QByteArray winmail = readFile(QFINDTESTDATA("formats/outlook/winmail.dat"));
        const QByteArray letter = "Subject: Terms\n" + letterOf("See it.", {{"winmail.dat", winmail}});
        {
            Collection collection(MatterFolder{matter.folder()}.collection());
            CollectionWriter writer(collection, "OLD");
            writer.beginImport(matter.path("in"), {});
            writer.countFound("ann", 2);
            writer.add({{.metadata = {.type = "email"}, .text = "See it.", .original = letter},
                        {.parent = 0,
                         .metadata = {.type = "other", .fileName = "winmail.dat"},
                         .original = winmail,
                         .problems = {{"unsupported", "Not read."}}}},
                       {matter.path("in/1.eml"), "ann"}, digestOf(letter));
            writer.finish();
        }
        QCOMPARE(retryIn(matter.folder(), {}, {}).cleared, 1);
        QCOMPARE(matter.find("\"hidden body\""), QStringList{"OLD-0000002"});
        QCOMPARE(matter.find("\"hidden file\""), QStringList{"DOC-0000004"});
        QCOMPARE(equationOf(matter.folder()), "4=4+0+0");
    }

    void keepsARowsLabelsThroughARetry()
    {
        const TestMatter matter;
        matter.write("a.eml", letterOf("Body", {{"a.txt", "Plain"},
                                                {"b.zip", archiveOf({{"b.txt", "Locked"}}, "zip", "sesame")}}));
        matter.load("id,text,nativepath\nA,Body,a.eml\n");
        const QList<LabelledRange> before = labelledRanges(Matter(matter.folder()).collection(), 0);
        QCOMPARE(before.size(), 1);
        QCOMPARE(retryIn(matter.folder(), {.passwords = {"sesame"}}, {}).cleared, 1);
        QVERIFY(labelledRanges(Matter(matter.folder()).collection(), 0).contains(before.first()));
    }

    void knowsARowWhoseIdWasAnOrdinaryColumn()
    {
        const TestMatter matter;
        const QString path = matter.write("load.csv", "Control No,text\nA,Pump\n");
        importInto(matter.folder(), {}, {.paths = {path}, .load = {.columns = {{"Control No", ""}}}}, {});
        QCOMPARE(matter.import("load.csv").added.documents, 0);
        QCOMPARE(matter.find("pump"), QStringList{"DOC-0000001"});
    }

    void takesOneRowFromTwoFilesOfAnImport()
    {
        const TestMatter matter;
        matter.write("1.tif", "Page");
        const QByteArray rows = "id,text,imagepath\nA,Pump,1.tif\n";
        QCOMPARE(importInto(matter.folder(), {}, {{matter.write("a.csv", rows), matter.write("b.csv", rows)}}, {})
                     .added.documents,
                 1);
    }

    void purgesPagesAndRowsApart()
    {
        const TestMatter matter;
        matter.load("id,text\nA,xyzzy\nB,\n");
        matter.write("1.tif", "Scanned");
        matter.write("pages.opt", "A,V,1.tif,Y,,,1\nB,V,1.tif,Y,,,1\n");
        const auto hasPages = [&] { return hasPageImages(Matter(matter.folder()).collection().database(), 0); };
        matter.import("pages.opt");
        matter.import("pages.opt");
        QVERIFY(describePurge(Matter(matter.folder()), 1).contains("removes 2 documents"));
        QVERIFY(describePurge(Matter(matter.folder()), 2)
                    .endsWith("1 other document stay. To remove them, also purge import 1."));
        purgeFrom(matter.folder(), 2, "lee", "Test", {});
        QVERIFY(hasPages());
        QVERIFY(describePurge(Matter(matter.folder()), 3).contains("page images that it gave to 1 other document"));
        purgeFrom(matter.folder(), 3, "lee", "Test", {});
        QVERIFY(!hasPages());
        purgeFrom(matter.folder(), 1, "lee", "Test", {});
        QCOMPARE(tracesOf(matter, "xyzzy") + tracesOf(matter, "Scanned"), QStringList());
    }

    void neverShowsPurgedTextAsALaterDocuments()
    {
        const TestMatter matter;
        matter.load("id,text\nA,Wrong\n");
        const Collection open(MatterFolder{matter.folder()}.collection());
        QCOMPARE(open.document(0).text, "Wrong");
        purgeFrom(matter.folder(), 1, "lee", "Test", {});
        matter.load("id,text\nA,Right\n");
        QCOMPARE(open.document(1).text, "Right");
    }

    void leavesALoadFilesRowsAlone()
    {
        const TestMatter matter;
        matter.load("id,parent,text\nA,Z,Orphan\nB,,\n");
        QCOMPARE(retryIn(matter.folder(), {}, {}).cleared, 0);
        QCOMPARE(listingOf(matter.folder()), (QStringList{"load.csv: Orphan (missing)", "load.csv (no-text)"}));
    }

    void purgesEveryTrace()
    {
        const TestMatter matter;
        matter.write("first/1", "Ordinary pump");
        matter.write("wrong/xyzzyname",
                     "Subject: xyzzysubject\n" + letterOf("xyzzybody pump", {{"xyzzyattachment", "xyzzytext"}}));
        matter.write("wrong/shared", letterOf("Shared pump", {{"a", "Attached"}}));
        matter.write("wrong/z.zip", archiveOf({{"xyzzyentry", "Locked"}}, "zip", "sesame"));
        matter.write("third/copy", "X-Folder: other\n" + letterOf("Shared pump", {{"a", "Attached"}}));
        for (const char* name : {"first", "wrong", "third"})
            matter.import(name);
        code(matter, "DOC-0000004");
        code(matter, "DOC-0000002");
        const MatterState open = matter.state();
        Matter watcher(matter.folder());
        QVERIFY(tracesOf(matter, "xyzzy").size() > 2);

        QVERIFY(refusal([&] { purgeFrom(matter.folder(), 2, "lee", " ", {}); }).contains("reason"));
        const PurgeEffect effect = purgeFrom(matter.folder(), 2, "lee", "Another client's", {});
        QCOMPARE(effect.removed, (std::vector{3, 4, 5}));
        QCOMPARE(effect.kept, 2);
        QCOMPARE(tracesOf(matter, "xyzzy"), QStringList());
        QCOMPARE(listingOf(matter.folder()),
                 (QStringList{"first/1: Ordinary pump", "third/copy: Shared pump", "  a: Attached"}));
        QCOMPARE(equationOf(matter.folder()), "3=3+0+0");
        QCOMPARE(events(watcher.work().database()).last().reviewer, "lee");
        QVERIFY(events(watcher.work().database()).last().detail.contains("Another client's"));
        QVERIFY(watcher.work().follow());
        QCOMPARE(watcher.work().coding().counts("responsive").value("yes"), 1);
        QVERIFY(isBehind(open.snapshot->folder(), open.snapshot->size(), watcher.collection()));

        QCOMPARE(matter.state().snapshot->count(), 3);
        for (const char* everything : {"NOT nothing", "responsive:none OR responsive:yes", "NOT custodian:wrong"})
            QCOMPARE(matter.find(everything), (QStringList{"DOC-0000001", "DOC-0000002", "DOC-0000003"}));
        QVERIFY(refusal([&] { watcher.numberOf("DOC-0000004"); }).contains("No document"));
        QVERIFY(refusal([&] { purgeFrom(matter.folder(), 2, "lee", "Again", {}); }).contains("already"));

        matter.write("fourth/new", "Fresh");
        matter.import("fourth");
        QCOMPARE(matter.find("fresh"), QStringList{"DOC-0000007"});
    }

    void finishesAPurgeThatWasCutShort()
    {
        const TestMatter matter;
        matter.load("id,text\nA,xyzzy\n");
        matter.write("more.csv", "id,parent,text\nB,A,Child\nC,B,Grandchild\n");
        matter.import("more.csv");
        Collection collection(MatterFolder{matter.folder()}.collection());
        purgeImport(collection, 1, "lee", "Wrong volume");

        QCOMPARE(matter.state().snapshot->families().members(2), (QList{1, 2}));
        QCOMPARE(tracesOf(matter, "xyzzy"), QStringList());
        QCOMPARE(events(Matter(matter.folder()).work().database()).size(), 1);
        QCOMPARE(listingOf(matter.folder()), (QStringList{"more.csv: Child (missing)", "  : Grandchild"}));
        matter.load("id,text\nA,Corrected\n");
        QCOMPARE(matter.find("corrected"), QStringList{"A"});
        QCOMPARE(equationOf(matter.folder()), "3=3+0+0");
    }

    void leavesWhatTheOtherImportsWouldHaveMade()
    {
        QRandomGenerator random(11);
        const TestMatter matter;
        const auto letter = [&] {
            const int number = random.bounded(12);
            return letterOf(QByteArray::number(number), Files(number % 3, {"a", "Attached"}));
        };
        for (int file = 0; file < 16; ++file)
            matter.write(QString("in/%1/%2").arg(file % 3).arg(file),
                         file % 4 ? letter() : mboxOf({letter(), letter()}));
        const QList<ImportRequest> requests{
            {{matter.path("in")}}, {{matter.path("in/1")}}, {{matter.path("in/2")}, "Cy"}, {{matter.path("in/0/0")}}};
        for (int purged = 0; purged < requests.size(); ++purged) {
            const QString with = matter.path(QString("with%1").arg(purged));
            const QString without = matter.path(QString("without%1").arg(purged));
            for (int import = 0; import < requests.size(); ++import) {
                importInto(with, {}, requests[import], {});
                if (import != purged)
                    importInto(without, {}, requests[import], {});
            }
            purgeFrom(with, purged + 1, "lee", "Test", {});
            QCOMPARE(holdingsOf(with), holdingsOf(without));
            QCOMPARE(equationOf(with), equationOf(without));
        }
    }
};

QTEST_GUILESS_MAIN(CorrectionTest)
#include "correction_test.moc"
