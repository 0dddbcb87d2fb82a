#include "engine/workbench/queue_progress.h"
#include "engine/workbench/queues.h"
#include "engine/workbench/rankings.h"
#include "engine/workbench/validating.h"
#include "tests/review/topical.h"

#include <QTest>

using namespace winnow;
using namespace winnow::test;

namespace {

const QByteArray mail = "id,parent,date,subject,text\n"
                        "A,,2020-03-01,Valve,the valve leaked again\n"
                        "A.1,A,,,\n"
                        "B,,2020-01-01,Lunch,lunch at noon again\n"
                        "C,,2020-02-01,Lunch,lunch is late\n"
                        "D,,2020-05-01,Memo,see the memo\n"
                        "D.1,D,,,the valve leaked\n"
                        "E,,2020-04-01,,\n";

QString served(const TestMatter& matter, const QString& name)
{
    const MatterState state = matter.state();
    return matter.ids(queueOrder(state, queueNamed(state, name))).join(' ');
}

} // namespace

class QueuesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aNewMatterServesEveryDocumentByFamily()
    {
        const TestMatter matter;
        matter.load(mail);
        QCOMPARE(served(matter, "responsiveness"), "A A.1 B C D D.1");
        QCOMPARE(served(matter, "No text"), "A A.1 E");
        QCOMPARE(served(matter, "Privilege pass"), "");

        code(matter, {{0, responsiveField, "yes"}, {2, responsiveField, "no"}, {6, responsiveField, "yes"}});
        QCOMPARE(served(matter, mainQueue), "D.1 D C A.1");
        QCOMPARE(served(matter, "Privilege pass"), "A A.1 E");
        code(matter, {{0, privilegeField, "no"}});
        QCOMPARE(served(matter, "Privilege pass"), "A.1 E");

        matter.load("id,subject,text\nF,Valve,valve leaked again\n");
        QVERIFY(served(matter, mainQueue).startsWith("F D.1"));
    }

    void theLeadDefinesQueues()
    {
        const TestMatter matter;
        matter.load(mail);
        Matter open(matter.folder());
        const auto define = [&](const ReviewQueue& queue) {
            checkQueue(matter.state(), queue);
            return storeQueue(open.work().database(), queue);
        };
        const QString id = define({{}, "Dated", "lunch OR valve", responsiveField, responsiveField, QueueOrder::Date});
        QCOMPARE(served(matter, "dated"), "B C A A.1 D D.1");
        define({id, "Dated", {}, responsiveField, responsiveField, QueueOrder::Random});
        QCOMPARE(served(matter, id), served(matter, id));
        QCOMPARE(served(matter, id).split(' ').size(), 7);

        define({{}, "Hot", {}, issuesField, "issues:hot"});
        code(matter, {{2, issuesField, "hot"}});
        QVERIFY(served(matter, "Hot").startsWith("C "));

        QVERIFY(refusal([&] { define({{}, "HOT", {}, issuesField, "issues:hot"}); }).contains("already"));
        QVERIFY(refusal([&] { define({{}, "X", "(a", issuesField, "issues:hot"}); }).contains("never closed"));
        QVERIFY(refusal([&] { define({{}, "X", {}, issuesField, "notes"}); }).contains("issues:hot"));
        QVERIFY(refusal([&] { removeQueue(open.work().database(), mainQueue); }).contains("cannot be removed"));
        removeQueue(open.work().database(), id);
        QVERIFY(refusal([&] { served(matter, "Dated"); }).contains("no queue"));
    }

    void aScoreIsTheSumOfItsWords()
    {
        const Topical matter(1);
        matter.codeFirst(60);
        const MatterState state = matter.state();
        const auto ranking = learnRanking(state, responsiveField);
        for (DocumentNumber document = 60; document < 100; ++document) {
            float margin = ranking->model.bias;
            for (const WordPush& word :
                 state.snapshot->features().pushes(ranking->model, *state.snapshot->index(), document))
                margin += word.push;
            QVERIFY(std::abs(logistic(margin) - ranking->scores[size_t(document)]) < 1e-4);
            if (matter.isPositive(document))
                QVERIFY(Topical::topicWords.contains(reasonsFor(*state.snapshot, *ranking, document).first().word));
        }
    }

    void progressCountsOnlyWhatTheQueueServed()
    {
        const TestMatter matter;
        matter.load(mail);
        code(matter, {{3, responsiveField, "no", Origin::Hand, mainQueue}});
        code(matter, {{0, responsiveField, "yes"}, {2, responsiveField, "yes", Origin::Imported}});
        code(matter, {{4, responsiveField, "yes", Origin::Bulk, mainQueue}});
        code(matter, {{5, responsiveField, "no", Origin::Hand, mainQueue}});
        code(matter, {{3, responsiveField, "yes"}});
        const QueueProgress progress = progressOf(matter.state(), queueNamed(matter.state(), mainQueue));
        QCOMPARE(progress.finds, Finds({true, false}));
        QCOMPARE(progress.left(), 1);
        QCOMPARE(factsOf(progress)[1].value, "4");
    }

    void aValidationCountsOnlyBlindAnswersWhileItIsOpen()
    {
        const Topical matter(2);
        matter.codeFirst(250);
        matter.load("id,text\nblank,\n");
        code(matter, {{299, responsiveField, "yes", Origin::Bulk}});
        Matter open(matter.folder());
        Database& work = open.work().database();
        const ValidationPlan plan = planValidation(matter.state(), {"valve", 0.6});
        const Validation first = drawn(plan, "lead");
        QCOMPARE(first.count(Stratum::Found), 50);
        QCOMPARE(first.count(Stratum::CodedNegative), 200);
        QCOMPARE(first.count(Stratum::Unreviewed), matter.find("valve AND responsive:none").size());
        QCOMPARE(first.count(Stratum::Unreviewed) + first.count(Stratum::Culled), 49);
        QCOMPARE(first.count(Stratum::Carried), 1);
        QCOMPARE(first.count(Stratum::NoText), 1);
        storeValidation(work, first);
        QVERIFY(refusal([&] { storeValidation(work, first); }).contains("Plan it again"));

        const ReviewQueue queue = queueNamed(matter.state(), "Validation 1");
        QCOMPARE(queueOrder(matter.state(), queue), first.sample);
        QVERIFY(blinded(matter.state(), queue).coding.standing(responsiveField).empty());
        QVERIFY(refusal([&] {
                    checkBlind(matter.state(), queue, {{first.sample[0], privilegeField, "no"}});
                }).contains("only"));
        code(matter, {{first.sample[0], responsiveField, "yes", Origin::Hand, queue.id}});
        code(matter, {{first.sample[1], responsiveField, "no", Origin::Hand, queue.id}});
        code(matter, {{first.sample[2], responsiveField, "no"}});
        code(matter, {{first.sample[3], responsiveField, "no", Origin::Hand, queue.id}});
        open.work().undo("ann");
        QCOMPARE(queueOrder(matter.state(), queue).front(), first.sample[2]);

        closeValidation(work);
        QTest::qSleep(2);
        code(matter, {{first.sample[0], responsiveField, "no", Origin::Hand, queue.id}});
        const ValidationOutcome outcome = outcomeOf(matter.state(), matter.state().validations.first());
        QCOMPARE(outcome.tally.positive, 1);
        QCOMPARE(outcome.tally.skipped, plan.size.documents - 2);
        QVERIFY(outcome.isOver() && !outcome.showsTarget());
        QVERIFY(describe(planValidation(matter.state(), {{}, 0.6})).last().contains("98.3%"));
    }
};

QTEST_GUILESS_MAIN(QueuesTest)
#include "queues_test.moc"
