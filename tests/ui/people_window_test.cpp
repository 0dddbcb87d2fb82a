#include "engine/workbench/structure.h"
#include "tests/support/letters.h"
#include "tests/ui/driver.h"
#include "ui/matter/people_page.h"

#include <QTextBrowser>

using namespace winnow;
using namespace winnow::test;

class PeopleWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void marksARoleAndFollowsAThreadByKeyboard()
    {
        const QString terms =
            "We offer to settle the whole claim about the roof for a payment that is due in full before the "
            "end of the month, with no admission by either side, and the sum is ";
        const Letter offer{opal, ann, "Offer", terms + "ten thousand."};
        const LetterMatter matter({offer,
                                   {ann, lee, "FW: Offer", "What do you think of it?" + offer.quoted(), 10},
                                   {opal, bob, "Second offer", terms + "nine thousand.", 20}});
        const Driver driver(matter);
        driver.window().openMatter(matter.folder());
        WAIT_FOR(driver.reading() && driver.state().people);

        ui::PeoplePage page(driver.workbench());
        page.setWindowModality(Qt::ApplicationModal);
        page.show();
        const auto* table = page.findChild<QTableView*>();
        driver.press("/");
        driver.type("ortiz");
        WAIT_FOR(table->model()->rowCount() == 1);
        driver.press("Return; 4");
        WAIT_FOR(table->model()->index(0, 3).data() == "third party");
        driver.press("Ctrl+Z");
        WAIT_FOR(table->model()->index(0, 3).data() == "");
        driver.press("4");
        WAIT_FOR(table->model()->index(0, 3).data() == "third party");
        page.hide();

        driver.window().view()->review().search("id:" + matter.id(0));
        WAIT_FOR(driver.shown() == matter.number(0) && driver.says("all in a later one"));
        const auto* viewer = driver.find<QTextBrowser>("Document");
        WAIT_FOR(viewer->toPlainText().contains("third party  Opal Ortiz (from)"));
        QVERIFY(!driver.says("A third party is on this"));
        driver.press("4");
        QVERIFY(driver.says("A third party is on this: Opal Ortiz"));
        driver.press("3");
        QVERIFY(!driver.says("A third party is on this"));

        driver.press("D");
        WAIT_FOR(driver.says("Underlined words are only in " + matter.id(0)));
        driver.press("Esc");
        driver.press("Shift+F");
        WAIT_FOR(driver.shown() == matter.number(1));
        QVERIFY(viewer->toPlainText().contains("Opal Ortiz (quoted)"));
        driver.press("Shift+J");
        WAIT_FOR(driver.shown() == matter.number(0));
    }
};

QTEST_MAIN(PeopleWindowTest)
#include "people_window_test.moc"
