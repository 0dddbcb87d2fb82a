#include "engine/expertise/schema.h"
#include "engine/workbench/matter.h"
#include "engine/workbench/team.h"
#include "tests/support/record.h"
#include "tests/support/shell.h"

#include <QDirIterator>
#include <QRegularExpression>
#include <QTest>

using namespace winnow;
using namespace winnow::test;

namespace {

QByteArray letter(const QByteArray& subject, const QByteArray& text)
{
    return "From: ann@a.example\nTo: bob@b.example\nSubject: " + subject +
           "\nDate: Mon, 5 Mar 2001 09:30:00 -0600\n\n" + text + '\n';
}

/// The lead's computer, with mail to import.
struct Office : Shell {
    QString name = sharedServer().newName();

    Office()
    {
        write("mail/ann/1.eml", letter("Pumps", "My legal advice: recall every pump before the regulator hears."));
        write("mail/ann/2.eml", letter("Lunch", "Noon suits me."));
        write("mail/bob/1.eml", letter("Valves", "The valve failed at the plant. Call counsel about the secret flaw."));
        write("mail/bob/broken.pdf", "%PDF-1.4");
        write("more/cy/1.eml", letter("Lunch", "Noon suits me."));
        write("more/cy/box.mbox", "From a Mon Mar  5 09:30:00 2001\n" +
                                      letter("Stray", "The zeppelin is another client's.") +
                                      "\nFrom a Mon Mar  5 09:30:00 2001\n" + letter("Kept", "Gaskets are cheap."));
        write("last/dee/1.eml", letter("Kept", "Gaskets are cheap."));
        write("rows.csv", "id,parent,subject,text,Office\nR1,,Rows,Pump prices,Paris\nR2,R1,,Price list,Rome\n");
        write("terms.txt", "pump*\nvalve\n");
        write("overlay.csv", "id,responsive\nR2,yes\n");
        (*this)("import m mail");
    }

    QString address(const QString& login) const { return sharedServer().address(login, name).text(); }

    /// Adds a member, who joins in a place that is named after them.
    QString admit(const QString& login, const QString& place = "m")
    {
        const QString password = (*this)(QString("team add %1 %2").arg(place, login));
        return (*this)(QString("team join %1 %2").arg(address(login), login), password);
    }

    QStringList rowsAt(const QString& place) const
    {
        if (QFileInfo(path(place)).isFile())
            return rowsOf(Database(path(place), directorySchema()));
        QStringList rows = rowsOf(Database(path(place + "/work.db"), workSchema())) +
                           rowsOf(Database(path(place + "/collection.db"), collectionSchema()));
        rows.removeIf([](const QString& row) { return row.startsWith("purges "); }); // Each finishes its own.
        return rows;
    }

    /// Whether any file of a matter, or any of its documents, has a word.
    bool holds(const QString& place, const QByteArray& word)
    {
        bool found = (*this)(QString("search %1 %2 --count").arg(place, word)) != "0\n";
        for (QDirIterator files(path(place), QDir::Files, QDirIterator::Subdirectories); files.hasNext();)
            found |= readFile(files.next()).contains(word);
        return found;
    }
};

} // namespace

class TeamCliTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aLeadsCommandsDoOnAServerWhatTheyDoAtHome()
    {
        Office home, team;
        QCOMPARE(team("team publish m " + team.address("ann")), "");
        QCOMPARE(team.admit("rita"), "");
        const auto plain = [](const Office& office, QString text) {
            static const QRegularExpression times(R"(20[2-9]\d-\d\d-\d\d([ T][\d:.]+Z?)?)");
            return text.remove(office.path()).remove(times);
        };
        for (const char* command : {"import m more",
                                    "import m last",
                                    "import m last",
                                    "import m rows.csv",
                                    "retry m",
                                    "reconcile m",
                                    "code m responsive yes DOC-0000001 +",
                                    "purge m 2 --reason Stray --yes +",
                                    "imports m",
                                    "reconcile m",
                                    "custodians m",
                                    "exceptions m",
                                    "search m zeppelin --count",
                                    "search m gaskets",
                                    "show m R2",
                                    "field m tone --kind single",
                                    "choice m tone angry",
                                    "save m R1 tone=angry +",
                                    "undo m +",
                                    "redo m +",
                                    "note m R1 prices Cheap +",
                                    "searches save m Pumps pump*",
                                    "list save m Theirs terms.txt +",
                                    "terms m Theirs",
                                    "queues save m Hot --query pump*",
                                    "queues list m",
                                    "seeds add m --description pumps +",
                                    "seeds remove m 1",
                                    "people mark m attorney ann@a.example +",
                                    "people list m",
                                    "overlay import m overlay.csv --apply +",
                                    "bulk m \"NOT regulator\" privilege=no --apply +",
                                    "save m DOC-0000001 privilege=yes basis=attorney_client subject_matter=Recall +",
                                    "save m DOC-0000003 privilege=partly basis=attorney_client subject_matter=Flaw +",
                                    "redact m DOC-0000003 \"secret flaw\" +",
                                    "unredact m DOC-0000003 +",
                                    "redact m DOC-0000003 \"the secret flaw\" +",
                                    "produce m \"pump* OR valve\" out --prefix ABC +",
                                    "productions m",
                                    "describe m DOC-0000001 --text Advice +",
                                    "privilege-log m log.csv",
                                    "save m R2 privilege=yes basis=attorney_client subject_matter=Prices +",
                                    "clawback m --output back +",
                                    "validation start m +",
                                    "validation close m",
                                    "validation list m",
                                    "status m"}) {
            const QString typed = QString(command).replace(" +", " --reviewer ann");
            const QString expected = plain(home, home(typed));
            QVERIFY2(!expected.contains("exit "), qPrintable(typed + ": " + home.told));
            const QString found = plain(team, team(typed));
            QVERIFY2(found == expected || (typed.startsWith("validation start") && found.size() == expected.size()),
                     qPrintable(typed + '\n' + found + team.told + "but at home\n" + expected));
            if (typed.startsWith("import") || typed.startsWith("purge"))
                QCOMPARE(team("status rita"), home("status m"));
        }
        QCOMPARE(team("team sync rita"), "");
        QVERIFY(!team.holds("rita", "zeppelin"));
        QVERIFY(team.rowsAt("rita") == team.rowsAt("m"));

        QCOMPARE(team("team archive m archive"), "");
        QVERIFY(team.rowsAt("archive") == team.rowsAt("m"));
        QCOMPARE(team("team members archive"), "exit 2");
        QCOMPARE(team("code archive responsive no R1 --reviewer archivist"), "");
        QVERIFY(team("history archive R1").contains("archivist") && !team("history m R1").contains("archivist"));
    }

    void aReviewerJoinsWorksOfflineAndLeaves()
    {
        Office cli;
        cli("code m responsive yes DOC-0000001 --reviewer earlier");
        const QStringList before = cli.rowsAt("m");
        Matter(cli.path("m")).setDirectory(cli.path("hers.db"));
        QCOMPARE(cli("team publish m " + cli.address("ann")), "");
        QCOMPARE(Matter(cli.path("m")).directory(), cli.path("hers.db"));
        QCOMPARE(cli("team publish m " + cli.address("ann")), "exit 2");
        const QString password = cli("team add m Ravi");
        QCOMPARE(cli("team join " + cli.address("ravi") + " ravi", "wrong\n"), "exit 1");
        QVERIFY(cli.told.contains("password") && !QFile::exists(cli.path("ravi")));
        QCOMPARE(cli("team join " + cli.address("ravi") + " mail", password), "exit 2");
        QCOMPARE(cli("team join " + cli.address("ravi") + " ravi"), "");
        QVERIFY(
            std::ranges::all_of(before, [now = cli.rowsAt("ravi")](const QString& row) { return now.contains(row); }));
        QCOMPARE(cli("team members ravi"), "login,rank\nann,lead\nravi,reviewer\n");

        const QString mine = cli("queue ravi --lease --limit 1").section('\n', 1).section(',', 0, 0);
        QVERIFY(mine.startsWith("DOC-") && !cli("queue m --lease").contains(mine));
        for (const char* forbidden :
             {"code ravi responsive no DOC-0000002 --reviewer ann", "field ravi tone --kind text", "import ravi more",
              "purge ravi 1 --reason No --yes", "team add ravi friend"})
            QVERIFY2(cli(forbidden).endsWith("exit 2"), qPrintable(forbidden + cli.told));

        sharedServer().stop();
        QCOMPARE(cli("code ravi responsive no DOC-0000002"), "");
        QVERIFY(cli.told.contains("Kept on this computer"));
        QCOMPARE(cli("search ravi responsive:no"), "DOC-0000002\n");
        QCOMPARE(cli("team sync ravi"), "exit 1");
        QCOMPARE(cli("team leave ravi --apply"), "exit 2");
        sharedServer().start();
        QCOMPARE(cli("team leave ravi"), "");
        QVERIFY(QFile::exists(cli.path("ravi/work.db")));
        QCOMPARE(cli("team leave ravi --apply"), "");
        QVERIFY(!QFile::exists(cli.path("ravi")));
        QCOMPARE(cli("history m DOC-0000002").count("ravi"), 1);
        QCOMPARE(cli("team leave mail --apply"), "exit 2");
    }

    void nothingIsProducedOnCodingThatMayBeOutOfDate()
    {
        Office cli;
        cli("team publish m " + cli.address("ann"));
        cli.admit("rosa");
        QCOMPARE(cli("code m privilege no DOC-0000002"), "");
        QCOMPARE(cli("save rosa DOC-0000002 privilege=yes basis=work_product subject_matter=Lunch"), "");
        sharedServer().stop();
        QCOMPARE(cli("produce m noon out --prefix ABC"), "exit 1");
        sharedServer().start();
        QVERIFY(QDir(cli.path()).entryList({"out*"}).isEmpty());
        QVERIFY(cli("quality m --queue conflicts").contains("DOC-0000002"));
        cli("produce m noon out --prefix ABC");
        for (QDirIterator files(cli.path("out"), QDir::Files, QDirIterator::Subdirectories); files.hasNext();)
            QVERIFY(!readFile(files.next()).contains("Noon"));
    }

    void dropInTextReachesNobody()
    {
        Office cli;
        cli.write("early.csv", "text,label\nrecall the pump quokka,1\nlunch at noon,0\n");
        cli.write("late.csv", "text,label\nthe valve failed wombat,1\nlunch at noon,0\n");
        cli("seeds add m --drop-ins early.csv --client same");
        QVERIFY(cli.holds("m", "quokka"));
        cli("team publish m " + cli.address("ann"));
        cli("seeds add m --drop-ins late.csv --client same");
        cli.admit("ruth");
        QCOMPARE(cli("seeds list ruth").count("drop-ins"), 2);
        cli("team archive m archive");
        for (const char* place : {"m", "ruth", "archive"})
            QVERIFY2(!cli.holds(place, "quokka") && !cli.holds(place, "wombat"), place);
        QCOMPARE(cli("queue ruth --limit 2").count(QRegularExpression("DOC-000000[13]")), 2);
        QCOMPARE(cli("queue ruth"), cli("queue m"));
    }

    void aFirmsDirectoryIsSharedInTheSameWay()
    {
        Office cli;
        cli.write("a.csv", "id,name,practices,bio\nA1,Ann Cole,Tax,Income tax audits.\nA2,Bob Dunn,Patents,Claims.\n");
        cli.write("b.csv", "id,name,practices,bio\nA2,Bob Dunn,Trusts,Wills.\nA3,Cy Eads,,Tax deductions.\n");
        cli.write("p.csv", "name,parent,description\nCorporate,,Deals\nTax,Corporate,Levies\n");
        cli.write("m.json",
                  R"([{"id": "M1", "title": "Osprey", "narrative": "A tax audit.", "team": ["Cole, Ann", "A3"]}])");
        cli("expertise import f.db --attorneys a.csv");
        QCOMPARE(cli("team publish f.db " + cli.address("ann")), "");
        QCOMPARE(cli.admit("kim", "f.db"), "");
        QVERIFY2(cli("expertise import f.db --attorneys b.csv --matters m.json --practices p.csv").isEmpty(),
                 qPrintable(cli.told));
        QCOMPARE(cli("expertise tag kim A3 Tax yes"), "");
        QCOMPARE(cli("expertise import kim --attorneys a.csv"), "exit 2");
        QVERIFY(cli("expertise search f.db --words deduction").contains("A3,Cy Eads,Tax"));
        QCOMPARE(cli("team archive kim archive.db"), "");
        QVERIFY(cli.rowsAt("kim") == cli.rowsAt("f.db") && cli.rowsAt("kim") == cli.rowsAt("archive.db"));
        QCOMPARE(cli("team leave kim --apply"), "");
        QVERIFY(QDir(cli.path()).entryList({"kim*"}).isEmpty());
    }

    void knowsANetworkDriveByItsFileSystem()
    {
        for (const char* type : {"nfs4", "CIFS", "smbfs", "fuse.sshfs"})
            QVERIFY2(isNetworkFileSystem(type), type);
        for (const char* type : {"ext4", "NTFS", "apfs", "fuseblk"})
            QVERIFY2(!isNetworkFileSystem(type), type);
    }
};

QTEST_GUILESS_MAIN(TeamCliTest)
#include "team_cli_test.moc"
