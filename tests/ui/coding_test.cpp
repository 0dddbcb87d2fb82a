#include "engine/workbench/quality.h"
#include "engine/workbench/recoding.h"
#include "tests/support/matter.h"
#include "tests/ui/driver.h"
#include "ui/widgets/keys.h"

#include <QAccessible>

using namespace winnow;

namespace {

/// A reviewer at the window.
struct Reviewer : test::Driver {
    using Driver::Driver;

    QString call(DocumentNumber document, const QString& field) const { return state().coding.choice(document, field); }
    bool isAsked(const QString& title) const
    {
        return QApplication::activeModalWidget() && QApplication::activeModalWidget()->windowTitle().contains(title);
    }
    void enter(const QString& keys, const QString& text) const
    {
        press(keys);
        type(text);
        press("Return");
    }
    /// Presses keys that end in moving on, and returns the document that they were for.
    DocumentNumber code(const QString& keys) const
    {
        const DocumentNumber document = shown();
        press(keys);
        if (!QTest::qWaitFor([&] { return shown() != document; }, 60'000))
            throw Error("The next document never came after " + keys);
        return document;
    }
    void search(const QString& query) const
    {
        enter("/", query);
        if (!QTest::qWaitFor([&] { return reading() && !says("Searching"); }, 60'000))
            throw Error("Nothing was found by " + query);
    }
    void run(const QString& command) const
    {
        enter("Ctrl+K", command);
        QTest::qWait(1);
    }
    /// Goes to Progress, and on to its Quality page.
    void goToQuality() const
    {
        run("Progress workspace");
        for (int page = 0; page < 9 && !find<QTableView>("Queues to check"); ++page)
            press("Ctrl+PgDown");
    }
};

struct SmallMatter : test::TestMatter {
    SmallMatter()
    {
        load("id,parent,subject,text\nA,,Valve advice,The valve failed. We may be liable. Call me.\n"
             "A1,A,,valve photos\nB,,Picnic,picnic on friday\nC,,Order,valve order\n");
    }
};

} // namespace

class CodingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void runsBothPassesAndACorrectionByKeyboardAlone()
    {
        const test::Scratch home;
        const Reviewer user(home);
        user.press("Return"); // "Try the sample"
        WAIT_FOR(user.reading() && user.state().people);
        user.watchModels();
        user.run("Your name");
        user.type("Ann");
        user.press("Return");

        // Responsiveness, from the queue.
        const DocumentNumber hot = user.code("1; 9; Return");
        const DocumentNumber likewise = user.code(".");
        const DocumentNumber skipped = user.code("P");
        user.press("2; L; C");
        user.type("Unsure: 1 or 2? See p. 4/5");
        const DocumentNumber doubtful = user.code("Return");
        QCOMPARE(user.call(likewise, issuesField), "hot");
        QCOMPARE(user.call(skipped, responsiveField), "");
        QCOMPARE(user.call(doubtful, responsiveField), "no");
        QCOMPARE(user.call(doubtful, notesField), "Unsure: 1 or 2? See p. 4/5");
        QCOMPARE(user.call(doubtful, privilegeField), "");
        user.code("B");
        QCOMPARE(user.shown(), doubtful);
        user.code("Shift+B");
        QCOMPARE(user.call(user.code("E; 3; 2"), privilegeField), "no"); // With no Enter.

        // Privilege, from a search. The rule holds the document, whichever way the reviewer tries to leave.
        user.search("issues:hot OR flag:yes");
        const DocumentNumber advice = user.shown();
        user.press("4; J; Return");
        QVERIFY(user.says("Privileged requires Basis") && user.call(advice, privilegeField).isEmpty());
        user.press("6; M; Ctrl+A");
        user.type("the 2023 recall");
        QCOMPARE(user.code("Return"), advice);
        const DocumentNumber second = user.code("7; Return; Return");
        QCOMPARE(codingOf(user.state().fields, user.state().coding, second).value(privilegeField), "yes");
        QCOMPARE(user.call(second, basisField), "work_product");
        QCOMPARE(user.call(second, subjectMatterField), "the 2023 recall");
        QCOMPARE(user.call(hot, responsiveField), "yes");

        // The lead corrects the flagged call, and confirms one of Ann's sample.
        user.run("Your name");
        user.type("Lee");
        user.press("Return");
        user.goToQuality();
        WAIT_FOR(user.cell("Queues to check", 0, 1) == "1");
        user.press("Return");
        WAIT_FOR(user.shown() == doubtful && user.says("Flagged by Ann: Unsure"));
        user.press("1; Return");
        WAIT_FOR(user.says("Nothing is left to check"));
        QCOMPARE(user.call(doubtful, responsiveField), "yes");
        user.goToQuality();
        WAIT_FOR(user.cell("Queues to check", 0, 1) == "0" && user.cell("Reviewers", 0, 4) == "1");
        QCOMPARE(user.cell("Reviewers", 0, 0), "Ann");
        const int sample = user.cell("Reviewers", 0, 6).toInt();
        user.press("Tab; Down; Up; Return");
        WAIT_FOR(user.says("Drawn at random"));
        const DocumentNumber confirmed = user.code("Return");
        QCOMPARE(user.find<QLabel>("List")->text(), counted(sample - 1, "document"));
        user.code("U");
        QCOMPARE(user.shown(), confirmed);
        user.press("I");
        QCOMPARE(user.cell("History", 0, 4), "Undo");
        QCOMPARE(user.cell("History", 0, 1), "Lee");
    }

    void noShortcutRemovesAPrivilegeCallUnasked()
    {
        const SmallMatter matter;
        Matter(matter.folder()).work().record({{1, privilegeField, "yes", Origin::Bulk}}, "bob");
        const Reviewer user(matter);
        user.window().openMatter(matter.folder());
        WAIT_FOR(user.reading() && user.state().people);
        user.search("id:A OR id:A1 OR id:C");
        QCOMPARE(user.code("1; 3; Return"), 0);
        user.press(".");
        QVERIFY(user.isAsked("privilege"));
        user.press("Return");
        QVERIFY(user.shown() == 1 && user.call(1, privilegeField) == "yes");

        user.press("Ctrl+B; 2; 3");
        WAIT_FOR(user.says("This changes 3 of 3 documents") && user.says("privilege call on 1 document is kept"));
        user.press("Return");
        WAIT_FOR(user.isAsked("privilege"));
        user.press("Return");
        WAIT_FOR(user.says("Coded 3 documents in bulk"));
        QVERIFY(user.call(1, privilegeField) == "yes" && user.call(1, responsiveField) == "no");
        user.press("U");
        QCOMPARE(user.state().coding.counts(responsiveField), (QHash<QString, int>{{"yes", 1}}));
        user.press("Ctrl+Y");
        QCOMPARE(user.state().coding.counts(responsiveField), (QHash<QString, int>{{"no", 3}}));

        QList<CodingField> fields = user.state().fields;
        fields[1].propagation = {Kin::Family};
        user.workbench().change([&](Database& work) { changeFields(work, fields, "lead"); });
        user.code("K");
        user.press("0; Return");
        QVERIFY(user.isAsked("privilege") && user.call(1, privilegeField) == "yes");
        user.press("Tab; Return");
        QCOMPARE(user.call(1, privilegeField), "");
    }

    void notesAPassageAndReopensWhereItWasLeft()
    {
        const SmallMatter matter;
        std::optional<Reviewer> user(std::in_place, matter);
        user->window().openMatter(matter.folder());
        WAIT_FOR(user->reading());
        user->search("id:A");
        user->press("V");
        const auto* viewer = user->find<ui::Viewer>("Document");
        QVERIFY((viewer->passages() == QList<TextRange>{{Field::Subject, 0, 12}}));
        user->press("1; Down; Down; Shift+Down");
        QCOMPARE(viewer->textCursor().selectedText(), "We may be liable. Call me.");
        user->enter("Shift+Up; A", "2nd opinion?");
        QVERIFY(user->find<QListWidget>("Notes on passages")->item(0)->text().contains("“We may be liable.”"));
        user->press("U; Shift+U; Return");
        QCOMPARE(user->call(0, responsiveField), "yes");

        // A privilege call that is not complete outlives the window all the same.
        user->search("valve");
        user->code("J");
        const DocumentNumber left = user->shown();
        user->press("4");
        QVERIFY(user->window().close());
        user.emplace(matter);
        user->press("Return");
        WAIT_FOR(user->reading() && !user->reading()->hits.empty());
        QCOMPARE(user->shown(), left);
        QCOMPARE(user->find<QLineEdit>("Search")->text(), "valve");
        QCOMPARE(findingsOf(user->state(), qualityQueue(user->state().fields, "incomplete")).documents.at(0).document,
                 left);
    }

    void theLeadAddsAChoiceAndAReviewerRebindsIt()
    {
        const SmallMatter matter;
        std::optional<Reviewer> user(std::in_place, matter);
        user->window().openMatter(matter.folder());
        WAIT_FOR(user->reading());
        user->run("Matter workspace");
        for (int page = 0; page < 12 && !user->find<QTableView>("Fields"); ++page)
            user->press("Ctrl+PgDown");
        user->enter("Shift+A", "R&D <b>tier</b>");
        user->enter("A", "Trade secret");
        user->press("Ctrl+1; 1; Alt+1");
        QCOMPARE(user->call(user->code("Return"), "r_d_b_tier_b"), "trade_secret");

        user->press("Ctrl+K");
        user->type("trade");
        user->press("F2; J");
        QVERIFY(user->says("taken from “Next in the list”"));
        user->press("Esc");
        QVERIFY(user->window().close());
        user.emplace(matter);
        user->press("Return");
        WAIT_FOR(user->reading() && user->workbench().serving().isReady());
        QCOMPARE(user->call(user->code("2; J; Return"), "r_d_b_tier_b"), "trade_secret");
        user->press("?");
        QVERIFY(user->says("Trade secret") && !user->says("Next in the list"));
    }

    void everyControlHasANameAndEveryKeyOneMeaning()
    {
        const SmallMatter matter;
        const Reviewer user(matter);
        user.window().openMatter(matter.folder());
        WAIT_FOR(user.reading());
        for (QWidget* widget : user.window().findChildren<QWidget*>()) {
            const bool isControl = widget->inherits("QPushButton") || widget->inherits("QLineEdit") ||
                                   widget->inherits("QComboBox") || widget->inherits("QAbstractItemView") ||
                                   widget->inherits("QTextEdit") || widget->inherits("QPlainTextEdit");
            if (isControl && widget->isVisible() && !widget->inherits("QHeaderView"))
                QVERIFY2(!QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty(),
                         widget->metaObject()->className());
        }
        QStringList taken;
        QSet<QString> ids;
        for (const QAction* each : ui::actionsInView(user.window())) {
            QVERIFY2(!ids.contains(each->objectName()), qPrintable(each->objectName()));
            ids << each->objectName();
            for (const QKeySequence& key : each->shortcuts()) {
                QVERIFY2(!taken.contains(key.toString()), qPrintable(key.toString()));
                QVERIFY(each->objectName().startsWith("coding/") || !choiceKeys().contains(key.toString()));
                taken << key.toString();
            }
        }

        const auto size = [&] {
            QTextCursor end(user.find<QTextBrowser>("Document")->document());
            end.movePosition(QTextCursor::End);
            return end.charFormat().font().pointSizeF();
        };
        const double standard = size();
        user.press("Ctrl+=");
        QVERIFY(size() > standard);
        user.press("Ctrl+0");
        QCOMPARE(size(), standard);
    }
};

QTEST_MAIN(CodingTest)
#include "coding_test.moc"
