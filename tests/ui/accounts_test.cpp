#include "engine/text/file.h"
#include "engine/workbench/accounting.h"
#include "tests/support/containers.h"
#include "tests/ui/driver.h"

#include <QTabWidget>

using namespace winnow;
using namespace winnow::test;

class AccountsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void importsRetriesAndPurges()
    {
        const TestMatter matter;
        matter.write("right/1", letterOf("Pump"));
        matter.write("wrong/ann/a.zip", archiveOf({{"one.txt", "Valve"}}, "zip", "sesame"));
        matter.write("wrong/bob/1", letterOf("Pump"));
        matter.import("right");
        const Driver user(matter);
        user.window().openMatter(matter.folder());
        WAIT_FOR(user.reading());

        auto* workspaces = user.window().findChild<QTabWidget*>();
        for (int tab = 0; tab < workspaces->count(); ++tab)
            if (workspaces->tabText(tab) == "Matter")
                workspaces->setCurrentIndex(tab);
        user.type(matter.path("wrong"));
        user.press("Return");
        WAIT_FOR(user.says("Found 3 = 1 document + 1 duplicate + 1 container, with 1 exception."));
        QCOMPARE(user.cell("This import", 1, 0) + user.cell("This import", 1, 4), "bob1");

        user.press("Ctrl+PgDown");
        WAIT_FOR(user.cell("Exceptions", 0, 1) == "encrypted");
        user.watchModels();
        QCOMPARE(user.cell("Imports", 0, 0) + user.cell("Reconciliation", 0, 0), "2ann");
        user.find<QLineEdit>("Password")->setFocus();
        user.type("sesame");
        user.press("Return");
        WAIT_FOR(user.says("read 1 of them in full") && user.says("with 0 exceptions") && user.says("None. Anything"));
        QCOMPARE(findDocuments(user.state(), "valve", Order::Imported).documents, std::vector{1});
        user.workbench().save({{.document = 1, .field = responsiveField, .choice = "yes"}});

        user.find<QTableView>("Imports")->setFocus();
        user.press("Shift+Tab; Shift+Tab; Space");
        WAIT_FOR(user.says("removes 1 document for good, 1 of them coded"));
        user.press("Return");
        QVERIFY(user.says("Give the reason."));
        user.type("Wrong client");
        user.press("Return");
        WAIT_FOR(user.cell("Imports", 0, 2) == "purged" && user.says("0 of 1 coded"));
        QVERIFY(user.says("Found 1 = 1 document + 0 duplicates + 0 containers"));

        exportReconciliation(Matter(matter.folder()), matter.path("out.csv"));
        QVERIFY(readFile(matter.path("out.csv")).contains("right,1,1,0,0,0,0"));
        QVERIFY(readFile(matter.path("out.csv")).contains("Reason: Wrong client"));
    }
};

QTEST_MAIN(AccountsTest)
#include "accounts_test.moc"
