#include "engine/deliver/staging.h"
#include "engine/review/reviewers.h"
#include "engine/store/outbox.h"
#include "engine/store/searches.h"
#include "tests/support/record.h"

#include <QRandomGenerator>
#include <QTest>
#include <future>
#include <numeric>

using namespace winnow;
using namespace winnow::test;

namespace {

using Numbers = std::vector<DocumentNumber>;

int onServer(const TestRecord& record)
{
    return sharedServer().as("ann", record.name()).run("SELECT count(*) FROM decisions").single<int>().value_or(-1);
}

void exchange(Work& work)
{
    exchangeWork(work.database());
    work.follow();
}

} // namespace

class CopiesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void missesNothingThatCommitsOutOfOrder()
    {
        TestRecord record(5, true);
        record.of("bob");
        record.of("cy");
        const Database slow = sharedServer().as("bob", record.name());
        Transaction late(slow);
        slow.run("INSERT INTO decisions (uuid, action, reviewer, time, document, field, choice, origin, saw) "
                 "VALUES ('u', 'a', 'bob', 1, 0, 'responsive', 'yes', 'hand', '')");
        for (const DocumentNumber document : {1, 2})
            record.save("cy", {{document, responsiveField, "no"}});
        QCOMPARE(record.of("ann").coding().log().size(), 2U);
        late.commit();
        exchange(record.of("ann"));
        QCOMPARE(record.of("ann").coding().choice(0, responsiveField), "yes");
        QVERIFY(record.agrees());
    }

    void offlineDecisionsArriveExactlyOnce()
    {
        TestRecord record(700, true);
        Work& bob = record.of("bob");
        sharedServer().stop();
        QList<Decision> many;
        for (DocumentNumber document = 0; document < 700; ++document)
            many << Decision{document, responsiveField, "yes"};
        bob.record(many, "bob");
        bob.record({{0, responsiveField, "no"}}, "bob");
        bob.undo("bob");
        QVERIFY(refusal<ServerUnreachable>([&] { exchange(bob); }).contains("Cannot use bob@"));
        QVERIFY(refusal<Error>([&] { saveSearch(bob.database(), {"A", "a"}); }).contains("needs the server"));
        QCOMPARE(unsentDecisions(Work(record.path("bob.db")).database()), 702);

        sharedServer().start();
        sendDecisions(bob.database());
        // As if the connection had dropped before the server's answer came.
        bob.database().local().run("INSERT INTO outbox SELECT sequence FROM decisions");
        record.settle();
        QCOMPARE(unsentDecisions(bob.database()), 0);
        QCOMPARE(onServer(record), 702);
        QCOMPARE(record.of("ann").coding().counts(responsiveField), (QHash<QString, int>{{"yes", 700}}));
        QVERIFY(savedSearches(bob.database()).isEmpty());
        QVERIFY(record.agrees());
    }

    void privilegedWinsUntilQualityControlSettlesIt()
    {
        TestRecord record(5, true);
        Work& late = record.of("lee", TeamRank::Reviewer);
        record.of("rita", TeamRank::Reviewer);
        Work& ann = record.of("ann");
        ann.record({{0, privilegeField, "yes"}, {0, responsiveField, "yes"}}, "ann");
        QTest::qSleep(2);
        late.record({{0, privilegeField, "no"}, {0, responsiveField, "no"}}, "lee");
        record.save("rita", {{0, privilegeField, "no"}}); // Having seen both.
        for (const char* login : {"ann", "lee", "rita"}) {
            const Work& work = record.of(login);
            QCOMPARE(work.coding().choice(0, privilegeField), "yes");
            QCOMPARE(work.coding().history(0).size(), 5);
            QCOMPARE(rivalFields(work.fields(), work.coding(), 0).size(), 2);
        }

        const Decision check{0, privilegeField, "no", Origin::Hand, conflictQueue};
        QVERIFY(refusal([&] { late.record({check}, "lee"); }).contains("leads and checkers"));
        record.of("chris", TeamRank::Checker);
        late.record({{0, privilegeField, "partly"}}, "lee");
        record.of("chris").record({check}, "chris"); // Which cannot settle what it has not seen.
        record.settle();
        QCOMPARE(ann.coding().choice(0, privilegeField), "partly");
        record.save("chris", {check});
        QCOMPARE(late.coding().choice(0, privilegeField), "no");
        QCOMPARE(rivalFields(ann.fields(), ann.coding(), 0).size(), 1);
        QVERIFY(privilegeConflicts(ann.coding()).empty());
    }

    void aCallThatStandsKeepsItsBasisAndIsNotOverturned()
    {
        TestRecord record(5, true);
        record.of("rita", TeamRank::Reviewer);
        record.save("ann", {{0, privilegeField, "yes"}, {0, basisField, "work_product"}});
        record.save("rita", {{0, privilegeField, "no"}, {0, basisField, ""}});
        const Work& ann = record.of("ann");
        QCOMPARE(ann.coding().choice(0, basisField), "work_product");
        QVERIFY(reviewerRecords(ann.fields(), ann.coding()).first().overturned.empty());
        record.save("ann", {{0, privilegeField, "no"}, {0, basisField, ""}});
        QCOMPARE(ann.coding().choice(0, basisField), "");
    }

    void everyCopyComesToOneCodingInAnyOrder()
    {
        constexpr int documents = 12;
        TestRecord record(documents, true);
        const QStringList logins{"ann", "bob", "cy"};
        const QStringList choices{"no", "partly", "yes"};
        QRandomGenerator random(3);
        for (int step = 0; step < 300; ++step) {
            const QString& login = logins[random.bounded(3)];
            Work& work = record.of(login);
            const DocumentNumber document = random.bounded(documents);
            if (const int move = random.bounded(10); move < 2)
                exchange(work);
            else if (move < 4)
                work.undo(login);
            else if (move < 5)
                refusal([&] { work.redo(login); });
            else
                work.record({{document, privilegeField, choices[random.bounded(3)]},
                             {document, responsiveField, random.bounded(2) ? "yes" : "no"}},
                            login);
        }
        QVERIFY(record.agrees());

        const Work stored(record.stored());
        for (DocumentNumber document = 0; document < documents; ++document) {
            QHash<QString, qsizetype> lastCalls;
            for (const Decision* call : stored.coding().decisions())
                if (call->document == document && call->field == privilegeField)
                    lastCalls[call->reviewer] = choices.indexOf(call->choice);
            const QString strongest = lastCalls.isEmpty() ? QString() : choices[std::ranges::max(lastCalls)];
            for (const QString& login : logins) {
                const Coding& coding = record.of(login).coding();
                QCOMPARE(coding.choice(document, privilegeField), strongest);
                QCOMPARE(coding.choice(document, responsiveField), stored.coding().choice(document, responsiveField));
                QCOMPARE(coding.counts(privilegeField), stored.coding().counts(privilegeField));
            }
        }
        const auto overturns = [](const Work& work) {
            QList<Numbers> found;
            for (const ReviewerRecord& one : reviewerRecords(work.fields(), work.coding()))
                found << one.overturned;
            return found;
        };
        for (const QString& login : logins)
            QCOMPARE(overturns(record.of(login)), overturns(stored));
    }

    void aRestoredServerGetsBackWhatItLost()
    {
        TestRecord record(5, true);
        record.save("bob", {{0, responsiveField, "yes"}});
        const Database admin = sharedServer().as("admin", "postgres");
        closeIdleConnections();
        admin.run("CREATE DATABASE backup OWNER ann TEMPLATE " + record.name());
        record.save("bob", {{1, responsiveField, "yes"}});
        record.save("ann", {{2, responsiveField, "no"}});
        admin.run("DROP DATABASE " + record.name() + " WITH (FORCE)");
        admin.run("ALTER DATABASE backup RENAME TO " + record.name());
        QCOMPARE(onServer(record), 1);

        record.of("bob").record({{3, responsiveField, "yes"}}, "bob");
        record.of("ann").undo("ann"); // Which names a decision that the server no longer has.
        record.settle();
        record.settle();
        QCOMPARE(onServer(record), 5);
        QVERIFY(record.agrees());
    }

    void aServerThatHasLostAnImportIsSentNothing()
    {
        TestRecord record(1, true);
        record.of("bob");
        const Database admin = sharedServer().as("admin", "postgres");
        closeIdleConnections();
        admin.run("CREATE DATABASE early OWNER ann TEMPLATE " + record.name());
        Collection collection(record.path("collection.db"));
        addDocuments(collection, 1);
        record.save("bob", {{1, privilegeField, "no"}});
        admin.run("DROP DATABASE " + record.name() + " WITH (FORCE)");
        admin.run("ALTER DATABASE early RENAME TO " + record.name());

        record.of("bob").record({{0, privilegeField, "no"}}, "bob");
        QVERIFY(refusal([&] { exchange(record.of("bob")); }).contains("restored to before an import"));
        QCOMPARE(onServer(record), 0);
        QCOMPARE(record.of("bob").coding().log().size(), 2U);
    }

    void ofTwoLeadsOnlyTheLastToBeginMayProduce()
    {
        TestRecord record(1, true);
        const Scratch hers, his;
        const StagingFolder first(record.of("ann"), hers.path(), hers.path("out"));
        const StagingFolder second(record.of("bob"), his.path(), his.path("out"));
        record.settle();
        QVERIFY(QFile::exists(first.path()));
        QVERIFY(refusal([&] { first.checkTurn(); }).contains("Another lead"));
        QCOMPARE(refusal([&] { second.checkTurn(); }), "");
    }

    void aFamilyIsLeasedToOneAtATime()
    {
        TestRecord record(5, true);
        const auto lease = [&](const char* login, const LeaseRequest& request) {
            return exchangeWork(record.of(login).database(), request);
        };
        const Numbers all{4, 3, 2, 1, 0};
        QCOMPARE(lease("ann", {"one", {}, all, 2}), (Numbers{3, 4}));
        QCOMPARE(lease("ann", {"two", {}, all, 1}), (Numbers{2}));
        QCOMPARE(lease("bob", {"one", {3, 4}, all, 9, std::chrono::seconds(1)}), (Numbers{0, 1}));
        QCOMPARE(lease("ann", {"one", {4}}), (Numbers{4}));
        QCOMPARE(lease("ann", {"two", {2}, {3}, 9}), (Numbers{2, 3}));
        QTRY_COMPARE(lease("ann", {"one", {4}, all, 9}), (Numbers{0, 1, 4})); // Bob has gone away.
        QCOMPARE(lease("bob", {"one", {0, 1}, all, 9}), Numbers());

        QCOMPARE(lease("ann", {"two", {2}}), (Numbers{2}));
        QCOMPARE(lease("bob", {"one", {}, all, 9}), (Numbers{3}));
        admitMember(record.of("ann").database(), {"bob", TeamRank::Checker});
        QCOMPARE(lease("ann", {"two", {2}, all, 9}), (Numbers{2}));
    }

    void rivalsWhoAskAtOnceShareEveryFamilyOut()
    {
        const TestRecord record(1, true);
        Numbers all(300);
        std::iota(all.begin(), all.end(), 0);
        std::vector<std::future<Numbers>> rivals(6);
        for (int number = 0; auto& rival : rivals)
            rival = std::async(std::launch::async, [&, holder = QString::number(++number)] {
                const Database work(record.path("ann.db"), workSchema());
                Numbers held;
                for (int round = 1; round <= 15; ++round)
                    held = exchangeWork(work, LeaseRequest{holder, held, all, 5 * round});
                return held;
            });
        Numbers given;
        for (auto& rival : rivals)
            std::ranges::copy(rival.get(), std::back_inserter(given));
        std::ranges::sort(given);
        QCOMPARE(given, all);
    }
};

QTEST_GUILESS_MAIN(CopiesTest)
#include "copies_test.moc"
