#include "engine/evaluation/curve.h"
#include "engine/workbench/experiment.h"
#include "tests/evaluation/prose.h"
#include "tests/support/matter.h"

#include <QTest>

using namespace winnow;

namespace {

/// The folds of every document, of which each `step`th is positive.
std::vector<int> foldsIn(const test::TestMatter& matter, int step)
{
    const auto snapshot = matter.state().snapshot;
    std::vector<Label> labels;
    for (DocumentNumber document = 0; document < snapshot->size(); ++document)
        labels.push_back({document, document % step == 0});
    return foldsOf(*snapshot, labels);
}

} // namespace

class EvaluationTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void curveTakesTiesTogether()
    {
        const auto curve =
            precisionCurve(std::vector<ScoredLabel>{{0.5, true}, {1, true}, {0.5, false}, {0, false}, {0.5, false}});
        QCOMPARE(curve.size(), 3U);
        QCOMPARE(curve[0].recall, 0.5);
        const CurvePoint point = pointAtRecall(curve, 0.75);
        QCOMPARE(point.threshold, 0.5F);
        QCOMPARE(point.precision, 0.5);
        QCOMPARE(reviewSaved(curve, point), 0.2);
        QVERIFY(precisionCurve(std::vector<ScoredLabel>{{1, false}}).empty());
    }

    void foldsSpreadPositivesEvenly()
    {
        test::Prose prose;
        QByteArray csv = "id,text\n";
        for (int i = 0; i < 100; ++i)
            csv += csvLine({QString::number(i), i % 3 ? prose.words(30) : QString()});
        const test::TestMatter matter;
        matter.load(csv);
        const std::vector<int> folds = foldsIn(matter, 10);
        QCOMPARE(folds, foldsIn(matter, 10));
        std::array<int, foldCount> positives{};
        for (size_t i = 0; i < folds.size(); i += 10)
            ++positives[size_t(folds[i])];
        for (int fold = 0; fold < foldCount; ++fold) {
            QCOMPARE(positives[size_t(fold)], 2);
            QCOMPARE(std::ranges::count(folds, fold), 20);
        }
    }

    void foldsKeepSubjectsAndDuplicatesTogether()
    {
        test::Prose prose;
        QByteArray csv = "id,subject,text\n";
        for (int i = 0; i < 20; ++i) {
            const QString subject = prose.words(3);
            const QString text = prose.words(100);
            csv += csvLine({QString("A%1").arg(i), subject, text});
            csv += csvLine({QString("B%1").arg(i), "RE: [External] Fwd: " + subject.toUpper(), prose.words(30)});
            csv += csvLine({QString("C%1").arg(i), prose.words(3), "Draft two. " + text + " Thanks."});
        }
        const test::TestMatter matter;
        matter.load(csv);
        const std::vector<int> folds = foldsIn(matter, 2);
        for (size_t i = 0; i < folds.size(); ++i)
            QCOMPARE(folds[i], folds[i - i % 3]);
        QCOMPARE(std::ranges::count(folds, 0), 12);
    }

    void foldsKeepFamiliesAndRepliesTogether()
    {
        test::Prose prose;
        const test::TestMatter matter;
        for (int i = 10; i < 20; ++i) {
            matter.write(QString("mail/%1a.eml").arg(i),
                         QString("From: a@x.example\nMessage-ID: <%1@x.example>\nSubject: %2\n"
                                 "Content-Type: multipart/mixed; boundary=b\n\n--b\n\n%3\n--b\n"
                                 "Content-Disposition: attachment; filename=notes.txt\n\n%4\n--b--\n")
                             .arg(QString::number(i), prose.words(3), prose.words(20), prose.words(20))
                             .toUtf8());
            matter.write(QString("mail/%1b.eml").arg(i),
                         QString("From: b@x.example\nIn-Reply-To: <%1@x.example>\nSubject: %2\n\n%3\n")
                             .arg(QString::number(i), prose.words(3), prose.words(20))
                             .toUtf8());
        }
        matter.import("mail");
        const std::vector<int> folds = foldsIn(matter, 2);
        QCOMPARE(folds.size(), 30U);
        for (size_t i = 0; i < folds.size(); ++i)
            QCOMPARE(folds[i], folds[i - i % 3]);
        QCOMPARE(std::ranges::count(folds, 0), 6);
    }
};

QTEST_GUILESS_MAIN(EvaluationTest)
#include "evaluation_test.moc"
