#include "engine/learn/sampling.h"

#include <QTest>
#include <cmath>
#include <random>

using namespace winnow;

namespace {

double ways(int n, int k)
{
    return k < 0 || k > n ? 0 : std::exp(std::lgamma(n + 1) - std::lgamma(k + 1) - std::lgamma(n - k + 1));
}

double chanceOf(int found, int drawn, int positives, int population)
{
    return ways(positives, found) * ways(population - positives, drawn - found) / ways(population, drawn);
}

} // namespace

class SamplingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aCensusLeavesNoDoubt()
    {
        const Interval interval = exactInterval(7, 20, 20);
        QCOMPARE(interval.low, 7);
        QCOMPARE(interval.high, 7);
    }

    void aHugePopulationGivesClopperAndPearsonsInterval()
    {
        // With no positives among n, its upper end is 1 - 0.025^(1/n).
        constexpr int population = 1'000'000'000;
        QCOMPARE(exactInterval(0, 385, population).low, 0);
        QVERIFY(std::abs(double(exactInterval(0, 385, population).high) / population -
                         (1 - std::pow(0.025, 1.0 / 385))) < 1e-6);
        QCOMPARE(std::round(exactInterval(50, 100, population).low / 1e5), 3983.0);
        QCOMPARE(std::round(exactInterval(50, 100, population).high / 1e5), 6017.0);
    }

    void theIntervalCoversTheTruthAtLeast95TimesIn100()
    {
        std::mt19937 random(1);
        for (int trial = 0; trial < 300; ++trial) {
            const int population = 1 + int(random() % 400);
            const int drawn = 1 + int(random() % unsigned(std::min(population, 60)));
            const int positives = int(random() % unsigned(population + 1));
            double covered = 0;
            for (int found = 0; found <= drawn; ++found)
                if (const auto [low, high] = exactInterval(found, drawn, population);
                    low <= positives && positives <= high)
                    covered += chanceOf(found, drawn, positives, population);
            QVERIFY2(covered >= 0.95 - 1e-9,
                     qPrintable(QString("%1 of %2, drawing %3").arg(positives).arg(population).arg(drawn)));
        }
    }

    void aDrawIsFairAndRepeatsWithItsSeed()
    {
        const std::vector members{1, 4, 5, 8, 9};
        const DocumentSet population = setOf(members, 12);
        QCOMPARE(drawAtRandom(population, 3, 7), drawAtRandom(population, 3, 7));
        QCOMPARE(setOf(drawAtRandom(population, 99, 7), 12), population);

        QMap<DocumentNumber, int> times;
        for (quint32 seed = 0; seed < 5000; ++seed) {
            const std::vector<DocumentNumber> drawn = drawAtRandom(population, 2, seed);
            QVERIFY(drawn[0] != drawn[1]);
            ++times[drawn[0]];
            ++times[drawn[1]];
        }
        QCOMPARE(times.keys(), QList(members.begin(), members.end()));
        for (const int count : times)
            QVERIFY(std::abs(count - 2000) < 140); // Four standard deviations.
    }
};

QTEST_GUILESS_MAIN(SamplingTest)
#include "sampling_test.moc"
