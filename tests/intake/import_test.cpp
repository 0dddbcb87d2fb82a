#include "engine/text/file.h"
#include "tests/support/matter.h"

#include <QRandomGenerator>
#include <QTest>
#include <fstream>

using namespace winnow;
using test::refusal;
using test::TestMatter;

namespace {

QByteArray message(int number, int attachments = 0)
{
    QByteArray bytes =
        "From: ann@a.example\nDate: 5 Mar 2001 09:30 -0600\nContent-Type: multipart/mixed; boundary=b\n\n"
        "--b\n\nMessage " +
        QByteArray::number(number);
    return bytes +
           QByteArray("\n--b\nContent-Disposition: attachment; filename=a.txt\n\nAttached").repeated(attachments) +
           "\n--b--\n";
}

/// Documents, duplicates and exceptions.
QString counts(const Tally& tally)
{
    return QString("%1 %2 %3").arg(tally.documents).arg(tally.duplicates).arg(tally.exceptions);
}

QString counts(const TestMatter& matter)
{
    return counts(Matter(matter.folder()).collection().tally());
}

QString custodians(const TestMatter& matter)
{
    QStringList names;
    for (const CustodianTally& custodian : Matter(matter.folder()).collection().custodians())
        names << custodian.name + '=' + QString::number(custodian.documents);
    return names.join(' ');
}

QStringList exceptions(const TestMatter& matter)
{
    QStringList rows;
    for (const Exception& exception : Matter(matter.folder()).collection().exceptions())
        rows << exception.source.section('/', -1) + ": " + exception.problem.reason;
    return rows;
}

/// A line for each document: its id, family, custodians and text.
QStringList contents(const QString& folder)
{
    QStringList lines;
    const Collection collection(MatterFolder{folder}.collection());
    collection.read(0, collection.size(), Collection::Text::With, [&](const Document& document) {
        lines << QStringList{document.id, collection.document(document.family).id,
                             collection.provenance(document).custodians().join('+'), document.text}
                     .join(' ')
                     .simplified();
    });
    return lines;
}

QString dateOf(const TestMatter& test, const QString& id)
{
    const Matter matter(test.folder());
    return matter.collection().document(matter.numberOf(id)).metadata.date.toString(Qt::ISODate);
}

} // namespace

class ImportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void keepsDuplicatesOnceWithEveryCustodian()
    {
        const TestMatter matter;
        matter.write("mail/ann/inbox/10", message(2));
        matter.write("mail/ann/inbox/9", message(1, 1));
        matter.write("mail/bob/1", "X-Folder: bob\n" + message(1, 1));
        matter.write("mail/bob/a.txt", "Attached"); // A loose copy of an attachment is no duplicate of it.
        QCOMPARE(counts(matter.import("mail").added), "4 2 0");
        QCOMPARE(contents(matter.folder()),
                 (QStringList{"DOC-0000001 DOC-0000001 ann+bob Message 1", "DOC-0000002 DOC-0000001 ann+bob Attached",
                              "DOC-0000003 DOC-0000003 ann Message 2", "DOC-0000004 DOC-0000004 bob Attached"}));
        QCOMPARE(custodians(matter), "ann=3 bob=3");
    }

    void namesCustodians()
    {
        const TestMatter matter;
        matter.write("kean/Sent Items/1", message(1));
        matter.write("kean/Projects/2", message(2));
        matter.write("loose.txt", "Loose");
        matter.write("drive/folder/3", message(3));
        matter.import("kean");
        matter.import("loose.txt");
        for (const QString name : {"Ann Lee", "Bob", "Bob"})
            importInto(matter.folder(), {}, {{matter.path("drive")}, name}, {});
        matter.import("kean/Projects");
        QCOMPARE(custodians(matter), "=1 Ann Lee=1 Bob=1 kean=2");
        QCOMPARE(counts(matter), "4 0 0");
    }

    void addsOnlyWhatIsNew()
    {
        const TestMatter matter;
        matter.write("mail/1", message(1));
        matter.write("mail/2", message(1));
        matter.write("mail/empty", "");
        matter.write("mail/note.txt", "Draft");
        QCOMPARE(counts(matter.import("mail").added), "3 1 1");
        matter.write("mail/3", message(3));
        matter.write("mail/note.txt", "Final");
        const ImportResult again = matter.import("mail");
        QCOMPARE(counts(again.added), "2 0 0");
        QCOMPARE(again.known, 3);
        QCOMPARE(matter.find("draft OR final").size(), 2);
    }

    void leavesSourcesAloneAndKeepsItsOwnCopy()
    {
        const TestMatter test;
        const QByteArray bytes = message(1, 1) + QByteArray(600'000, '\n');
        const QString path = test.write("mail/1", bytes);
        const QDateTime written = QFileInfo(path).lastModified();
        test.import("mail");
        QCOMPARE(readFile(path), bytes);
        QCOMPARE(QFileInfo(path).lastModified(), written);
        QCOMPARE(QDir(test.path("mail")).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot),
                 QStringList{"1"});

        QVERIFY(QFile::remove(path));
        const Matter matter(test.folder());
        QCOMPARE(matter.collection().original(matter.collection().document(0)), bytes);
        QCOMPARE(matter.collection().original(matter.collection().document(1)), "Attached");
        QVERIFY(
            refusal([&] { importInto(test.path("mail/matter"), {}, {{test.path("mail")}}, {}); }).contains("inside"));
    }

    void takesOddNamesAndLinks()
    {
        const TestMatter matter;
        for (const QString name : {".hidden", "-a \"b\"\n%1", "契約.txt"})
            matter.write("mail/" + name, name.toUtf8());
        for (const char* name : {"/caf\xE9", "/caf\xE8"})
            std::ofstream(matter.path("mail").toStdString() + name) << "Alike";
        QVERIFY(QFile::link(matter.write("elsewhere/far.txt", "Far"), matter.path("mail/link")));
        QVERIFY(QFile::link(matter.path("gone"), matter.path("mail/broken")));
        QVERIFY(QFile::link(matter.path("mail"), matter.path("mail/loop")));
        QVERIFY(QFile::link(matter.path(), matter.path("mail/up")));
        QCOMPARE(counts(matter.import("mail").added), "7 1 2");
        QCOMPARE(exceptions(matter), (QStringList{"broken: missing", "up: unreadable"}));
        QCOMPARE(counts(matter.import("mail").added), "0 0 0");
        std::filesystem::remove_all(matter.path("mail").toStdString()); // Qt cannot name all of them.
    }

    void listsWhatItCannotRead()
    {
        const TestMatter matter;
        QVERIFY(QFile::resize(matter.write("mail/huge", ""), fileSizeLimit + 1));
        QVERIFY(QFile::link("self", matter.path("mail/self")));
        matter.write("mail/with.eml", message(1, 1).replace("Attached", "%PDF-1.4"));
        matter.import("mail");
        QCOMPARE(exceptions(matter),
                 (QStringList{"huge: over-limit", "self: unreadable", "with.eml > a.txt: corrupt"}));
        QCOMPARE(counts(matter), "4 0 3");
    }

    void resumesAsIfUndisturbed()
    {
        const TestMatter matter;
        for (int file = 0; file < 12; ++file)
            matter.write(QString("mail/%1/%2").arg(file % 3).arg(file), message(file % 5, file % 5 % 3));
        matter.import("mail");

        const QString resumed = matter.path("resumed");
        for (const int last : {1, 5, 11}) {
            std::stop_source stop;
            const auto cancel = [&](const Progress& progress) {
                if (progress.stage == "Importing" && progress.done == last)
                    stop.request_stop();
            };
            QVERIFY(importInto(resumed, {}, {{matter.path("mail")}}, {stop.get_token(), cancel}).cancelled);
        }
        QCOMPARE(importInto(resumed, {}, {{matter.path("mail")}}, {}).known, 11);
        QCOMPARE(contents(resumed), contents(matter.folder()));
        QCOMPARE(counts(Matter(resumed).collection().tally()), counts(matter));
        QCOMPARE(Snapshot({resumed}).size(), 9);
    }

    void accountsForEveryItem()
    {
        QRandomGenerator random(7);
        const TestMatter matter;
        int items = 0;
        QSet<QByteArray> distinct;
        int documents = 0;
        for (int file = 0; file < 200; ++file) {
            const int number = random.bounded(30);
            const int attachments = number < 20 ? random.bounded(3) : 0;
            const QByteArray bytes =
                number < 20 ? message(number, attachments) : QByteArray(number, char(number % 2 ? 'a' : 1));
            matter.write(QString("mail/%1/%2").arg(random.bounded(4)).arg(file), bytes);
            items += 1 + attachments;
            documents += distinct.contains(bytes) ? 0 : 1 + attachments;
            distinct << bytes;
            if (file % 50 == 49) {
                matter.import("mail");
                const Tally tally = Matter(matter.folder()).collection().tally();
                QCOMPARE(tally.documents, documents);
                QCOMPARE(tally.documents + tally.duplicates, items);
            }
        }
    }

    void keepsALoadFilesIdsAndFamilies()
    {
        const TestMatter matter;
        const QByteArray csv = "id,parent id,custodian,all custodians,text\n"
                               "C,B,,,Same\nB,A,Cy,,Same\nA,,Ann,Ann; Bob,Same\nD,Z,,,Orphan\nE,,,,\n";
        QCOMPARE(counts(matter.load(csv).added), "5 0 2");
        QCOMPARE(contents(matter.folder()),
                 (QStringList{"A A Ann+Bob Same", "B A Ann+Bob+Cy Same", "C A Ann+Bob Same", "D D Orphan", "E E"}));
        QCOMPARE(custodians(matter), "=2 Ann=3 Bob=3 Cy=1");
        QCOMPARE(counts(matter.load(csv + "F,A,,,Late\n").added), "1 0 0");
        matter.write("more.csv", "id,parent,text\nG,A,\n");
        matter.import("more.csv");
        QCOMPARE(exceptions(matter), (QStringList{"load.csv: missing", "load.csv: no-text", "more.csv: no-text"}));
    }

    void findsParentsByBatesNumber()
    {
        const TestMatter matter;
        matter.load("DOCID,BEGBATES,BEGATTACH,TEXT\nA,X01,X01,Top\nB,X04,X01,Attached\n");
        QCOMPARE(contents(matter.folder()), (QStringList{"A A Top", "B A Attached"}));
        QCOMPARE(counts(matter), "2 0 0");
    }

    void neverMergesRowsOrGivesAnIdTwice()
    {
        const TestMatter matter;
        const ImportRequest request{
            {matter.write("a.csv", "text\nSame\nSame\n"), matter.write("b.csv", "id,text\nDOC-0000002,Named\n")}};
        QCOMPARE(counts(importInto(matter.folder(), {}, request, {}).added), "3 0 0");
        QCOMPARE(importInto(matter.folder(), {}, request, {}).known, 3);
        QCOMPARE(matter.find("named"), QStringList{"DOC-0000002"});
        QCOMPARE(matter.find("same"), (QStringList{"DOC-0000002.2", "DOC-0000003"}));
    }

    void tellsLoadFilesFromOtherTables()
    {
        const TestMatter matter;
        matter.write("folder/rows.csv", "id,text\nA,One\nB,Two\n");
        const ImportResult inside = matter.import("folder");
        QCOMPARE(counts(inside.added), "1 0 0");
        QVERIFY(inside.notices.value(0).contains("looks like a load file"));
        QCOMPARE(counts(matter.load("name,kind\nmemo,text\nlogo,image\nplan,image\n").added), "1 0 0");
        QCOMPARE(counts(matter.load("Exported;2024\n\nID;Text\nA;One\nB;Two\n").added), "2 0 0");
    }

    void refusesALoadFileWhole_data()
    {
        QTest::addColumn<QByteArray>("rows");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* cause, const QByteArray& rows) { QTest::newRow(cause) << rows << cause; };
        row("already names another document", "A,Changed\n");
        row("rows 2 and 3", "N,Again\n");
        row("row 3 has no id", ",Nameless\n");
        row("circle", "B,Text,C\nC,Text,B\n");
        row("row 3", "B,\"Unclosed\n");
        row("January 2, 2024 or February 1, 2024", "B,Text,,01/02/2024\n");
        row("“Mars” in row 3", "B,Text,,2024-01-02 10:00,Mars\n");
    }

    void refusesALoadFileWhole()
    {
        QFETCH(QByteArray, rows);
        QFETCH(QString, cause);
        const TestMatter matter;
        matter.load("id,text\nA,First\n");
        const QString message = refusal([&] { matter.load("id,text,parent,date,timezone\nN,New\n" + rows); });
        QVERIFY2(message.contains(cause), qPrintable(message));
        QCOMPARE(contents(matter.folder()), QStringList{"A A First"});
    }

    void readsALoadFilesDates()
    {
        const TestMatter matter;
        const QString path = matter.write(
            "load.csv", "id,DATESENT,TIMESENT,TIMEZONE,text\n"
                        "A,01/02/2024,9:30 PM,,a\nB,01/07/2024,10:00,Europe/Paris,b\nC,01/02/2024,10:00,PST,c\n"
                        "D,01/02/2024,,UTC,d\nE,soon,,,e\nF,,10:00,,f\n");
        const MatterSettings settings{.zone = QTimeZone("America/Chicago")};
        QVERIFY(!refusal<AmbiguousDate>([&] { matter.import("load.csv", settings); }).isEmpty());
        QVERIFY(!QFileInfo::exists(matter.folder()));

        const ImportResult result = importInto(matter.folder(), settings, {{path}, {}, DateOrder::DayFirst}, {});
        QCOMPARE(dateOf(matter, "A"), "2024-02-01T21:30:00-06:00");
        QCOMPARE(dateOf(matter, "B"), "2024-07-01T10:00:00+02:00");
        QCOMPARE(dateOf(matter, "C"), "2024-02-01T10:00:00-08:00");
        QCOMPARE(dateOf(matter, "D"), "2024-02-01T00:00:00-06:00");
        QVERIFY(result.notices.value(0).contains("(2, such as “soon” in row 6)"));
        QCOMPARE(matter.find("unreadable_date:*"), (QStringList{"E", "F"}));
    }
};

QTEST_GUILESS_MAIN(ImportTest)
#include "import_test.moc"
