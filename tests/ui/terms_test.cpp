#include "tests/support/matter.h"
#include "tests/ui/driver.h"
#include "ui/terms/term_table.h"

using namespace winnow;

class TermsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void tunesAListByKeyboard()
    {
        const test::TestMatter matter;
        matter.load(
            "id,text\nA,privileged advice\nB,privity of contract\nC,lunch privileged unless intended recipient\n"
            "D,the price cap\nE,memo privileged unless intended recipient\n");
        Matter(matter.folder()).work().record({{0, responsiveField, "yes"}, {2, responsiveField, "no"}}, "lead");
        const test::Driver user(matter);
        user.window().openMatter(matter.folder());
        WAIT_FOR(user.reading());
        user.watchModels();
        const auto documents = [&](int row) { return user.cell("Terms", row, ui::TermModel::Documents); };
        const auto isVersion = [&](int number) { return user.says(QString("Version %1:").arg(number)); };

        user.press("Ctrl+2; Return; Tab");
        user.type(matter.write("Theirs.txt", "Search terms\r\n1. privi*\r\n2. price OR cap W/2 x\r\n"));
        user.press("Return");
        WAIT_FOR(isVersion(1));
        QVERIFY(user.says("left out as a heading") && user.says("1 line could not be run"));
        QCOMPARE(documents(2), "4");
        QVERIFY(documents(3).startsWith("Not run. This can be read in two ways"));

        user.press("Down; Down; Down; F2");
        user.type("price cap");
        user.press("Return");
        WAIT_FOR(isVersion(2));
        QCOMPARE(documents(0), "5");
        user.press("Space");
        WAIT_FOR(isVersion(3));
        QCOMPARE(documents(0), "4");

        user.press("Up; 2");
        WAIT_FOR(user.cell("Words", 1, 0) == "privity");
        user.press("D; Down; Space");
        WAIT_FOR(isVersion(4));
        QCOMPARE(user.cell("Terms", 2, ui::TermModel::Text), "privi* NOT W/0 privity");

        user.press("Esc; 6");
        WAIT_FOR(user.cell("Suggestions", 0, 0) == "NOT W/10 \"intended recipient\"");
        QCOMPARE(user.cell("Suggestions", 0, 1), "2");
        user.press("D; Space");
        WAIT_FOR(isVersion(5));
        QCOMPARE(documents(2), "1");

        user.press("Esc; 8");
        WAIT_FOR(user.cell("Gained and lost", 1, 1) == "3");
        user.press("5; D; Space");
        WAIT_FOR(user.says("100% (100% to 100%) responsive"));

        // A number opens its documents, where the term has its colour.
        user.press("Esc; Right; Return");
        WAIT_FOR(user.says("From Terms") && user.shown() == 0 && user.reading()->marks.size() == 1);
        QCOMPARE(user.reading()->marks[0].term.colour, 1);
        QCOMPARE(user.find<QLabel>("List")->text(), "1 document");
    }

    void hugeQueriesFinishOrAreRefused()
    {
        const test::TestMatter matter;
        matter.load("text\n" + QByteArray("an era a word7 ended every age\n").repeated(50));
        const test::Driver user(matter);
        user.window().openMatter(matter.folder());
        WAIT_FOR(user.reading());
        QStringList words;
        for (int i = 0; i < 5000; ++i)
            words << "word" + QString::number(i);

        for (const QString& query : {QString("a* W/50 e*"), QString("*"), words.join(" OR ")}) {
            user.press("/");
            user.find<QLineEdit>("Search")->insert(query);
            user.press("Return");
            WAIT_FOR(user.says("50 documents") && user.reading() && !user.reading()->hits.empty());
            user.press("Esc");
            QVERIFY(user.says("to review"));
        }
        user.press("/");
        user.find<QLineEdit>("Search")->insert(QString(10'000, '(') + 'a' + QString(10'000, ')'));
        QVERIFY(user.says("nested at most 100 deep"));
    }
};

QTEST_MAIN(TermsTest)
#include "terms_test.moc"
