#include "tests/support/shell.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QRegularExpression>
#include <QTest>

using namespace winnow;
using test::built;

namespace {

const QByteArray message = "From: ann@a.example\nTo: bob@b.example\nSubject: Pumps\n"
                           "Date: Mon, 5 Mar 2001 09:30:00 -0600\n\nMy legal advice: recall the pump.\n";

struct Shell : test::Shell {
    QJsonObject json(const QString& command)
    {
        return QJsonDocument::fromJson((*this)(command + " --json").toUtf8()).object();
    }

    QString tally()
    {
        const QJsonObject status = json("status m");
        return QString("%1 %2 %3")
            .arg(status["documents"].toInt(-1))
            .arg(status["duplicates"].toInt(-1))
            .arg(status["exceptions"].toInt(-1));
    }

    /// Runs a copy of the program whose reader is a script, which ends by starting the real one.
    void beforeEachReader(const QByteArray& script)
    {
        program = path("winnow-cli");
        QVERIFY(QFile::copy(built("winnow-cli"), program));
        const QString reader = write("winnow-reader", "#!/bin/sh\n" + script + "\nexec '" +
                                                          built("winnow-reader").toUtf8() + "' \"$@\"\n");
        QVERIFY(QFile::setPermissions(reader, QFile::ReadOwner | QFile::ExeOwner));
    }

    void writeMail() const
    {
        write("mail/ann/1.eml", message);
        write("mail/ann/2.txt", "Lunch menu");
        write("mail/bob/1.eml", message);
        write("mail/bob/a, b.pdf", "%PDF-1.4");
        write("mail/bob/c.txt", "Recall the pump");
    }
};

} // namespace

class CliTest : public QObject {
    Q_OBJECT

    Shell cli;

private Q_SLOTS:
    void initTestCase()
    {
        cli.writeMail();
        QCOMPARE(cli("import m mail --prefix T"), "");
        QVERIFY(cli.told.endsWith("Added 4 documents and set aside 1 duplicate, with 1 exception.\n"));
    }

    void describesItself()
    {
        QVERIFY(cli("--version").contains(QRegularExpression(R"(^Winnow \d+\.\d+\.\d+\n$)")));
        QVERIFY(cli("--help").contains("winnow-cli import MATTER PATH..."));
        QVERIFY(cli("search --help").contains("--count"));
    }

    void accountsForTheImport()
    {
        QCOMPARE(cli.tally(), "4 1 1");
        QCOMPARE(cli("custodians m"), "custodian,documents\nann,2\nbob,3\n");
        QCOMPARE(cli("exceptions m"), "id,source,reason,detail\nT-0000003,\"" +
                                          QFileInfo(cli.path("mail/bob/a, b.pdf")).canonicalFilePath() +
                                          "\",corrupt,\"The PDF is damaged or cut short, and cannot be opened.\"\n");
        QCOMPARE(cli("import m mail"), "");
        QVERIFY(cli.told.contains("Passed over 5 items"));
        QCOMPARE(cli.tally(), "4 1 1");
    }

    void searches()
    {
        QCOMPARE(cli("search m pump"), "T-0000001\nT-0000004\n");
        QCOMPARE(cli("search m \"pump AND NOT legal\" --count"), "1\n");
        QCOMPARE(cli("search m absent"), "");
        QCOMPARE(cli("search m absent --count"), "0\n");
        QCOMPARE(cli("search m pump --sort subject"), "T-0000004\nT-0000001\n");
        QCOMPARE(cli("search m menu --snippets"), "id,date,from,subject,snippet\nT-0000002,,,2.txt,Lunch menu\n");
        QVERIFY(cli("occurrences m T-0000001").startsWith("score,word,window,number,drivers,mark\n,legal,"));
        QVERIFY(cli.told.contains("Not scored yet"));
    }

    void showsADocument()
    {
        const QJsonObject document = cli.json("show m T-0000001");
        QCOMPARE(document["id"], "T-0000001");
        QCOMPARE(document["subject"], "Pumps");
        QCOMPARE(document["from"], "ann@a.example");
        QCOMPARE(document["date"], "2001-03-05T09:30:00-06:00");
        QCOMPARE(document["text"], "My legal advice: recall the pump.\n");
        QCOMPARE(document["custodians"].toVariant().toStringList(), (QStringList{"ann", "bob"}));
        QCOMPARE(cli("show m T-0000001 --original"), message);
    }

