#include "tests/support/matter.h"
#include "tests/support/server.h"
#include "tests/ui/driver.h"

#include <QPushButton>

using namespace winnow;
using namespace winnow::test;

namespace {

struct Colleague : Driver {
    using Driver::Driver;

    void click(const QString& text) const
    {
        for (QPushButton* button : window().findChildren<QPushButton*>())
            if (button->isVisible() && button->text().remove('&') == text)
                return button->click();
        throw Error("There is no button " + text);
    }
    void showTeam() const
    {
        press("Ctrl+5");
        window().view()->workspace().findChild<QListWidget*>()->setCurrentRow(0);
        press("Ctrl+PgUp");
    }
    QString connection() const { return find<QLabel>("Connection") ? find<QLabel>("Connection")->text() : QString(); }
    QSet<DocumentNumber> listedFamilies() const
    {
        QSet<DocumentNumber> families;
        for (const DocumentNumber document : window().findChild<ui::ListPane*>()->results().documents)
            families << state().snapshot->families().top(document);
        return families;
    }
    /// Codes the document on screen, and returns it.
    DocumentNumber code(const QString& keys) const
    {
        if (!QTest::qWaitFor([&] { return reading() != nullptr; }, 60'000))
            throw Error("No document was served.");
        const DocumentNumber document = shown();
        press(keys);
        if (!QTest::qWaitFor([&] { return shown() != document; }, 60'000))
            throw Error("The next document never came after " + keys);
        return document;
    }
};

} // namespace

class TeamWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void twoWindowsShareOneMatter()
    {
        TestServer server;
        const TestMatter matter;
        QByteArray rows = "id,parent,text\n";
        for (int number = 0; number < 25; ++number)
            rows += QString("A%1,,valve report %1\nB%1,A%1,valve photos\n").arg(number).toUtf8();
        matter.load(rows);

        const Colleague lead(matter);
        lead.window().openMatter(matter.folder());
        WAIT_FOR(lead.reading());
        QCOMPARE(lead.connection(), "");
        lead.showTeam();
        lead.click("Publish to a server…");
        lead.type("nowhere");
        lead.press("Return");
        WAIT_FOR(lead.says("An address is"));
        lead.press("Ctrl+A");
        lead.type(server.address("ann", "acme").text());
        lead.press("Return");
        WAIT_FOR(lead.connection() == "Connected as ann");
        lead.type("rita");
        lead.press("Return");
        WAIT_FOR(lead.cell("Members", 1, 0) == "rita");
        QString password;
        for (const QLabel* label : lead.window().findChildren<QLabel*>())
            if (label->text().contains("first password"))
                password = label->text().section(' ', -1);
        lead.press("Ctrl+1");

        const Colleague rita(matter);
        rita.click("Join a team…");
        rita.type(server.address("rita", "acme").text());
        rita.press("Tab");
        rita.type(password);
        rita.find<QLineEdit>("Keep it in")->setText(matter.path());
        rita.press("Return");
        WAIT_FOR(rita.reading() && lead.reading() && rita.connection() == "Connected as rita");
        QCOMPARE(rita.listedFamilies().size(), 10);
        QCOMPARE(lead.listedFamilies().size(), 10);
        QVERIFY(!rita.listedFamilies().intersects(lead.listedFamilies()));

        const DocumentNumber hers = rita.code("1; Return");
        WAIT_FOR(lead.says("1 of 50 coded") && lead.workbench().isRankingCurrent());
        QCOMPARE(lead.state().coding.latest(hers, responsiveField)->reviewer, "rita");
        QVERIFY(!lead.state().rankings[responsiveField]->scores.empty());

        server.stop();
        rita.code("2; Return");
        WAIT_FOR(rita.connection() == "Offline: 1 decision kept on this computer" && lead.connection() == "Offline");
        server.start();
        WAIT_FOR(lead.says("2 of 50 coded") && rita.connection() == "Connected as rita");

        // Between them they finish the queue, and neither is served what the other was.
        while (!lead.says("The rest are with other reviewers") || lead.reading()) {
            if (lead.reading())
                lead.code("2; Return");
            QTest::qWait(1);
        }
        while (!rita.says("50 of 50 coded"))
            rita.reading() ? void(rita.code("2; Return")) : QTest::qWait(10);
        QCOMPARE(rita.state().coding.log().size(), 50U);

        matter.load("id,text\nLATE,a zeppelin\n");
        WAIT_FOR(rita.says("50 of 51 coded") && lead.says("50 of 51 coded"));
        purgeFrom(matter.folder(), 2, "ann", "Not ours", {});
        WAIT_FOR(rita.says("50 of 50 coded"));

        rita.showTeam();
        QVERIFY(rita.says("Only a lead can add"));
        rita.click("Leave…");
        rita.click("Leave");
        WAIT_FOR(rita.says("has been removed"));
        QVERIFY(!QFile::exists(matter.path("acme")));
    }
};

QTEST_MAIN(TeamWindowTest)
#include "team_window_test.moc"
