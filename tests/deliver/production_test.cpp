#include "engine/deliver/staging.h"
#include "engine/store/events.h"
#include "tests/deliver/unmasking.h"

#include <QCryptographicHash>
#include <QProcess>
#include <QRegularExpression>
#include <QTest>

using namespace winnow;
using namespace winnow::test;

namespace {

const QByteArray advice = "Counsel thinks that we should recall every pump before the regulator hears of the fault.";

/// A message holding a message holding an archive, and one that stands alone.
Files nested()
{
    const QByteArray zip = archiveOf({{"Exposure/memo.txt", advice}, {"prices.txt", "Pumps cost ten."}});
    const QByteArray inner = Letter{"Papers", "Here they are.", {{"papers.zip", zip}}}.bytes();
    return {{"a.eml",
             Letter{"Onward", "Look at <<memo.txt>> first.", {{"inner.eml", inner}, {"map.txt", "North"}}}.bytes()},
            {"b.eml", Letter{"Lunch", "Noon suits me."}.bytes()}};
}

/// Runs `action` once, when the files have been written and are about to be recorded.
Monitor atTheEnd(const std::function<void()>& action)
{
    return {{}, [action](const Progress& progress) {
                if (progress.stage.startsWith("Recording"))
                    action();
            }};
}

QStringList foldersIn(const Scratch& scratch)
{
    return QDir(scratch.path()).entryList({"out*"});
}

} // namespace

class ProductionTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void withholdsAnAttachmentAndSendsEveryAncestorAsText()
    {
        Delivering matter;
        matter.add(nested());
        matter.code("memo.txt", "yes");
        QCOMPARE(describe(matter.produce("out")), "Production 1, ABC0000001 - ABC0000007: 7 documents, of which 1 "
                                                  "withheld, 0 redacted and 3 as text only.");
        QCOMPARE(matter.column("out", "TREATMENT"), "Text only Text only Text only Withheld Native Native Native");
        QCOMPARE(matter.column("out", "PARENTID"), "- ABC0000001 ABC0000002 ABC0000003 ABC0000003 ABC0000001 -");
        const auto rows = rowsOf(matter.path("out/production.dat"));
        QCOMPARE(rows[3]["BEGATTACH"] + rows[3]["ENDATTACH"], "ABC0000001ABC0000006");
        for (const char* column : {"SUBJECT", "FILENAME", "MD5", "SHA256", "MESSAGEID", "NATIVEPATH", "DOCTYPE"})
            QCOMPARE(rows[3][column], "");

        const auto files = filesUnder(matter.path("out"));
        QCOMPARE(files["TEXT/0001/ABC0000004.txt"], "Document withheld for privilege\n\nABC0000004\n");
        QVERIFY(files["TEXT/0001/ABC0000001.txt"].contains("Look at <<[NAME WITHHELD]>> first."));
        QCOMPARE(files["NATIVES/0001/ABC0000007.eml"], nested()[1].second);
        QCOMPARE(rows[6]["NATIVEPATH"], R"(NATIVES\0001\ABC0000007.eml)");
        QCOMPARE(rows[6]["MD5"], QCryptographicHash::hash(nested()[1].second, QCryptographicHash::Md5).toHex());
        QVERIFY(!unmaskedBytes(matter.path("out")).contains("exposure"));
        QCOMPARE(events(Matter(matter.folder()).work().database()).last().kind, "production");
    }

    void importsBackWithItsFamiliesWhole()
    {
        Delivering matter;
        matter.add(nested());
        matter.code("memo.txt", "yes");
        matter.redact("inner.eml", "Here they are");
        matter.code("inner.eml", "partly");
        for (const char* name : {"papers.zip", "prices.txt"})
            matter.clear(name);
        matter.produce("out");

        const TestMatter theirs;
        QCOMPARE(importInto(theirs.folder(), {}, {{matter.path("out/production.dat")}}, {}).added.documents, 7);
        const Matter back(theirs.folder());
        QCOMPARE(back.collection().tally().exceptions, 0);
        for (const auto& row : rowsOf(matter.path("out/production.dat"))) {
            const Document document = back.collection().document(back.numberOf(row["BEGBATES"]));
            QCOMPARE(back.collection().document(document.family).id, row["BEGATTACH"]);
            QCOMPARE(document.parent ? back.collection().document(*document.parent).id : "", row["PARENTID"]);
            QCOMPARE(document.metadata.subject, row["SUBJECT"]);
        }
        QCOMPARE(back.collection().document(back.numberOf("ABC0000007")).metadata.date,
                 matter.document("b.eml").metadata.date);
        QCOMPARE(theirs.find("noon"), QStringList{"ABC0000007"});
    }

    void redactsOnStampedPagesWithMatchingTextAndMetadata()
    {
        Delivering matter;
        matter.add({{"Re Falcon recal.eml",
                     Letter{"Re: Falcon recall",
                            advice + QByteArray("\nA line.").repeated(60) + "\nThe falcon RECALL is no joke.",
                            {},
                            "Ann Lee <ann@a.example>",
                            "Message-ID: <falcon@a.example>\n"}
                         .bytes()},
                    {"z.eml", Letter{"Lunch", "Noon suits me."}.bytes()}});
        matter.redact("Re Falcon recal.eml", "Re: Falcon recall");
        matter.redact("Re Falcon recal.eml", "ould recall every pu");
        matter.code("Re Falcon recal.eml", "partly");
        matter.produce("out");
        QCOMPARE(matter.column("out", "ENDBATES"), "ABC0000002 ABC0000003");
        const auto row = rowsOf(matter.path("out/production.dat")).first();
        QCOMPARE(row["SUBJECT"] + row["FILENAME"] + row["NATIVEPATH"] + row["MESSAGEID"], "[REDACTED][REDACTED]");
        const QString text = filesUnder(matter.path("out"))["TEXT/0001/ABC0000001.txt"];
        QVERIFY(text.contains("Counsel thinks that we [REDACTED] before") &&
                text.contains("The [REDACTED] is no joke."));
        QString drawn = unmaskedText(matter.path("out"), ".pdf");
        for (const char* stamp : {"redactedforprivilegeabc0000001", "redactedforprivilegeabc0000002"}) {
            QVERIFY2(drawn.contains(stamp), qPrintable(drawn));
            drawn.remove(stamp);
        }
        QVERIFY2(drawn.contains(text.toLower().simplified().remove(' ')), qPrintable(drawn));
    }

    void numbersGoOnAndAreNeverChanged()
    {
        Delivering matter;
        matter.add(nested());
        matter.produce("out1", "lunch");
        matter.produce("out2", "responsive:yes AND produced:no", "abc");
        QCOMPARE(matter.column("out2", "BEGBATES").left(21), "ABC0000002 ABC0000003");
        matter.produce("out3", "lunch", "XYZ");
        QCOMPARE(matter.column("out3", "BEGBATES"), "ABC0000001");
        QCOMPARE(matter.find("produced:3"), matter.find("produced_as:abc1"));
        QCOMPARE(matter.find("produced:3"), matter.find("lunch"));

        Matter open(matter.folder());
        const BatesNumbers given = storedBates(open.work().database());
        QVERIFY(refusal([&] { nextBates(given, "ABC", 7); }).contains("ABC0000008"));
        QVERIFY(refusal([&] { nextBates(given, "ABC", {}, 6); }).contains("7 digits"));
        for (const char* prefix : {"ABC0", "", "../x", "a/b", "a\\b", "=1+1", "a:b", "con.x", "a\nb"})
            QVERIFY2(!refusal([&] { nextBates(given, prefix); }).isEmpty(), prefix);
        BatesRange last{"X", 3, 999};
        QVERIFY(refusal([&] { takeBates(last, 2); }).contains("outgrow"));
        for (const char* sql :
             {"UPDATE bates_numbers SET first_number = first_number + 100", "DELETE FROM bates_numbers",
              "DELETE FROM sent_items", "DELETE FROM productions", "UPDATE productions SET staging = 'x'"})
            QVERIFY2(!refusal<Error>([&] { open.work().database().run(sql); }).isEmpty(), sql);

        // A purge takes the documents, but gives back none of their numbers.
        matter.add({{"c.eml", Letter{"Dinner", "Eight suits me."}.bytes()}});
        purgeFrom(matter.folder(), 1, "lead", "Returned", {});
        QCOMPARE(matter.produce("out4", "NOT lunch").range, "ABC0000008");
        QCOMPARE(itemsOfProduction(open.work().database(), 2).size(), 6U);
    }

    void leavesNothingWhenItFails()
    {
        Delivering matter;
        matter.add(nested());
        matter.write("full/.hidden", "x");
        QVERIFY(refusal([&] { matter.produce("full"); }).contains("not an empty folder"));
        QVERIFY(refusal([&] { matter.produce("out", "zebra"); }).contains("hits no document"));
        const auto failing = [&](const std::function<void()>& action) {
            return refusal<Error>([&] { matter.produce("out", "responsive:yes", "ABC", atTheEnd(action)); });
        };
        QVERIFY(failing([&] { matter.produce("out2"); }).contains("Another production"));
        QVERIFY(failing([&] { matter.code("memo.txt", "yes"); }).contains("changed while"));
        QVERIFY(failing([&] { matter.code("b.eml", ""); }).contains("holds on 1 document"));
        matter.code("b.eml", "no");
        QCOMPARE(foldersIn(matter), QStringList());

        // The record is made, and then the folder cannot be renamed.
        QVERIFY(failing([&] { matter.write("out/intruder", "x"); }).contains("Cannot make the folder"));
        QCOMPARE(foldersIn(matter), QStringList{"out"});
        QVERIFY(storedProductions(Matter(matter.folder()).work().database()).isEmpty());

        // Coding that changes nothing in it does not stop it.
        const auto record = matter.produce("out3", "lunch", "ABC", atTheEnd([&] { matter.code("map.txt", "yes"); }));
        QCOMPARE(record.name() + ' ' + record.range, "Production 1 ABC0000001");
    }

    void aDeliveryThatWasRecordedButNeverRenamedDoesNotCount()
    {
        Delivering matter;
        matter.add(nested());
        Matter open(matter.folder());
        Database& work = open.work().database();
        const QString staging =
            QFileInfo(matter.write("out.unfinished-1f/TEXT/a.txt", "x")).dir().absoluteFilePath("..");
        const std::vector<SentItem> sent{{0, "DOC-1", DeliveryForm::Native, {"ABC"}}};
        open.work().setSettings({{"staging_folder", QDir::cleanPath(staging)}});
        storeProduction(work, summarized(work, {}, sent), sent, QDir::cleanPath(staging));
        QVERIFY(storedProductions(work).isEmpty() && storedBates(work).isEmpty());
        QCOMPARE(matter.produce("out", "lunch").range, "ABC0000001");
        QCOMPARE(foldersIn(matter), QStringList{"out"});
    }

