#include "engine/review/stopping.h"
#include "engine/review/validation.h"

#include <QTest>
#include <random>

using namespace winnow;

namespace {

/// How many of `drawn` documents are among the first `missed` of `unfound`.
int positivesDrawn(int drawn, int missed, int unfound, std::mt19937& random)
{
    int positives = 0;
    for (int taken = 0; taken < drawn; ++taken)
        positives += int(random() % unsigned(unfound - taken)) < missed - positives ? 1 : 0;
    return positives;
}

Finds runs(std::initializer_list<std::pair<int, int>> oneInSoManyForSoLong)
{
    Finds finds;
    for (const auto& [every, length] : oneInSoManyForSoLong)
        for (int place = 1; place <= length; ++place)
            finds.push_back(every > 0 && place % every == 0);
    return finds;
}

} // namespace

class StatisticsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void intervalsCoverAndAreAsNarrowAsPlanned_data()
    {
        QTest::addColumn<int>("found");
        QTest::addColumn<int>("unfound");
        QTest::addColumn<double>("target");
        QTest::addColumn<double>("truth");
        QTest::newRow("high prevalence") << 9000 << 21'000 << 0.8 << 0.9;
        QTest::newRow("low prevalence") << 1000 << 285'000 << 0.75 << 0.9;
        QTest::newRow("a tiny matter") << 40 << 300 << 0.7 << 0.9;
    }

    void intervalsCoverAndAreAsNarrowAsPlanned()
    {
        QFETCH(int, found);
        QFETCH(int, unfound);
        QFETCH(double, target);
        QFETCH(double, truth);
        constexpr int trials = 1000;
        const RecallFrame frame{found, unfound};
        const SampleSize size = sampleSizeFor(frame, target, truth);
        std::mt19937 random(5);

        // At the recall that the sample was sized for, and at one that falls just short of the target.
        for (const int missed : {int(found * (1 - truth) / truth), int(found * (1 - target) / target + 1e-6) + 1}) {
            const double recall = double(found) / (found + missed);
            int covered = 0;
            int shown = 0;
            for (int trial = 0; trial < trials; ++trial) {
                const int positives = positivesDrawn(size.documents, missed, unfound, random);
                const ShareEstimate estimate = estimateRecall(frame, {size.documents, positives}).recall;
                covered += estimate.low <= recall && recall <= estimate.high ? 1 : 0;
                shown += estimate.low >= target - 1e-9 ? 1 : 0;
                QCOMPARE(estimate.low >= target - 1e-9, positives <= size.tolerated);
            }
            qInfo("Recall %.3f, sample %d: covered %d and shown %d of %d", recall, size.documents, covered, shown,
                  trials);
            QVERIFY(covered >= 936); // Two standard errors below 95%, and likewise below.
            QVERIFY(recall > target ? shown >= 775 : shown <= 35);
        }
    }

    void tryingAgainAndAgainSeldomOverstatesRecall()
    {
        constexpr int trials = 1000;
        std::vector<SampleSize> sizes;
        for (int attempt = 1; attempt <= 8; ++attempt)
            sizes.push_back(sampleSizeFor({400, 5000, attempt}, 0.8, 0.92));
        QVERIFY(sizes[1].documents > sizes[0].documents);
        std::mt19937 random(6);
        int overstated = 0;
        for (int trial = 0; trial < trials; ++trial)
            overstated += std::ranges::any_of(sizes, [&](SampleSize size) {
                return positivesDrawn(size.documents, 101, 5000, random) <= size.tolerated;
            });
        QVERIFY2(overstated <= 60, qPrintable(QString::number(overstated)));
    }

    void theCustomarySampleProvesLittle()
    {
        QCOMPARE(qRound(estimateRecall({1000, 285'000}, {385, 0}).recall.low * 100), 27);
    }

    void skippedDocumentsCountAgainstTheResult()
    {
        const RecallFrame frame{500, 10'000};
        const RecallEstimate skipped = estimateRecall(frame, {1000, 2, 3});
        QCOMPARE(skipped.recall.low, estimateRecall(frame, {1000, 5}).recall.low);
        QCOMPARE(skipped.recall.estimate, 500.0 / 550);
        QCOMPARE(skipped.recall.high, estimateRecall(frame, {1000, 2}).recall.high);
        QCOMPARE(skipped.elusion.estimate, 0.005);
        QCOMPARE(skipped.richness.estimate, 550.0 / 10'500);
    }

    void everySampleSizeKeepsItsPromise()
    {
        std::mt19937 random(7);
        for (int trial = 0; trial < 300; ++trial) {
            const RecallFrame frame{1 + int(random() % 300), 1 + int(random() % 2000), 1 + int(random() % 3)};
            const double target = 0.5 + 0.01 * double(random() % 49);
            const SampleSize size = sampleSizeFor(frame, target, target + 0.01);
            QVERIFY(size.documents > 0 && size.documents <= frame.unfound && size.tolerated <= size.documents);
            QVERIFY(estimateRecall(frame, {size.documents, size.tolerated}).recall.low >= target - 1e-9);
        }
    }

    void theKneeNeedsABendAndAThousandDocuments()
    {
        const Knee bent = kneeOf(runs({{2, 400}, {100, 800}}));
        QCOMPARE(bent.place, 400);
        QCOMPARE(bent.ratio, 0.5 / (9.0 / 800));
        QVERIFY(bent.isReached);
        QVERIFY(!kneeOf(runs({{2, 400}, {0, 500}})).isReached);
        QVERIFY(!kneeOf(runs({{2, 2000}})).isReached);
        QVERIFY(!kneeOf({}).isReached);
    }

    void theHypergeometricTestIsTheLeastOverEveryRun()
    {
        std::mt19937 random(8);
        for (int trial = 0; trial < 50; ++trial) {
            Finds finds(20 + random() % 200);
            for (size_t place = 0; place < finds.size(); ++place)
                finds[place] = random() % (2 + place / 8) == 0;
            const int left = 100 + int(random() % 500);
            const auto all = int(std::ranges::count(finds, true));
            double least = 1;
            for (int run = 1; run <= std::ssize(finds); ++run) {
                const auto found = int(std::count(finds.end() - run, finds.end(), true));
                least = std::min(least, chanceOfAtMost(found, run, all * 5 / 4 - (all - found) + 1, left + run));
            }
            QCOMPARE(chanceOfMissingRecall(finds, left, 0.8), least);
        }
        QCOMPARE(chanceOfMissingRecall(runs({{1, 10}}), 0, 0.95), 0.0);
    }

    void workLeftFollowsAFallingRate()
    {
        Finds finds; // A rate of 100 / n, which reaches 5% at 2,000.
        double due = 0;
        for (int place = 1; place <= 600; ++place) {
            due += std::min(1.0, 100.0 / place);
            finds.push_back(due >= 1);
            due -= finds.back() ? 1 : 0;
        }
        QVERIFY(std::abs(*documentsToGo(finds, 50'000) - 1400) < 300);
        QCOMPARE(documentsToGo(finds, 90), 90);
        QVERIFY(!documentsToGo(runs({{2, 600}}), 50'000));
        QCOMPARE(documentsToGo(runs({{2, 200}, {0, 400}}), 50'000), 0);
    }
};

QTEST_APPLESS_MAIN(StatisticsTest)
#include "statistics_test.moc"
