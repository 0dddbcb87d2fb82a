#include "engine/expertise/schema.h"
#include "engine/text/file.h"
#include "engine/workbench/firm.h"
#include "engine/workbench/firm_desk.h"
#include "tests/expertise/firm.h"
#include "tests/ui/driver.h"
#include "ui/expertise/expertise_page.h"

#include <QCheckBox>
#include <QComboBox>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QTextBrowser>

using namespace winnow;

namespace {

QString textIn(const test::Driver& user, const QString& pane)
{
    const auto* found = user.find<QTextBrowser>(pane);
    return found ? found->toPlainText() : QString();
}

/// Types a path on the Import page, and waits for its preview.
void preview(const test::Driver& user, int kind, const QString& path)
{
    user.find<QComboBox>("What to import")->setCurrentIndex(kind);
    user.type(path);
    user.press("Return");
    WAIT_FOR(user.find<QTableView>("Columns"));
}

} // namespace

class ExpertisePageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void goesFromImportToACorrectedTagWithNoMatter()
    {
        const test::Scratch home;
        const test::Driver user(home);
        user.press("Ctrl+Shift+E");
        WAIT_FOR(user.says("Import your firm's people and work"));
        const FirmDesk& desk = user.window().findChild<ui::ExpertisePage*>()->desk();

        const QByteArray roster =
            QByteArray(test::attorneysCsv).replace(",bio\n", ",Story\n").replace("Lena Holt", "<b>Lena");
        preview(user, 0, home.write("roster.csv", "Our people\n\n" + roster));
        QVERIFY(user.says("6 rows found"));
        user.find<QComboBox>("Import Story as")->setCurrentText("bio");
        user.press("Return");
        WAIT_FOR(user.says("Read 6 attorneys."));
        preview(user, 1, home.write("matters.csv", test::mattersCsv + "M6,,A mooring.,,Sam Reed,,\n"));
        user.press("Return");
        WAIT_FOR(user.says("Read 6 past matters."));
        QVERIFY(user.find<QPlainTextEdit>("Import notices")->toPlainText().contains("could be A4 or A5"));
        WAIT_FOR(!desk.isLearning());

        user.press("Alt+1");
        user.type("escalation");
        WAIT_FOR(user.says("1 attorney") && textIn(user, "Profile").startsWith("<b>Lena"));
        QVERIFY(textIn(user, "Profile").contains("Inferred practices, not recorded\nReal Estate"));
        QVERIFY(textIn(user, "Profile").contains("Similar attorneys\nIda Fenn"));

        user.press("Alt+3");
        const auto asked = [&] {
            const int row = user.find<QTableView>("Tags to check")->currentIndex().row();
            return user.cell("Tags to check", row, 0) + '/' + user.cell("Tags to check", row, 1);
        };
        for (int skipped = 0; skipped < 10 && asked() != "<b>Lena/Real Estate"; ++skipped)
            user.press("J");
        WAIT_FOR(textIn(user, "Evidence").contains("“Lena reviews leases"));
        user.press("R");
        QCOMPARE(readDirectory(desk.path()).attorneys[5].verdicts.keys(false), QStringList{"Real Estate"});
        user.press("U");
        WAIT_FOR(!desk.isLearning());
        QCOMPARE(asked(), "<b>Lena/Real Estate");
        user.press("A");
        QCOMPARE(readDirectory(desk.path()).attorneys[5].practices(), QStringList{"Real Estate"});
        user.press("Alt+1");
        WAIT_FOR(textIn(user, "Profile").contains("Accepted by staff"));

        user.press("Alt+4");
        WAIT_FOR(!user.find<QListWidget>("Depth by practice")
                      ->findItems("Real Estate: 2 recorded", Qt::MatchStartsWith)
                      .isEmpty());
        user.press("Alt+2");
        user.type("An inventor wants to patent a valve");
        WAIT_FOR(textIn(user, "Suggested team").contains("1. Zoë Marsh"));
        QVERIFY(textIn(user, "Suggested team").contains("Project Kestrel"));
    }

    void theSidebarFollowsCorrectionsAndScreens()
    {
        const test::Scratch home;
        const test::Driver user(home);
        user.press("Return"); // The sample.
        WAIT_FOR(user.reading());
        user.press("/");
        user.type("lease AND landlord AND from:olmedo");
        user.press("Return");
        const auto advice = [&] { return textIn(user, "Practice areas and whom to ask"); };
        WAIT_FOR(advice().contains("Ask Beatriz Olmedo") && advice().contains("On it: Beatriz Olmedo (From)"));
        FirmDesk& desk = user.workbench().firm();

        desk.correct({EntryKind::Attorney, "A05", "Real Estate", false});
        WAIT_FOR(!desk.isLearning() && advice().contains("On it") && !advice().contains("Ask Beatriz"));
        desk.correct({EntryKind::Attorney, "A05", "Real Estate", std::nullopt});
        WAIT_FOR(advice().contains("Ask Beatriz Olmedo"));

        Q_EMIT user.find<QTextBrowser>("Practice areas and whom to ask")->anchorClicked(QUrl("open:0"));
        WAIT_FOR(textIn(user, "Profile").startsWith("Beatriz Olmedo"));
        const Database directory(desk.path(), directorySchema());
        const auto version = [&] { return directory.run("PRAGMA data_version").single<int>(); };
        const auto before = version();
        user.find<QCheckBox>("Screened")->click();
        user.press("Ctrl+1");
        WAIT_FOR(advice().contains("(From, screened)") && !advice().contains("Ask Beatriz"));
        QCOMPARE(screenedAttorneys(Matter(user.workbench().matter().folder().path)), QSet<QString>{"A05"});
        QCOMPARE(version(), before);

        // Another program marks someone as departed.
        logCorrection(directory, {EntryKind::Attorney, "A05", {}, true}, "Pat");
        WAIT_FOR(advice().contains("(From, departed, screened)"));
    }

    void aPitchHoldsNothingConfidential()
    {
        const test::FirmScratch at;
        at.load(test::attorneysCsv, test::mattersCsv, test::practicesCsv);
        const Advisor advisor = learnFirm(readDirectory(at.directory()));
        const TeamProposal proposal = proposeTeam(advisor, "A patent on a valve, and a warehouse lease", 5);
        QCOMPARE(proposal.matters.size(), 2U);
        exportPitch(advisor, proposal, at.path("pitch.csv"));
        const QString pitch = readFile(at.path("pitch.csv"));
        QVERIFY(pitch.contains("Zoë Marsh") && pitch.contains("Depot renewal"));
        QVERIFY(!pitch.contains("Kestrel") && !pitch.contains("Obtained"));
        exportPitch(advisor, proposal, at.path("pitch.pdf"));
        QVERIFY(readFile(at.path("pitch.pdf")).startsWith("%PDF"));
    }

    void readsAFolderOfPagesButNeverAMatter()
    {
        const test::Scratch at;
        at.write("pages/1.html",
                 "<html><body><h1>Ida Fenn</h1><p>Office: Oslo</p><p>Ida negotiates leases.</p></body></html>");
        at.write("pages/1_files/site.css", "p { color: red }");
        at.write("pages/empty.txt", "");
        const FirmTable pages = readFirmSource(FirmTableKind::Attorneys, at.path("pages"));
        QCOMPARE(pages.table.rows.size(), 1U);
        QCOMPARE(pages.table.rows[0].cells, (QStringList{"Ida Fenn", "Ida negotiates leases.", "Oslo"}));
        QCOMPARE(pages.notices.size(), 1);
        createMatter(at.path("pages/case"), {"Case"});
        QVERIFY(test::refusal([&] {
                    readFirmSource(FirmTableKind::Attorneys, at.path("pages"));
                }).contains("under review"));
    }
};

QTEST_MAIN(ExpertisePageTest)
#include "expertise_page_test.moc"
