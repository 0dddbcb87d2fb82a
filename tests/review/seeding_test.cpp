#include "engine/review/simulation.h"
#include "engine/text/file.h"
#include "engine/workbench/learning.h"
#include "engine/workbench/model_export.h"
#include "engine/workbench/queues.h"
#include "engine/workbench/rankings.h"
#include "engine/workbench/seeding.h"
#include "engine/workbench/seeding_study.h"
#include "tests/review/topical.h"

#include <QTest>
#include <ranges>

using namespace winnow;
using namespace winnow::test;

namespace {

int add(const TestMatter& matter, SeedKind kind, const QString& source, const QString& model = responsiveField)
{
    const NewSeed made = newSeed(matter.state(), {.model = model, .kind = kind, .consent = seedConsents[0]}, source);
    return storeSeed(Matter(matter.folder()).work().database(), made.seed, made.content);
}

/// How many of the first 20 that the main queue serves are positive.
qint64 positivesAtHead(const TestMatter& matter)
{
    const MatterState state = matter.state();
    return std::ranges::count_if(queueOrder(state, queueNamed(state, mainQueue)) | std::views::take(20),
                                 Topical::isPositive);
}

std::vector<Label> truth()
{
    std::vector<Label> labels;
    for (DocumentNumber document = 0; document < Topical::size; ++document)
        labels.push_back({document, Topical::isPositive(document)});
    return labels;
}

} // namespace

class SeedingTest : public QObject {
    Q_OBJECT

    Topical m_earlier{1, "quetzal"};

    QString exported(SeedKind kind, const QString& model) const
    {
        exportModel(portableModel(m_earlier.state(), model, kind), model, m_earlier.path("model.json"),
                    Matter(m_earlier.folder()).work().database(), "lead");
        return m_earlier.path("model.json");
    }

private Q_SLOTS:
    void initTestCase()
    {
        m_earlier.codeFirst(200);
        m_earlier.codeFirst(200, privilegeField);
    }

    void everyKindOfSeedStartsTheRanking()
    {
        const Topical matter(2);
        QCOMPARE(positivesAtHead(matter), 4);
        const QList<std::pair<SeedKind, QString>> seeds{
            {SeedKind::Description, "All documents about leaking valves or gaskets."},
            {SeedKind::Lexicon, matter.write("terms.txt", "1. gask*\n2. valve W/5 seal\n")},
            {SeedKind::DropIns, m_earlier.folder()},
            {SeedKind::DropIns, matter.write("old.csv", "Old matter\n\nLabel;Text\nYes;the valve seal\nno;coffee\n")},
            {SeedKind::RankingModel, exported(SeedKind::RankingModel, responsiveField)}};
        for (const auto& [kind, source] : seeds) {
            const int id = add(matter, kind, source);
            QCOMPARE(positivesAtHead(matter), 20);
            removeSeed(Matter(matter.folder()).work().database(), id);
            QCOMPARE(positivesAtHead(matter), 4);
        }
        QCOMPARE(matter.state().seeds.size(), seeds.size());
        QVERIFY(refusal([&] { add(matter, SeedKind::Description, "xylophone"); }).contains("seed nothing"));
    }

    void randomSeedingLastsUntilFivePositives()
    {
        const Topical matter(2);
        add(matter, SeedKind::Random, {});
        matter.codeFirst(20);
        QVERIFY(positivesAtHead(matter) < 18);
        matter.codeFirst(25);
        QCOMPARE(positivesAtHead(matter), 20);
    }

    void codingOutweighsAWrongSeed()
    {
        const Topical matter(2);
        add(matter, SeedKind::Description, Topical::otherWords.join(' '));
        QCOMPARE(positivesAtHead(matter), 0);
        matter.codeFirst(25);
        QCOMPARE(positivesAtHead(matter), 20);
        matter.codeFirst(5 * positivesThatReplaceSeeds);
        MatterState unseeded = matter.state();
        unseeded.seeds.clear();
        QCOMPARE(learnRanking(matter.state(), responsiveField)->scores,
                 learnRanking(unseeded, responsiveField)->scores);
    }