    void codesAndUndoes()
    {
        const auto decisions = [this] {
            return cli("decisions m").remove(QRegularExpression(R"(,\d{4}-[-\d]+T[:\d]+Z)"));
        };
        const QString header = "id,field,choice,reviewer,time\n";
        QCOMPARE(cli("code m privilege partly T-0000001 T-0000002 --reviewer ann"), "");
        QCOMPARE(cli("code m privilege none T-0000002 --reviewer ann"), "");
        QCOMPARE(cli("code m responsive yes T-0000001 --reviewer bob"), "");
        QCOMPARE(decisions(), header + "T-0000001,responsive,yes,bob\nT-0000001,privilege,partly,ann\n");
        QVERIFY(cli("queue m --limit 1").startsWith("id,score\nT-0000004,"));
        for (const QString reviewer : {"ann", "ann", "bob"})
            QCOMPARE(cli("undo m --reviewer " + reviewer), "");
        QCOMPARE(decisions(), header);
    }

    void simulatesWithoutStoring()
    {
        cli.write("truth.csv", "id,label\nT-0000001,1\nT-0000002,0\nT-0000003,0\nT-0000004,1\n");
        QCOMPARE(cli("simulate m --truth truth.csv --seed T-0000002 --seed T-0000001 --batch 1 --until 1"),
                 "T-0000002\nT-0000001\nT-0000004\n");
        QCOMPARE(cli("decisions m").count('\n'), 1);
    }

    void advises()
    {
        cli.write("attorneys.csv", "id,name,practices\nA1,Ann,Tax\nA2,Bob,Patent\n");
        cli.write("matters.csv",
                  "id,narrative,practices,attorneys\nM1,income tax audit,Tax,A1\nM2,patent claims,Patent,A2\n");
        cli.write("new.csv", "id,narrative\nN,an audit of income tax\n");
        QCOMPARE(cli("expertise import firm.db --attorneys attorneys.csv --matters matters.csv"), "");
        QVERIFY(cli("expertise classify firm.db new.csv").startsWith("id,practice,score\nN,Tax,"));
        QVERIFY(cli("expertise staff firm.db new.csv").startsWith("id,attorney,score\nN,A1,"));
        QVERIFY(cli("expertise advise m T-0000001 --directory firm.db").startsWith("kind,name,reason\n"));
    }

