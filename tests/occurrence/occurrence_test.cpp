#include "engine/index/vocabulary.h"
#include "engine/occurrence/calibration.h"
#include "engine/occurrence/examples.h"
#include "engine/occurrence/packing.h"
#include "engine/occurrence/paper_model.h"
#include "engine/occurrence/profile.h"
#include "engine/occurrence/trainer.h"
#include "engine/occurrence/window.h"
#include "engine/text/worker.h"
#include "tests/support/scratch.h"

#include <QElapsedTimer>
#include <QTest>
#include <cmath>
#include <deque>
#include <random>
#include <thread>

using namespace winnow;
using namespace std::chrono_literals;

namespace {

const QString footer = "This message is confidential and is meant only for the person named above. It may hold legal "
                       "material. If it reached you by mistake, tell the sender and delete every copy";

/// Makes seeded documents in which the term is "legal".
class Mailbox {
public:
    QString advice() { return around("advise liability risk claim breach opinion settle indemnity the we our of"); }
    QString smallTalk() { return around("lunch party friday softball team parking cake floor the we our of"); }
    QString filler() { return drawn("report week figures meeting plant order budget call the we our of", 25); }

    CodedOccurrences document(const QString& text, bool positive = false)
    {
        std::vector<Token>& tokens = m_tokens.emplace_back();
        std::vector<Span> occurrences;
        for (const std::string& word : wordsOf(text)) {
            if (word == "legal")
                occurrences.push_back({int(tokens.size()), int(tokens.size())});
            tokens.emplace_back(m_vocabulary.add(word), Field::Body, Break::None);
        }
        return {tokens, occurrences, positive, Member(m_random() % memberCount)};
    }

    WordVectors vectors() const
    {
        return learnWordVectors(std::vector<Tokens>(m_tokens.begin(), m_tokens.end()), m_vocabulary);
    }

    /// Every positive document has the footer, and only every other negative one.
    std::vector<CodedOccurrences> coded(int positives, int negatives)
    {
        std::vector<CodedOccurrences> documents;
        for (int i = 0; i < positives + negatives; ++i) {
            const bool positive = i < positives;
            QString text = positive ? advice() : smallTalk();
            if (positive || i % 2)
                text += filler() + footer;
            documents.push_back(document(text, positive));
        }
        return documents;
    }

private:
    QString drawn(const QString& choices, int count)
    {
        const QStringList words = choices.split(' ');
        QString text;
        while (count--)
            text += words[qsizetype(m_random() % size_t(words.size()))] + ' ';
        return text;
    }

    QString around(const QString& choices)
    {
        const QString before = drawn(choices, 12);
        return before + "legal " + drawn(choices, 12);
    }

    std::mt19937 m_random{1};
    Vocabulary m_vocabulary;
    std::deque<std::vector<Token>> m_tokens;
};

} // namespace

class OccurrenceTest : public QObject {
    Q_OBJECT

    float scoreOf(const OccurrenceModel& model, const QString& text)
    {
        const CodedOccurrences document = m_mailbox.document(text);
        return model.score(document.tokens, document.occurrences.back());
    }

    Examples examplesOf(std::span<const CodedOccurrences> documents) const
    {
        Examples examples{.embedding = m_vectors.embedding};
        for (const CodedOccurrences& document : documents)
            addExample(examples, document, m_vectors.rows);
        return examples;
    }

    Mailbox m_mailbox;
    std::vector<CodedOccurrences> m_coded = m_mailbox.coded(examplesNeeded, 100);
    WordVectors m_vectors = m_mailbox.vectors();
    std::optional<OccurrenceModel> m_model;

private Q_SLOTS:
    void initTestCase() { m_model = trainOccurrenceModel(m_coded, m_vectors); }