    void dropInsNeedConsentAndStayOutOfSight()
    {
        const Topical matter(2);
        NewSeed made =
            newSeed(matter.state(), {.model = responsiveField, .kind = SeedKind::DropIns}, m_earlier.folder());
        QVERIFY(refusal([&] {
                    storeSeed(Matter(matter.folder()).work().database(), made.seed, made.content);
                }).contains("confirmation"));
        const int id = add(matter, SeedKind::DropIns, m_earlier.folder());
        const MatterState state = matter.state();
        QCOMPARE(state.snapshot->size(), Topical::size);
        QVERIFY(matter.find("quetzal").isEmpty());
        const auto ranking = learnRanking(state, responsiveField);
        for (DocumentNumber document = 0; document < 20; ++document)
            for (const ScoreReason& reason : reasonsFor(*state.snapshot, *ranking, document))
                QVERIFY(matter.find(reason.word).contains(QString("T%1").arg(document)));
        QVERIFY(refusal([&] { portableModel(state, responsiveField, SeedKind::RankingModel); }).contains("no ranking"));

        removeSeed(Matter(matter.folder()).work().database(), id);
        QVERIFY(!readFile(matter.folder() + "/work.db").contains("quetzal"));
    }

    void anExportHoldsNoNameNumberAddressOrRareWord()
    {
        for (const SeedKind kind : {SeedKind::RankingModel, SeedKind::OccurrenceModel}) {
            const QByteArray bytes = readFile(exported(kind, privilegeField)).toLower();
            QVERIFY(bytes.contains("\"gasket\"") && bytes.contains("not anonymous"));
            for (const char* secret : {"okafor", "harper", "5550123", "seventy", "pipes", "corvid", "quetzal", "\"doe"})
                QVERIFY2(!bytes.contains(secret), secret);
            const PortableModel fewer =
                portableModelOf(bytesOf(without(readPortableModel(m_earlier.path("model.json")), {"Gasket"})));
            QVERIFY(std::ranges::count(fewer.words, QString("gasket"), &PortableWord::word) == 0);
        }
    }

    void aPortableOccurrenceModelScoresBeforeAnyCoding()
    {
        const Topical matter(3);
        add(matter, SeedKind::RankingModel, exported(SeedKind::OccurrenceModel, privilegeField), privilegeField);
        const auto scores = learnFromMarks(matter.state(), privilegeField);
        QVERIFY(scores->model && scores->name.contains("portable"));
        for (DocumentNumber document = 3; document < 100; document += 5)
            QCOMPARE_GT(scores->scores[size_t(document)], scores->scores[size_t(document + 1)]);
    }

    void aDamagedModelIsRefused()
    {
        const QByteArray sound = readFile(exported(SeedKind::RankingModel, responsiveField));
        const auto fault = [&](const QByteArray& bytes) {
            return refusal([&] { readPortableModel(m_earlier.write("bad.json", bytes)); });
        };
        QVERIFY(fault(sound.left(200)).contains("damaged"));
        QVERIFY(fault(QByteArray(sound).replace("\"version\": 1", "\"version\": 2")).contains("newer"));
        QVERIFY(fault(QByteArray(sound).replace("\"weights\": [", "\"weights\": [1e99,")).contains("not a weight"));
        QVERIFY(fault(QByteArray(sound).replace("\"weights\": [", "\"embedding\": [")).contains("embedding"));
    }

    void aSimulationRepeatsExactly()
    {
        const MatterState state = m_earlier.state();
        const auto run = [&] {
            return simulate({truth(), {3, 4}, 7, 1}, state.snapshot->features(), state.snapshot->families());
        };
        QCOMPARE(run(), run());
        QVERIFY(run().size() < 70);
    }

    void theStudyComparesEveryKindOfSeeding()
    {
        const std::vector<StudyTopic> topics{{"leak", truth(), "valve OR coffee", "A leaking valve", {"gask*"}}};
        const std::vector<SeedingResult> results = studySeeding(m_earlier.state(), topics, 30);
        QCOMPARE(results.size(), 21U);
        for (const SeedingResult& result : results) {
            const double precision = result.precisions.back();
            QVERIFY(result.seeding == Seeding::Linear ? std::abs(precision - 0.2) < 0.05 : precision > 0.25);
            QVERIFY(std::abs(result.seeds - 30 * (100 - result.sourcePercent) / 100.0) < 1e-6);
        }
        QCOMPARE_GT(results[int(Seeding::Portable)].relevantSeeds, results[int(Seeding::Random)].relevantSeeds);
        QCOMPARE(chartOf(results).lines.size(), 7);
        QCOMPARE(sheetsOf(results).back().rows.size(), 22U);
        QCOMPARE(signTest(9, 1), 22.0 / 1024);
        QCOMPARE(signTest(0, 0), 1.0);
    }
};

QTEST_GUILESS_MAIN(SeedingTest)
#include "seeding_test.moc"