#ifdef Q_OS_UNIX
    void aProcessThatDiesOrRunsOutOfRoomSpendsNoNumber()
    {
        Delivering matter;
        matter.add({{"a.txt", "Small."}, {"b.txt", QByteArray("Large words. ").repeated(200'000)}});
        const auto limited = [&](const QString& first) {
            QProcess shell;
            shell.start(
                "sh",
                {"-c",
                 first + R"(ulimit -c 0; ulimit -f 2000; exec "$0" produce "$1" responsive:yes "$2" --prefix ABC)",
                 QCoreApplication::applicationDirPath() + "/winnow-cli", matter.folder(), matter.path("out")});
            shell.waitForFinished(-1);
            return shell.exitStatus() == QProcess::CrashExit ? "killed" : shell.readAllStandardError();
        };
        QCOMPARE(limited({}), "killed");
        QVERIFY(foldersIn(matter).join(' ').startsWith("out.unfinished-"));
        QVERIFY(limited("trap '' XFSZ; ").contains("no Bates number was used"));
        QCOMPARE(foldersIn(matter), QStringList());
        QCOMPARE(matter.produce("out").range, "ABC0000001 - ABC0000002");
    }
#endif

    void aClawbackNamesWhatLayInsideThePrivilegedFile()
    {
        Delivering matter;
        const QByteArray box =
            archiveOf({{"memo.txt", advice}, {"copy.txt", advice + " Agreed."}, {"in.txt", "Inside"}});
        matter.add({{"a.eml", Letter{"Papers", "Enclosed.", {{"box.zip", box}, {"own.txt", "Beside"}}}.bytes()}});
        matter.produce("out");
        matter.code("box.zip", "yes");
        matter.code("memo.txt", "yes");
        QSet<QString> ids;
        for (const ProductionHold& hold : producedRepeaters(matter.now()))
            ids << hold.id;
        QCOMPARE(ids, QSet({matter.document("copy.txt").id, matter.document("in.txt").id}));
        const QString notice = clawBack(matter.folder(), matter.path("back"), "lead").notices.last();
        QVERIFY2(notice.contains(": 2 documents. They may have to come back"), qPrintable(notice));
    }

    void clawsBackADocumentAndTheNativesThatHeldIt()
    {
        Delivering matter;
        matter.add(nested() << std::pair("c.txt",
                                         "As I was told: " + advice + " So be it, and on we go to other things now."));
        matter.produce("out");
        QCOMPARE(clawbackAlert(matter.state()), "");
        QVERIFY(refusal([&] { clawBack(matter.folder(), matter.path("back"), "lead"); }).contains("Nothing is to be"));

        matter.code("memo.txt", "yes", privilegeField, "bob", Origin::Bulk);
        matter.code("b.eml", "partly");
        QVERIFY(clawbackAlert(matter.state()).contains("5 documents must be clawed back: ABC0000001, ABC0000002"));
        QVERIFY(!refusal<ProductionRefused>([&] { clawBack(matter.folder(), matter.path("back"), "lead"); }).isEmpty());
        matter.redact("b.eml", "Noon");
        QCOMPARE(producedRepeaters(matter.now()).value(0).id, matter.document("c.txt").id);

        // Producing it again, withheld, does not get the first copy back.
        matter.produce("again", "onward");
        clawBack(matter.folder(), matter.path("back"), "lead");
        QCOMPARE(matter.column("back", "BEGBATES", "replacements.dat"),
                 "ABC0000001 ABC0000002 ABC0000003 ABC0000004 ABC0000007");
        QCOMPARE(matter.column("back", "TREATMENT", "replacements.dat"),
                 "Text only Text only Text only Withheld Redacted");
        const auto notice = rowsOf(matter.path("back/clawback-notice.csv"), "Reason");
        QCOMPARE(notice[0]["Reason"] + ", " + notice[3]["Replacement"], "Holds a privileged attachment, Slip sheet");
        const auto log = rowsOf(matter.path("back/supplemental-log.xlsx"), "Log number");
        QCOMPARE(log.size(), 2);
        QCOMPARE(log[0]["Bates range"] + log[1]["Treatment"], "ABC0000004Redacted");
        QCOMPARE(clawbackAlert(matter.state()), "");

        matter.redact("b.eml", "suits");
        QVERIFY(clawbackAlert(matter.state()).contains("1 document must be clawed back: ABC0000007."));
    }

    void anArchiveThatARetryOpenedNeverGoesAsANative()
    {
        Delivering matter;
        matter.add(
            {{"locked.zip", archiveOf({{"memo.txt", advice}}, "zip", "sesame")},
             {"a.eml",
              Letter{"Locked", "Attached.", {{"in.zip", archiveOf({{"plan.txt", "Sell the plant."}}, "zip", "sesame")}}}
                  .bytes()}});
        QTest::qWait(2);
        retryIn(matter.folder(), {{}, {"sesame"}}, {});
        // Each was called not privileged when nobody could read it.
        QVERIFY2(matter.held().contains("plan.txt:reread") && matter.held().contains("memo.txt:reread"),
                 qPrintable(matter.held()));
        matter.code("memo.txt", "yes");
        matter.code("plan.txt", "no");
        QVERIFY(!matter.held().contains("plan.txt"));
        for (const ProductionHold& hold : matter.holds())
            clearHolds(Matter(matter.folder()).work().database(), {hold}, {}, "lead");
        matter.produce("out");
        for (const auto& row : rowsOf(matter.path("out/production.dat")))
            QVERIFY(row["FILENAME"] != u"locked.zip" || row["NATIVEPATH"].isEmpty());
    }

    void theCommandLineSaysWhatIsHeldAndHowToLiftIt()
    {
        Delivering matter;
        matter.add({{"a.eml", Letter{"Pumps", advice}.bytes()}, {"b.txt", "He said: " + advice}}, "");
        const auto run = [&](const QString& command) {
            QProcess cli;
            cli.setWorkingDirectory(matter.path());
            cli.setProcessChannelMode(QProcess::MergedChannels);
            cli.start(QCoreApplication::applicationDirPath() + "/winnow-cli", QProcess::splitCommand(command));
            cli.waitForFinished(-1);
            static const QRegularExpression asides(R"(^(QStandardPaths.*|.*…|.*: [\d,]+ of [\d,]+)\n)",
                                                   QRegularExpression::MultilineOption);
            return QString("%1 %2").arg(QString::number(cli.exitCode()), QString(cli.readAll()).remove(asides));
        };
        const QString a = matter.document("a.eml").id;
        const QString b = matter.document("b.txt").id;
        const QString produce = "produce matter * out --prefix ABC";
        QVERIFY(run(produce).startsWith("2 " + a + ": It has no privilege decision.\n" + b));
        run("code matter privilege yes " + a);
        run("code matter privilege no " + b);
        const QString refused = run(produce);
        QVERIFY2(refused.startsWith("2 " + b + ": It shares a passage with " + a) &&
                     refused.contains("winnow-cli clear"),
                 qPrintable(refused));
        QVERIFY(run("clear matter " + b).startsWith("0 Cleared"));
        QVERIFY(run(produce).startsWith("0 ") && QFileInfo::exists(matter.path("out/PDF/0001/ABC0000001.pdf")));
        QVERIFY(run("privilege-log matter log.pdf").contains("No basis is coded: " + a));

        QVERIFY(run("code matter privilege partly " + b).contains("must be clawed back: ABC0000002"));
        QVERIFY(run("redact matter " + b + " counsel --through fault").startsWith("0 "));
        QCOMPARE(run("redactions matter " + b + " --text"), "0 He said: [REDACTED].\n");
        QVERIFY(run("clawback matter --output back").contains("Clawback 2, ABC0000002"));

        matter.write("o.csv", "id,privilege\n" + a.toUtf8() + ",no\n");
        QVERIFY(run("overlay import matter o.csv --apply").contains("Kept the privilege call"));
        QVERIFY(run("overlay import matter o.csv --apply --remove-privilege").contains("Removed the privilege call"));
    }

    void usersTextStaysTextInPathsAndTheLoadFile()
    {
        Delivering matter;
        matter.add(
            {{"a.eml",
              Letter{"=?utf-8?Q?=C3=BE=14=C3=BE_=3D1+1?=", "Hello.", {{"../../up.txt", "One"}, {"c:x.t/xt", "Two"}}}
                  .bytes()}});
        matter.produce("out");
        for (const QString& path : filesUnder(matter.path("out")).keys())
            QVERIFY2(path.contains(QRegularExpression(R"(^(production\.dat|[A-Z]+/0001/ABC\d{7}\.[a-z]+)$)")),
                     qPrintable(path));
        QCOMPARE(rowsOf(matter.path("out/production.dat"))[0]["SUBJECT"], "þ þ =1+1");
    }
};

QTEST_MAIN(ProductionTest)
#include "production_test.moc"