    void windowsStopAtTheEndsOfTheirField()
    {
        std::vector tokens(5, Token(0, Field::Subject, Break::None));
        tokens.resize(105, Token(0, Field::Body, Break::None));
        QCOMPARE(windowAround(tokens, {2, 2}), (Span{0, 4}));
        QCOMPARE(windowAround(tokens, {5, 5}), (Span{5, 25}));
        QCOMPARE(windowAround(tokens, {50, 52}), (Span{30, 72}));
        QCOMPARE(windowAround(tokens, {104, 104}), (Span{84, 104}));
    }

    void adviceOutscoresAFooterFoundInBothClasses()
    {
        QCOMPARE_GT(scoreOf(*m_model, m_mailbox.advice()), 0.8F);
        QCOMPARE_LT(scoreOf(*m_model, m_mailbox.filler() + footer), 0.25F);
        QCOMPARE_LT(scoreOf(*m_model, m_mailbox.smallTalk()), 0.25F);
    }

    void aProfileIsScoredAsItIsLearned()
    {
        LinearModel model{std::vector<float>(profiledDimensions), 2};
        std::ranges::generate(model.weights, [random = std::mt19937()]() mutable { return float(random() % 9) - 4; });
        const ProfileScorer score(model, m_vectors);
        for (std::uint16_t signs = 0; const CodedOccurrences& document : m_coded) {
            const float expected = model.margin(profileOf(document.tokens, m_vectors, ++signs)) - model.bias;
            QCOMPARE_LT(std::abs(score(document.tokens, signs, topicScaleOf(document.tokens, m_vectors)) - expected),
                        1e-3F);
        }
    }

    void foldedScoresEqualLibtorchs()
    {
        std::vector documents = m_coded;
        CodedOccurrences& first = documents.front();
        first =
            m_mailbox.document("legal " + m_mailbox.advice() + "zebra " + m_mailbox.smallTalk() + footer + " legal");
        first.occurrences.push_back({10, 30});
        for (const QStringList& recipe : {QStringList(), QStringList{"0.3", "2"}}) {
            const Trained trained = runTrainer(examplesOf(documents), recipe, {});
            const OccurrenceModel model = OccurrenceModel::fold(m_vectors.rows, trained.network).value();
            QCOMPARE(trained.logOdds.size(), first.occurrences.size());
            for (size_t i = 0; i < trained.logOdds.size(); ++i)
                QCOMPARE_LT(std::abs(model.logOdds(first.tokens, first.occurrences[i]) - trained.logOdds[i]), 1e-4F);
        }
    }

    void aMarkIsLearned()
    {
        const QString text = m_mailbox.smallTalk();
        std::vector documents = m_coded;
        documents.push_back(m_mailbox.document(text, true));
        documents.back().heldOutFrom = reviewersMark;
        QCOMPARE_GT(scoreOf(trainOccurrenceModel(documents, m_vectors), text), scoreOf(*m_model, text) + 0.4F);
    }

    void driversAreTheWordsThatMoveTheScore()
    {
        const CodedOccurrences document = m_mailbox.document("quokka quokka liability breach risk legal quokka");
        const std::vector<int> drivers = m_model->drivers(document.tokens, {5, 5});
        QVERIFY(!drivers.empty());
        QVERIFY(drivers.front() >= 2 && drivers.back() <= 5);
    }

    void thePapersModelLearnsFromWindows()
    {
        std::vector<LabelledWindow> windows;
        for (const CodedOccurrences& document : m_mailbox.coded(200, 200))
            windows.push_back({document.tokens, document.occurrences.front(), document.positive});
        const OccurrenceModel model = trainPaperModel(windows, {.radius = 5});
        QCOMPARE_GT(scoreOf(model, m_mailbox.advice()), scoreOf(model, m_mailbox.smallTalk()) + 0.2F);
    }

