#include "engine/store/schema.h"
#include "tests/support/matter.h"
#include "tests/ui/driver.h"

#include <QTextBlock>

using namespace winnow;

namespace {

/// The scores that stand in the viewer's text, in order.
QList<int> badgesIn(const QTextBrowser& viewer)
{
    QList<int> scores;
    for (QTextBlock block = viewer.document()->begin(); block.isValid(); block = block.next())
        for (const QTextLayout::FormatRange& range : block.textFormats())
            if (range.format.objectType() == ui::ScoreBadge::type)
                scores << range.format.intProperty(ui::ScoreBadge::scoreProperty);
    return scores;
}

bool isRanked(const test::Driver& user)
{
    return user.workbench().serving().isReady() && !user.workbench().isRanking();
}

} // namespace

class ReviewTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void reviewsTheSampleByKeyboardAndLosesNothing()
    {
        const test::Scratch home;
        std::optional<test::Driver> user(home);
        user->press("Return"); // "Try the sample" has the focus.
        WAIT_FOR(user->reading());
        user->watchModels();
        QVERIFY(user->says("Fictional sample, model-labelled"));
        WAIT_FOR(user->find<QTextBrowser>("Practice areas and whom to ask")->toPlainText().contains("Ask "));

        // Advice is highlighted with its score, and leads the list of occurrences.
        user->press("/");
        user->type("privilege:yes AND from:castellan AND \"legal advice\"");
        QVERIFY(user->says("Read as:"));
        user->press("Return");
        WAIT_FOR(user->reading() && !user->reading()->hits.empty() && user->reading()->occurrences.at(0).score);
        const QList<int> badges = badgesIn(*user->find<QTextBrowser>("Document"));
        QCOMPARE(size_t(badges.size()), user->reading()->occurrences.size());
        QVERIFY(std::ranges::max(badges) > 50);
        QVERIFY(user->find<QListWidget>("Occurrences")
                    ->item(0)
                    ->text()
                    .endsWith(' ' + QString::number(std::ranges::max(badges))));

        // Calling one lease email responsive lifts the other of its thread.
        const std::vector<DocumentNumber> leases =
            findDocuments(user->state(), "lease AND responsive:none", Order::Relevance).documents;
        QVERIFY(leases.size() > 2);
        const auto place = [&] {
            const std::vector<DocumentNumber> queue = user->workbench().serving().after(user->state(), {});
            return std::ranges::find(queue, leases[1]) - queue.begin();
        };
        const auto before = place();
        user->press("/");
        user->type("lease AND responsive:none");
        user->press("Return");
        WAIT_FOR(user->shown() == leases[0]);
        QCOMPARE(user->find<QLabel>("List")->text(), counted(std::ssize(leases), "document"));
        user->press("1; 5; 6; M");
        user->type("the lease");
        user->press("Return");
        QCOMPARE(Matter(user->workbench().matter().folder().path).work().coding().choice(leases[0], privilegeField),
                 "partly");
        WAIT_FOR(user->shown() == leases[1]);
        WAIT_FOR(isRanked(*user));
        QCOMPARE_LT(place(), before - 1);
        user->press("1; Return");

        // Undo goes back to the document. A choice that was never saved is saved on closing.
        user->press("Ctrl+Z");
        WAIT_FOR(user->shown() == leases[1]);
        QCOMPARE(user->state().coding.choice(leases[1], responsiveField), "");
        user->press("2");
        QVERIFY(user->window().close());

        user.emplace(home);
        user->press("Return"); // The most recent matter has the focus.
        WAIT_FOR(user->reading());
        const Coding& coding = user->state().coding;
        QCOMPARE(coding.choice(leases[0], responsiveField), "yes");
        QCOMPARE(coding.choice(leases[0], privilegeField), "partly");
        QCOMPARE(coding.choice(leases[1], responsiveField), "no");
        QCOMPARE(coding.choice(leases[1], privilegeField), "");
        QCOMPARE(user->workbench().history().first(), "lease AND responsive:none");
    }

    void scoresLearnFromAMarkAndBecomeAQueue()
    {
        const test::Scratch home;
        const test::Driver user(home);
        user.press("Return");
        WAIT_FOR(user.reading());
        user.press("/");
        user.type("\"legal pad\"");
        user.press("Return");
        WAIT_FOR(user.reading() && !user.reading()->hits.empty() && user.reading()->scores);
        const Reading before = *user.reading();
        const size_t best = bestFirst(before.occurrences).at(0);
        const bool positive = before.occurrences[best].score < 50;
        QVERIFY(user.says(before.scores->name.section(" (", 0, 0)));

        const int decisions = user.state().coding.revision(privilegeField);
        user.press(positive ? "Y" : "X");
        WAIT_FOR(user.reading()->scores->name != before.scores->name);
        const Occurrence after = user.reading()->occurrences[best];
        QVERIFY(after.mark == positive && (after.score >= 50) == positive && !after.drivers.empty());
        QCOMPARE(user.state().coding.revision(privilegeField), decisions);

        user.press("/");
        user.type("\"intended recipient\"");
        user.press("Return");
        WAIT_FOR(user.reading() && !user.reading()->hits.empty() && !user.reading()->boilerplate.empty());

        // The slider's count is the count of the search that it makes.
        user.press("Ctrl+2; Tab; Return");
        WAIT_FOR(user.says("Version 1:"));
        user.press("Down; Down; 7");
        WAIT_FOR(user.find<QLabel>("Outcome") && user.says("not a random sample"));
        const QString outcome = user.find<QLabel>("Outcome")->text();
        user.press("D; Tab; Tab; Return");
        WAIT_FOR(user.find<QLabel>("List") && user.reading());
        const ReviewQueue queue = user.workbench().queue();
        QVERIFY(queue.name.contains("90% recall") && queue.field == privilegeField);
        const auto count = [&](const QString& query) {
            return std::ssize(findDocuments(user.state(), query, Order::Imported).documents);
        };
        const auto toReview = count(queue.query);
        QCOMPARE(outcome, QString("Review %1 documents and save %2").arg(toReview).arg(count("privi*") - toReview));

        user.press("Ctrl+2; Esc; A");
        user.type("\"legal pad\"");
        user.press("Return");
        WAIT_FOR(user.says("too little coding here") && !user.find<QLabel>("Outcome"));
    }

    void startsANewMatterAndServesFamiliesTogether()
    {
        const test::Scratch home;
        const QString load =
            home.write("load.csv", "id,parent,date,text\nA,,01/02/2024,picnic on friday\nB,,,legal pad order\n"
                                   "C,,,the valve failed\nD,,,valve failed twice\nD1,D,,<b>photos</b>\n");
        const test::Driver user(home);
        user.press("Ctrl+N");
        user.type("Acme / Beta");
        user.press("Tab");
        user.type(home.path());
        user.press("Return");
        WAIT_FOR(user.window().view());
        user.type(load);
        user.press("Return");
        WAIT_FOR(user.says("could be"));
        std::ranges::for_each(user.window().findChildren<QPushButton*>(),
                              [](QPushButton* one) { one->text().contains("day comes") ? one->click() : void(); });
        WAIT_FOR(user.says("Added 5 documents") && isRanked(user) && user.state().snapshot->size() == 5);
        user.press("Return"); // "Start reviewing"
        WAIT_FOR(user.shown() == 0);
        QCOMPARE(user.reading()->document.metadata.date.date(), QDate(2024, 2, 1));

        user.press("Return"); // A pass is no decision.
        WAIT_FOR(user.shown() == 1 && user.says("Not scored yet"));
        QVERIFY(user.state().coding.standing(responsiveField).empty());
        user.press("2; Return");
        WAIT_FOR(user.shown() == 2);
        user.press("1; 1; Return"); // A key pressed twice still chooses.
        WAIT_FOR(user.shown() == 3);
        user.press("1; Return");
        WAIT_FOR(user.shown() == 4);
        QVERIFY(user.find<QTextBrowser>("Document")->toPlainText().contains("<b>photos</b>"));
        user.press("2; Return");
        WAIT_FOR(user.shown() == 0);
        QCOMPARE(user.state().coding.counts(responsiveField).value("yes"), 2);
    }

    void aFailureNeverLooksLikeASaveOrLikeNoHits()
    {
        const test::TestMatter matter;
        matter.load("id,text\nA,one\nB,two\n");
        const test::Driver user(matter);
        user.window().openMatter(matter.folder());
        WAIT_FOR(user.shown() == 0);

        const Database work(MatterFolder{matter.folder()}.work(), workSchema());
        work.run("CREATE TRIGGER full BEFORE INSERT ON decisions BEGIN SELECT RAISE(ABORT, 'the disk is full'); END");
        user.press("1; Return; J");
        QVERIFY(user.says("was not saved") && user.says("the disk is full"));
        QVERIFY(!user.window().close());
        QCOMPARE(user.shown(), 0);
        work.run("DROP TRIGGER full");
        user.press("Return");
        WAIT_FOR(user.shown() == 1);
        QVERIFY(user.says("Saved A: Responsive") && !user.says("was not saved"));

        user.press("/");
        user.type("(one");
        user.press("Return");
        QVERIFY(user.says("never closed") && user.says("to review"));
        user.press("Ctrl+A");
        user.type("privilege_score:50..");
        user.press("Return");
        WAIT_FOR(user.says("Not searched"));
    }

    void showsALongTextInPartsAndFindsItsLastHit()
    {
        const test::TestMatter matter;
        matter.write("in/long.txt", QByteArray("some filler words\n").repeated(6000) + "needle");
        matter.import("in");
        const test::Driver user(matter);
        user.window().openMatter(matter.folder());
        WAIT_FOR(user.reading());
        user.press("/");
        user.type("needle");
        user.press("Return");
        WAIT_FOR(user.says("1 search hit"));
        const auto page = [&] { return user.find<QTextBrowser>("Document")->toPlainText(); };
        QVERIFY(page().contains("in 3 parts. This is part 1") && !page().contains("needle"));
        user.press("H");
        QVERIFY(page().contains("This is part 3") && page().contains("needle"));
    }
};

QTEST_MAIN(ReviewTest)
#include "review_test.moc"