    void refusesMistakes_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* command, const char* cause) {
            QTest::addRow("[%s]", command) << command << cause;
        };
        cli.write("dates.csv", "date,text\n01/02/2024,Hi\n");
        row("", "A command is needed");
        row("find m", "no command");
        row("status", "takes MATTER");
        row("status m --xml", "xml");
        row("status new", "no matter");
        row("sample m", "another matter");
        row("import new absent", "no file or folder");
        row("import new mail --time-zone Mars/Olympus", "time zone");
        row("import new dates.csv", "--dates month-first");
        row("import mail dates.csv --dates day-first", "already has files");
        row("import m mail --prefix X", "only once");
        row("search m \"pump AND\" --count", "AND");
        row("search m pump --sort size", "--sort");
        row("show m T-9", "T-9");
        row("code m responsive yes T-0000001 T-9", "T-9");
        row("code m responsive partly T-0000001", "yes, no");
        row("code m hot yes T-0000001", "responsive, privilege");
        row("undo m --reviewer cy", "no decision");
        row("simulate m", "--truth");
        row("expertise staff new dates.csv", "There is no");
    }

    void refusesMistakes()
    {
        QFETCH(QString, command);
        QFETCH(QString, cause);
        QCOMPARE(cli(command), "exit 2");
        QVERIFY2(cli.told.contains(cause), qPrintable(cli.told));
        QVERIFY(!QFileInfo::exists(cli.path("new")));
        QCOMPARE(cli("decisions m").count('\n'), 1);
    }

    void reconcilesRetriesAndPurges()
    {
        Shell shell;
        shell.write("mail/1", message);
        shell.write("mail/empty", "");
        QCOMPARE(shell("import m mail"), "");
        QVERIFY(shell.told.contains("Found 2 = 2 documents + 0 duplicates + 0 containers, with 1 exception."));
        QCOMPARE(shell("reconcile m"),
                 "import,custodian,source,found,documents,duplicates,containers,exceptions,imported_before\n1,mail," +
                     QFileInfo(shell.path("mail")).canonicalFilePath() + ",2,2,0,0,1,0\n");
        QCOMPARE(shell("retry m --id DOC-0000002"), "");
        QVERIFY(shell.told.startsWith("Retried 1 document, and read 0"));
        for (const char* refused : {"purge m 1", "purge m 1 --yes", "purge m 2 --yes --reason x"})
            QCOMPARE(shell(refused), "exit 2");
        QCOMPARE(shell.tally(), "2 0 1");
        QCOMPARE(shell("purge m 1 --yes --reason Mistaken"), "");
        QCOMPARE(shell.tally(), "0 0 0");
        QCOMPARE(shell("search m \"NOT pump\" --count"), "0\n");
        QVERIFY(shell("imports m").contains(",purged,"));
    }

    void aReaderThatDiesAsItStartsCostsNothing()
    {
        for (const int deaths : {1, 2}) {
            Shell shell;
            shell.write("mail/1", "First");
            shell.write("mail/2", "Second");
            shell.write("mail/3", "Third");
            shell.beforeEachReader("echo >> starts; [ $(wc -l < starts) -gt " + QByteArray::number(deaths) +
                                   " ] || kill -9 $$");
            QCOMPARE(shell("import m mail"), "");
            QCOMPARE(shell.tally(), "3 0 0");
            QCOMPARE(shell("search m \"second OR third\" --count"), "2\n");
            QCOMPARE(shell("show m DOC-0000001 --original"), "First");
        }
    }

    void anImportThatIsKilledOrFailsCanBeRunAgain()
    {
        Shell shell;
        shell.writeMail();
        shell.beforeEachReader("kill -9 $PPID");
        QVERIFY(!shell("import m mail").isEmpty());
        QVERIFY(QFile::remove(shell.path("winnow-reader")));
        QCOMPARE(shell("import m mail"), "exit 1");
        QVERIFY(shell.told.contains("Cannot start"));
        shell.program = built("winnow-cli");
        QCOMPARE(shell("import m mail"), "");
        QCOMPARE(shell.tally(), "4 1 1");
    }

    void definesFieldsCodesInBulkAndChecksQuality()
    {
        Shell shell;
        shell.write("load.csv", "id,parent,text\nA,,pump advice\nA1,A,pump drawing\nB,,pump order\n");
        QCOMPARE(shell("import m load.csv"), "");
        QCOMPARE(shell("field m Custodian --kind single --propagate family"), "custodian_2\n");
        QCOMPARE(shell("choice m custodian \"Ann Lee\" --requires notes"), "ann_lee\n");
        QVERIFY(shell("fields m").contains("custodian_2,single,ann_lee,Ann Lee,Alt+1,notes,,\n"));
        QCOMPARE(shell("field m privilege --retire"), "exit 2");

        QCOMPARE(shell("save m A privilege=yes"), "exit 2");
        QVERIFY(shell.told.contains("requires Basis"));
        QCOMPARE(shell("save m A \"custodian_2=Ann Lee\" notes=why"), "");
        QCOMPARE(shell("search m custodian_2:ann_lee"), "A\nA1\n");
        QCOMPARE(shell("code m privilege yes A --reviewer ann"), "");
        QCOMPARE(shell("bulk m pump privilege=no --reviewer bob"), "");
        QVERIFY(shell.told.contains("changes 2 of 3") && shell("search m privilege:no").isEmpty());
        QCOMPARE(shell("bulk m pump privilege=no --apply --reviewer bob"), "");
        QCOMPARE(shell("search m privilege:yes"), "A\n");
        QCOMPARE(shell("bulk m pump privilege=no --apply --remove-privilege --reviewer bob"), "");
        QCOMPARE(shell("undo m --reviewer bob"), "");
        QCOMPARE(shell("redo m --reviewer bob"), "");
        QVERIFY(shell("quality m --queue conflicts").startsWith("id,reason\nA,"));
        QCOMPARE(shell("confirm m conflicts A"), "");
        QVERIFY(shell("quality m").contains("conflicts,Calls in conflict,0,"));
        QVERIFY(shell("reviewers m").contains("ann,1,0.00,,1,1,1.000"));

        QCOMPARE(shell("note m B \"pump  ORDER\" \"which pump?\""), "");
        QVERIFY(shell("history m B").contains("note,B,body 0-10,,which pump?"));
        QVERIFY(shell("audit m").contains("Added custodian_2"));
    }
};

QTEST_GUILESS_MAIN(CliTest)
#include "cli_test.moc"
