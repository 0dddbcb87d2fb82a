#include "engine/evaluation/paper_table.h"
#include "engine/workbench/experiment.h"
#include "tests/evaluation/prose.h"
#include "tests/support/matter.h"

#include <QProcess>
#include <QTest>

using namespace winnow;

namespace {

const QString footer = "This message may hold legal material and is meant for the named recipient alone, so please "
                       "delete it if that is not you.";

/// Forty messages over a footer, of which the even ones are positive and give advice. The first has a rare term.
LabelledMatter filled(const test::TestMatter& matter, test::Prose& prose)
{
    QByteArray csv = "id,from,subject,text\n";
    QByteArray truth = "id,label\n";
    for (int i = 0; i < 40; ++i) {
        const QString said = i % 2 ? " buy more legal size paper " : " my frank legal advice follows ";
        csv += csvLine({QString::number(i), "ann", prose.words(3),
                        prose.words(8) + said + prose.words(8) + (i ? ".\n\n" : " counsel.\n\n") + footer});
        truth += csvLine({QString::number(i), i % 2 ? "0" : "1"});
    }
    matter.load(csv);
    return {"matter", matter.state(), readLabels(Matter(matter.folder()), matter.write("truth.csv", truth))};
}

std::vector<SparseVector> randomBags(size_t count, std::mt19937& random)
{
    std::vector<SparseVector> bags(count);
    for (SparseVector& bag : bags)
        for (std::uint32_t index = 0; index < 60; ++index)
            if (random() % (index + 1) == 0)
                bag.push_back({index, float(1 + random() % 9)});
    return bags;
}

float meanOfNearest(const SparseVector& query, std::span<const SparseVector> others)
{
    const auto dot = [](const SparseVector& a, const SparseVector& b) {
        float sum = 0;
        for (const Component x : a)
            for (const Component y : b)
                sum += x.index == y.index ? x.value * y.value : 0;
        return sum;
    };
    std::vector<float> cosines;
    for (const SparseVector& other : others)
        if (&other != &query)
            cosines.push_back(dot(query, other) / std::sqrt(dot(query, query) * dot(other, other)));
    std::ranges::sort(cosines, std::greater());
    return (cosines[0] + cosines[1] + cosines[2]) / 3;
}

} // namespace

class PaperTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void neighboursAreExact()
    {
        std::mt19937 random;
        const auto candidates = randomBags(4500, random);
        const auto negatives = randomBags(5000, random);
        const std::vector<float> one = doubtsAbout(candidates, negatives, Approach::One);
        const std::vector<float> two = doubtsAbout(candidates, negatives, Approach::Two);
        for (size_t i = 0; i < candidates.size(); i += 50) {
            const float expected = meanOfNearest(candidates[i], negatives);
            QVERIFY(std::abs(one[i] - expected) < 1e-5);
            QVERIFY(std::abs(two[i] - expected / meanOfNearest(candidates[i], candidates)) < 1e-5);
        }

        const std::stop_source source;
        const Monitor stopping{source.get_token(), [&](const Progress&) { source.request_stop(); }};
        QVERIFY_THROWS_EXCEPTION(Cancelled, doubtsAbout(candidates, negatives, Approach::One, stopping));
    }

    void svmFindsItsOptimum()
    {
        // The minimum of w²/2 + 2(1 - w)². The third example is beyond the margin, and so costs nothing.
        const std::vector<WeightedExample> examples{{{{0, 1}}, true}, {{{0, -1}}, false}, {{{0, 5}}, true}};
        QVERIFY(std::abs(fitSvm(examples, 1).weights[0] - 0.8) < 0.02);
    }

    void testsEveryWindowButTrainsOnNoPositiveFooter()
    {
        test::Prose prose;
        const test::TestMatter matter;
        const Study study = studyOf(std::array{filled(matter, prose)}, {"legal", "counsel"});
        const PaperRecipe recipe{.radius = 2, .dropouts = {0.2}, .epochs = {20}, .sweeps = true};
        const std::vector<Trial> trials = runPaper(study, 0, recipe);
        QCOMPARE(trials.size(), 8U);
        for (const Trial& trial : trials) {
            QCOMPARE(trial.candidates, 20 * (foldCount - 1));
            QCOMPARE(trial.windows.size(), 80U);
            QCOMPARE(pointAtRecall(precisionCurve(study, bestByDocument(trial.windows)), 1).precision, 1.0);
        }
        QVERIFY(std::ranges::all_of(runPaper(study, 1, recipe), &Trial::hasFailed));
        QVERIFY(runPaper(study, 0, {.dropouts = {0.2}, .epochs = {1}, .cutOff = 0})[0].hasFailed);
    }

    void commandTestsOnAMatterWithOtherWordIds()
    {
        test::Prose prose;
        const test::TestMatter first, second;
        second.load("id,text\nX,paper size more buy follows advice frank my\n");
        filled(first, prose);
        filled(second, prose);
        QProcess cli;
        cli.start(QCoreApplication::applicationDirPath() + "/winnow-cli",
                  {"paper", first.folder(), "--terms", first.write("terms.txt", "legal\ncounsel\n"), "--window", "2",
                   "--dropout", "0.2", "--epochs", "20,21", "--test", second.folder(), "--truth",
                   first.path("truth.csv"), "--truth", second.path("truth.csv")});
        QVERIFY(cli.waitForFinished(200'000));
        const QString told = cli.readAllStandardError();
        QVERIFY2(cli.exitCode() == 0, qPrintable(told));
        QCOMPARE(told.count("not a random sample"), 1);
        QVERIFY(told.contains("counsel has rows without figures"));
        const QString table = cli.readAllStandardOutput();
        QVERIFY2(table.contains(",legal,document,cnn,,1.000,0.2/20,40,20,0.500,1.000,1.000,1.000,0.500,0.500,0.500,"),
                 qPrintable(table));
        QVERIFY(table.contains(",counsel,document,svm,,,,,,,,,,,,,\n"));
    }
};

QTEST_GUILESS_MAIN(PaperTest)
#include "paper_test.moc"
