#include "engine/text/file.h"
#include "engine/workbench/queues.h"
#include "engine/workbench/validating.h"
#include "tests/review/topical.h"
#include "tests/ui/driver.h"
#include "ui/widgets/paged_workspace.h"

#include <QMenu>

using namespace winnow;
using namespace winnow::test;

namespace {

/// Gives the right call on the document on screen, and waits for another.
void answer(const Driver& user)
{
    const DocumentNumber document = user.shown();
    user.press(Topical::isPositive(document) ? "1; Return" : "2; Return");
    WAIT_FOR(user.shown() != document);
}

void pressButton(const Driver& user, const QString& name)
{
    WAIT_FOR(user.find<QPushButton>(name) && user.find<QPushButton>(name)->isEnabled());
    user.find<QPushButton>(name)->setFocus();
    user.press("Space");
}

} // namespace

class ProgressTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void seedsReviewsAndSwitchesQueues()
    {
        const Topical matter(1);
        const Driver user(matter);
        user.window().openMatter(matter.folder());
        WAIT_FOR(user.says("not ranked yet"));

        user.press("Ctrl+3; Ctrl+PgDown; Ctrl+PgDown; N; Tab; Tab");
        user.type("A leaking valve");
        user.press("Tab; Tab; Space");
        WAIT_FOR(user.cell("Seeds", 0, 2) == "A leaking valve");
        user.press("Ctrl+1");
        WAIT_FOR(user.says("likeliest to be responsive first"));
        answer(user);
        user.press("W");
        WAIT_FOR(user.says("Raised by") && Topical::isPositive(user.shown()));
        for (int more = 0; more < 4; ++more)
            answer(user);

        user.press("Q");
        QTest::keyClick(user.find<QMenu>("Queues"), Qt::Key_2);
        WAIT_FOR(user.says("4 to review, not ranked yet. Search for one that is privileged"));
        user.press("Ctrl+3; Ctrl+PgUp; N");
        user.type("Lunches");
        user.press("Tab");
        user.type("lunch AND coffee");
        user.find<QLineEdit>("Queue name")->setFocus();
        user.press("Return");
        WAIT_FOR(user.cell("Queues", 3, 0) == "Lunches");
        QCOMPARE(user.cell("Queues", 3, 4), grouped(matter.find("lunch AND coffee AND responsive:none").size()));
        user.press("Ctrl+PgUp");
        WAIT_FOR(user.says("4 of the last 5 served"));
    }

    void validatesBlind()
    {
        const Topical matter(1);
        matter.codeFirst(Topical::size);
        const Driver user(matter);
        user.window().openMatter(matter.folder());
        WAIT_FOR(user.says("Nothing here lacks"));
        user.press("Ctrl+3");
        for (ui::PagedWorkspace* pages : user.window().findChildren<ui::PagedWorkspace*>())
            pages->showPage("Validation");
        WAIT_FOR(user.says("The sample would be"));
        user.press("Ctrl+A");
        user.type("50");
        user.press("Tab");
        WAIT_FOR(user.says("at least 50%"));
        QVERIFY(user.state().validations.isEmpty());
        pressButton(user, "Draw the sample");
        user.press("Tab; Space");
        pressButton(user, "Code the sample");

        WAIT_FOR(user.says("blind") && user.reading());
        QVERIFY(user.state().rankings.isEmpty() && !user.says("60 responsive"));
        const std::vector<DocumentNumber> sample = user.state().validations.first().sample;
        for (const DocumentNumber document : sample) {
            WAIT_FOR(user.shown() == document);
            QCOMPARE(user.state().coding.choice(document, responsiveField), "");
            user.press("3");
            answer(user);
        }
        WAIT_FOR(user.says("The sample is coded"));
        user.press("Ctrl+3");
        WAIT_FOR(user.says("once the attempt is closed") && user.says("60 responsive"));
        QVERIFY(user.state().coding.standing(privilegeField).empty());
        pressButton(user, "Close the attempt");
        user.press("Tab; Space");
        WAIT_FOR(user.says("A recall of at least 50% is shown") && user.says("This would be attempt 2"));
        writeValidationReport(user.state(), "<b>Leak", user.state().validations.first(), matter.path("report.pdf"));
        QVERIFY(readFile(matter.path("report.pdf")).startsWith("%PDF"));
    }
};

QTEST_MAIN(ProgressTest)
#include "progress_test.moc"
