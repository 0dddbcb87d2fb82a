#include "tests/support/shell.h"

#include <QTest>

using namespace winnow;

class ExpertiseCliTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void doesWhatTheWorkspaceDoes()
    {
        test::Shell cli;
        cli.write("a.csv",
                  "Ref;Name;Practices;Bio\nA1;Ann Cole;Tax;Income tax audits.\nA2;Bob Dunn;Patents;Patent claims.\n"
                  "A3;Cy Eads;;Tax deductions and IRS audits.\n");
        cli.write("m.json", R"([{"id": "M1", "title": "Osprey", "narrative": "A tax audit.", "team": ["Cole, Ann"]}])");
        cli.write("new.txt", "An audit of income tax");
        const QString import = "expertise import f.db --attorneys a.csv --matters m.json";
        QCOMPARE(cli(import), "exit 2");
        QVERIFY(cli(import + " --map attorneys:Ref=id --preview").contains("attorneys,Ref,id,A1\n"));
        QVERIFY(!QFile::exists(cli.path("f.db")));
        QCOMPARE(cli(import + " --map attorneys:Ref=id"), "");

        QVERIFY(cli("expertise queue f.db").contains("attorney,A3,Cy Eads,Tax,missing,"));
        QVERIFY(cli("expertise show f.db A3").contains("inferred,Tax,Tax deductions and IRS audits.,"));
        QCOMPARE(cli("expertise tag f.db A3 Zoning yes"), "exit 2");
        QCOMPARE(cli("expertise tag f.db A3 tax yes"), "");
        QVERIFY(cli("expertise search f.db --words deduction").endsWith("departed\nA3,Cy Eads,Tax,,,no\n"));
        QVERIFY(cli("expertise depth f.db").contains("Tax,,2,0,1\n"));
        QCOMPARE(cli("expertise compare f.db"), "exit 2");

        for (const bool isPublishable : {false, true}) {
            QCOMPARE(cli(QString("expertise publishable f.db M1 ") + (isPublishable ? "yes" : "no")), "");
            QCOMPARE(cli("expertise team f.db new.txt --pitch p.csv"), "");
            QFile pitch(cli.path("p.csv"));
            QVERIFY(pitch.open(QIODevice::ReadOnly));
            QCOMPARE(pitch.readAll().contains("Osprey"), isPublishable);
        }

        cli("import m new.txt");
        QVERIFY(cli("expertise matter m --directory f.db --screen A1").endsWith("screened,A1\n"));
        QVERIFY(cli("expertise team f.db new.txt").contains("attorney,A1,"));
        QVERIFY(!cli("expertise team f.db new.txt --matter m").contains("attorney,A1,"));
        QCOMPARE(cli("expertise departed f.db A3 yes"), "");
        QVERIFY(cli("expertise team f.db new.txt --matter m").contains("practice,,Tax,nobody to suggest"));
    }
};

QTEST_GUILESS_MAIN(ExpertiseCliTest)
#include "expertise_cli_test.moc"