    void calibrationGivesTheShareThatIsPositive()
    {
        std::vector<Outcome> outcomes;
        for (int i = 0; i < 1000; ++i)
            outcomes.insert(outcomes.end(), {{4, true, i % 10 < 7}, {-4, true, i % 10 < 1}});
        const Calibration calibration = calibrate(outcomes);
        QCOMPARE_LT(std::abs(calibration.probability(4, true) - 0.7F), 0.02F);
        QCOMPARE_LT(std::abs(calibration.probability(-4, true) - 0.1F), 0.02F);
    }

    void trainingIsRepeatable() { QVERIFY(trainOccurrenceModel(m_coded, m_vectors).save() == m_model->save()); }

    void aLongDocumentGivesAFewDistinctWindows()
    {
        QString varied;
        for (int i = 0; i < 3000; ++i)
            varied += m_mailbox.advice();
        const std::vector documents{m_mailbox.document(varied), m_mailbox.document("No term here"),
                                    m_mailbox.document((footer + ' ').repeated(3000))};
        const std::vector<CodedOccurrences> kept = thinned(documents, {});
        QCOMPARE(kept.size(), 2U);
        QCOMPARE(kept[0].occurrences.size(), mostWindowsPerDocument);
        QVERIFY(kept[0].occurrences.back() > documents[0].occurrences[2800]);
        QCOMPARE(kept[1].occurrences.size(), 1U);
    }

    void aRepeatedPassageIsTaughtAsPositiveOnlyOnce()
    {
        std::vector<CodedOccurrences> documents;
        for (const bool positive : {false, true, true, false, true})
            documents.push_back(m_mailbox.document(m_mailbox.filler() + footer, positive));
        const std::vector<CodedOccurrences> kept = thinned(documents, {});
        QCOMPARE(kept.size(), 3U);
        QCOMPARE(std::ranges::count(kept, true, &CodedOccurrences::positive), 1);
    }

    void aSavedModelScoresTheSame()
    {
        const QString text = m_mailbox.advice();
        QCOMPARE(scoreOf(OccurrenceModel::load(m_model->save()).value(), text), scoreOf(*m_model, text));
    }

    void aDamagedModelIsRefused()
    {
        QByteArray bytes = m_model->save();
        QVERIFY(!OccurrenceModel::load({}));
        QVERIFY(!OccurrenceModel::load(bytes.chopped(1)));
        QVERIFY(!OccurrenceModel::load(QByteArray(bytes).replace("model 2", "model 3")));
        bytes[bytes.size() / 2] ^= 1;
        QVERIFY(!OccurrenceModel::load(bytes));
    }

    void theTrainersComplaintIsPassedOn()
    {
        const auto train = [&] { trainOccurrenceModel(m_mailbox.coded(0, 5), m_vectors); };
        QCOMPARE(test::refusal<Error>(train),
                 "Cannot train the occurrence model: it needs coded documents of both kinds.");
    }

    void aStopEndsTrainingAtOnce()
    {
        const Examples examples = examplesOf(m_coded);
        std::stop_source source;
        const std::jthread stopper([&] {
            std::this_thread::sleep_for(100ms);
            source.request_stop();
        });
        QElapsedTimer timer;
        timer.start();
        QVERIFY_THROWS_EXCEPTION(Cancelled, runTrainer(examples, {"0.3", "100000"}, source.get_token()));
        QCOMPARE_LT(timer.elapsed(), 2000);
    }

    void theTrainerEndsWhenItsInputCloses()
    {
        const Examples examples = examplesOf(m_coded);
        const std::string request = pack(examples.words, examples.windowStarts, examples.documentStarts,
                                         examples.positive, examples.heldOutFrom, examples.embedding);
        QProcess process;
        startWorker(process, "winnow-trainer", {QString::number(request.size()), "0.3", "100000"});
        process.write(QByteArray::fromStdString(request));
        process.closeWriteChannel();
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.exitCode(), EXIT_FAILURE);
        QCOMPARE(process.readAllStandardOutput() + process.readAllStandardError(), "");
    }
};

QTEST_GUILESS_MAIN(OccurrenceTest)
#include "occurrence_test.moc"
