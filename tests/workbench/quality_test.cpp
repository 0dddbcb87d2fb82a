#include "engine/review/reviewers.h"
#include "engine/store/events.h"
#include "engine/text/file.h"
#include "engine/workbench/audit.h"
#include "engine/workbench/passages.h"
#include "engine/workbench/quality.h"
#include "engine/workbench/recoding.h"
#include "tests/support/matter.h"

#include <QRandomGenerator>
#include <QTest>

using namespace winnow;
using test::refusal;

namespace {

const CodingValues privileged{
    {privilegeField, "yes"}, {basisField, "work_product"}, {subjectMatterField, "the recall"}};

QByteArray prose(QRandomGenerator& random, const QByteArray& stem, int words)
{
    QByteArray text;
    for (int word = 0; word < words; ++word)
        text += stem + char('a' + random.bounded(6)) + char('a' + random.bounded(6)) + ' ';
    return text;
}

/// A and its attachment A1; A1's copy, B1, which is attached to B; and C alone.
struct Relatives : test::TestMatter {
    Relatives()
    {
        QRandomGenerator random(1);
        const QByteArray copied = prose(random, "draft", 120);
        load("id,parent,text\nA,,see this\nA1,A," + copied + "\nB,,and that\nB1,B," + copied + "\nC,,lunch\n");
        matter.emplace(folder());
    }

    Work& work() { return matter->work(); }
    void code(DocumentNumber document, const CodingValues& values, const QString& reviewer,
              Origin origin = Origin::Hand)
    {
        work().record(
            planBulk(work().fields(), work().coding(), {&document, 1}, values, BulkMode::Replace, origin).decisions,
            reviewer);
    }
    QString queued(const QString& id) const
    {
        const MatterState now = state();
        return ids(qualityFinder(qualityQueue(now.fields, id))(now, Order::Relevance, {}).documents).join(' ');
    }
    void confirm(const QString& id, DocumentNumber document)
    {
        work().record(checkedIn(work().coding(), qualityQueue(work().fields(), id), document), "lead");
    }

    std::optional<Matter> matter;
};

} // namespace

class QualityTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aBasisImpliesPrivilegeAndGoesWithIt()
    {
        Relatives m;
        const QList<CodingField> fields = m.work().fields();
        CodingValues chosen = afterPicking(fields, {}, {}, m.work().field(basisField), "work_product");
        QCOMPARE(chosen[privilegeField], "yes");
        QCOMPARE(rulesBrokenBy(fields, {}, chosen).value(0).missing, subjectMatterField);
        chosen = afterPicking(fields, {{privilegeField, "partly"}}, {}, m.work().field(basisField), "work_product");
        QVERIFY(!chosen.contains(privilegeField));
        QCOMPARE(withoutStaleDetails(fields, privileged, {{privilegeField, "no"}}),
                 (CodingValues{{privilegeField, "no"}, {basisField, ""}, {subjectMatterField, ""}}));
        QVERIFY(rulesBrokenBy(fields, {{privilegeField, "yes"}}, {{responsiveField, "no"}}).isEmpty());
    }

    void noBulkPlanCostsPrivilegeUnconfirmed()
    {
        Relatives m;
        QRandomGenerator random(3);
        const QList<std::pair<QString, QStringList>> options{{privilegeField, {"", "no", "partly", "yes"}},
                                                             {basisField, {"", "work_product", "attorney_client"}},
                                                             {subjectMatterField, {"", "a", "b"}},
                                                             {responsiveField, {"", "yes", "no"}}};
        const std::vector<DocumentNumber> all{0, 1, 2, 3, 4};
        int withRemovals = 0;
        for (int round = 0; round < 500; ++round) {
            Coding coding;
            CodingValues values;
            for (const auto& [field, choices] : options) {
                const auto any = [&, &choices = choices] { return choices[random.bounded(int(choices.size()))]; };
                for (const DocumentNumber document : all)
                    coding.apply({document, field, any(), Origin(random.bounded(4))});
                if (random.bounded(2))
                    values[field] = any();
            }
            const BulkPlan plan = planBulk(m.work().fields(), coding, all, values, BulkMode(random.bounded(3)),
                                           random.bounded(2) ? Origin::Bulk : Origin::Propagated);
            Coding after = coding;
            QSet<DocumentNumber> changed;
            for (const Decision& decision : plan.decisions) {
                QVERIFY(decision.choice != coding.choice(decision.document, decision.field));
                after.apply(decision);
                changed << decision.document;
            }
            QCOMPARE(plan.changed, changed.size());
            withRemovals += !plan.removals.isEmpty();
            for (const DocumentNumber document : all) {
                const QString call = coding.choice(document, privilegeField);
                if (call != "yes" && call != "partly")
                    continue;
                QVERIFY((QStringList{call, "yes"}.contains(after.choice(document, privilegeField))));
                for (const QString& detail : {basisField, subjectMatterField})
                    QVERIFY(coding.choice(document, detail).isEmpty() || !after.choice(document, detail).isEmpty());
            }
        }
        QVERIFY(withRemovals > 50);
    }

    void bulkCodingIsWhatWasCountedAndUndoesAsOne()
    {
        Relatives m;
        const BulkCoding bulk{{0, 1, 2}, {{privilegeField, "no"}, {responsiveField, "yes"}}};
        const auto plan = [&] { return bulk.plan(m.work().fields(), m.work().coding()); };
        const BulkPlan stale = plan();
        m.code(1, privileged, "bob");
        QVERIFY(refusal([&] { applyBulk(m.work(), bulk, stale, true, "ann"); }).contains("after they were counted"));
        QCOMPARE(applyBulk(m.work(), bulk, plan(), false, "ann"), 3);
        QCOMPARE(m.find("responsive:yes AND privilege:yes AND basis:work_product AND subject_matter:recall"), {"A1"});
        m.work().undo("ann");
        QVERIFY(m.find("responsive:any OR privilege:no").isEmpty());
        applyBulk(m.work(), bulk, plan(), true, "ann");
        QVERIFY(m.find("privilege:yes OR basis:any OR subject_matter:any").isEmpty());

        const BulkCoding unsound{{4}, {{privilegeField, "yes"}}};
        QVERIFY(refusal([&] { applyBulk(m.work(), unsound, {}, false, "ann"); }).contains("requires Basis"));
    }

    void propagationGoesOneStepAndSparesCallsByHand()
    {
        Relatives m;
        QList<CodingField> fields = m.work().fields();
        fields[1].propagation = {Kin::Family, Kin::Duplicates};
        changeFields(m.work().database(), fields, "lead");
        QVERIFY(events(m.work().database()).last().detail.contains("copied to its family"));

        CodingValues chosen = privileged;
        chosen[responsiveField] = "yes";
        m.work().record(propagationOf(m.state(), 1, chosen).decisions, "ann");
        QCOMPARE(m.find("privilege:yes AND subject_matter:recall AND responsive:none"), (QStringList{"A", "B1"}));
        QVERIFY(m.state().coding.labels(fields[1]).empty());

        m.work().record({{0, privilegeField, "yes"}}, "bob");
        const BulkPlan plan = propagationOf(m.state(), 1, {{privilegeField, "no"}, {basisField, ""}});
        QVERIFY(plan.decisions.isEmpty());
        QCOMPARE(plan.spared, 1);
        QCOMPARE(plan.losingPrivilege, 1);
    }

    void aCheckTakesTheDocumentOffItsQueue()
    {
        Relatives m;
        m.code(1, privileged, "ann");
        m.work().record({{0, privilegeField, "no"}, {3, privilegeField, "no"}, {4, flagField, "yes"}}, "ann");
        QCOMPARE(m.queued("family:privilege"), "A A1");
        QCOMPARE(m.queued("duplicates:privilege"), "B1 A1");
        m.confirm("family:privilege", 0);
        m.confirm("family:privilege", 1);
        QCOMPARE(m.queued("family:privilege"), "");
        QCOMPARE(m.queued("duplicates:privilege"), "B1 A1");
        m.work().undo("lead");
        QCOMPARE(m.queued("family:privilege"), "A1");
        m.work().record({{3, privilegeField, "yes"}}, "ann");
        QCOMPARE(m.queued("duplicates:privilege"), "");
        QCOMPARE(m.queued("incomplete"), "B1");

        QCOMPARE(m.queued("flagged"), "C");
        m.confirm("flagged", 4);
        QCOMPARE(m.queued("flagged"), "");

        m.work().record({{1, privilegeField, "partly"}, {0, privilegeField, "yes"}}, "bob");
        QCOMPARE(m.queued("conflicts"), "A1");
        m.confirm("sample:ann", 1);
        QCOMPARE(m.queued("conflicts"), "A1");
        m.confirm("conflicts", 1);
        QVERIFY(privilegeConflicts(m.work().coding()).empty());
        QVERIFY(refusal([&] { m.queued("disputed:privilege"); }).contains("needs 10"));
        QVERIFY(refusal([&] { m.queued("sample:nobody"); }).contains("no call"));
    }

    void findsPlantedMistakesAndSamplesEachReviewer()
    {
        const test::TestMatter matter;
        QRandomGenerator random(2);
        QByteArray rows = "id,text\n";
        QList<Decision> decisions;
        for (int number = 0; number < 120; ++number) {
            const bool isAdvice = number % 3 == 0;
            const QByteArray stem = isAdvice ? "advice" : "sport";
            rows += "D" + QByteArray::number(number) + ',' + prose(random, stem, 25) + "legal " +
                    prose(random, stem, 25) + '\n';
            decisions.append({number, privilegeField, isAdvice != (number == 30 || number == 31) ? "yes" : "no"});
        }
        matter.load(rows);
        Matter(matter.folder()).work().record(decisions, "ann");
        const MatterState state = matter.state();
        const auto listed = [&](const QualityQueue& queue, const MatterState& of) {
            return matter.ids(qualityFinder(queue)(of, Order::Relevance, {}).documents);
        };
        QStringList disputed = listed(qualityQueue(state.fields, "disputed:privilege"), state);
        disputed.sort();
        QCOMPARE(disputed, (QStringList{"D30", "D31"}));
        QCOMPARE(listed(qualityQueue(state.fields, "occurrences"), state), {"D30"});

        QualityQueue sample = reviewerSample(state.fields, "ann");
        const QStringList drawn = listed(sample, state);
        QCOMPARE(drawn.size(), smallestQualitySample);
        Matter open(matter.folder());
        open.work().record(checkedIn(state.coding, sample, open.numberOf(drawn.first())), "lead");
        QCOMPARE(listed(sample, matter.state()), drawn.sliced(1));
        sample.percent = 50;
        QCOMPARE(listed(sample, state).first(drawn.size()), drawn);
        QCOMPARE(listed(sample, state).size(), 60);
    }

    void countsPaceWithoutBreaksAndOverturnsByOthersOnly()
    {
        Relatives m;
        Coding coding;
        const auto decide = [&](const char* who, int minute, DocumentNumber document, const char* choice) {
            const QString id = QString::number(coding.log().size());
            coding.apply({document,
                          responsiveField,
                          choice,
                          Origin::Hand,
                          {},
                          who,
                          QDateTime::fromSecsSinceEpoch(minute * qint64(60)),
                          id,
                          id});
        };
        for (const int minute : {0, 1, 2, 62, 63})
            decide("ann", minute, int(coding.log().size()), "yes");
        decide("ann", 64, 4, "no");
        decide("bob", 70, 0, "no");
        decide("bob", 71, 1, "yes");
        decide("bob", 72, 2, "no");
        coding.apply(
            {.document = 2, .field = responsiveField, .origin = Origin::Undo, .reviewer = "bob", .undoes = "8"});
        const QList<ReviewerRecord> records = reviewerRecords(m.work().fields(), coding);
        QCOMPARE(records[0].coded.size(), 5U);
        QCOMPARE(records[0].perHour.value(), 45.0); // Three moves in four minutes.
        QCOMPARE(records[0].overturned, std::vector{0});
        QCOMPARE(records[0].overturnRate().value(), 0.5);
        QVERIFY(!records[1].overturnRate());
    }

    void theAuditLogHasEveryStepAsText()
    {
        Relatives m;
        m.work().record({{4, notesField, "=cmd()"}}, "ann");
        m.work().record({{4, notesField, "second"}}, "bob");
        m.work().undo("bob");
        m.work().redo("bob");
        const Document lunch = m.matter->collection().document(4);
        storePassageNote(m.work().database(), noteOn(4, findPassage(lunch, "LUNCH"), "whose?", "ann"));
        QCOMPARE(m.find("passage_notes:whose AND notes:second"), {"C"});
        logEvent(m.work().database(), "lead", "purge", "Purged nothing.");
        QStringList steps;
        for (const AuditEntry& entry : auditTrail(m.work().database(), m.work().coding(), 4))
            steps << QStringList{entry.reviewer, entry.kind, entry.before, entry.after}.join('|');
        QCOMPARE(steps, (QStringList{"ann|hand||=cmd()", "bob|hand|=cmd()|second", "bob|undo|second|=cmd()",
                                     "bob|redo|=cmd()|second", "ann|note||whose?"}));
        QVERIFY(exportAuditLog(*m.matter, m.path("log.csv")) >= 6);
        const QByteArray log = readFile(m.path("log.csv"));
        QVERIFY(log.contains(",C,notes,,'=cmd()") && log.contains("Purged nothing.") && !log.contains(",=cmd"));
        QVERIFY(refusal([&] { findPassage(lunch, "dinner"); }).contains("does not have"));
    }

    void sentencesHoldEveryWordOnce()
    {
        const Document document{.metadata = {.subject = "Re: the deal"},
                                .text = "“We lose,” he said. $5 is due!\n\nBye"};
        QStringList sentences;
        for (const auto& [field, begin, end] : sentencesOf(document))
            sentences << textOf(document, field).mid(begin, end - begin);
        QCOMPARE(sentences, (QStringList{"Re: the deal", "“We lose,” he said.", "$5 is due!", "Bye"}));
    }
};

QTEST_GUILESS_MAIN(QualityTest)
#include "quality_test.moc"
