#include "engine/store/fields.h"
#include "engine/store/passage_notes.h"
#include "engine/store/schema.h"
#include "engine/store/work.h"
#include "tests/support/record.h"

#include <QRandomGenerator>
#include <QTest>

using namespace winnow;
using test::refusal;
using test::Scratch;
using test::TestRecord;

namespace {

constexpr auto create = Database::Missing::Create;

CodingField& named(QList<CodingField>& fields, const QString& name)
{
    return *std::ranges::find(fields, name, &CodingField::name);
}

void edit(Work& work, const std::function<void(QList<CodingField>&)>& change)
{
    QList<CodingField> fields = work.fields();
    change(fields);
    storeFields(work.database(), fields);
    work.follow();
}

} // namespace

class FieldsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aFirstFormatMatterKeepsItsCodingAndGainsTheTemplate()
    {
        const Scratch scratch;
        Schema first = workSchema();
        first.steps.resize(1);
        Database(scratch.path("old.db"), first, create)
            .run("INSERT INTO decisions VALUES (1, 'u', 'a', 'ann', 5, 7, 'privilege', 'partly', 'hand', NULL, NULL)");
        Work work(scratch.path("old.db"));
        QCOMPARE(work.coding().choice(7, privilegeField), "partly");
        QVERIFY(work.fields() == Work(scratch.path("new.db"), create).fields());
        QStringList keys;
        for (const CodingField& field : work.fields().first(2))
            for (const Choice& choice : field.choices)
                keys << choice.key + choice.name;
        QCOMPARE(keys.join(' '), "1yes 2no 3no 4yes 5partly");
        QCOMPARE(work.field(privilegeField).choice("partly")->needs, (QStringList{basisField, subjectMatterField}));
        QCOMPARE(work.undo("ann").size(), 1);
        QCOMPARE(work.redo("ann").size(), 1);
    }

    void readsValuesAsPeopleTypeThem()
    {
        TestRecord record;
        Work& work = record.of("ann");
        const CodingField basis = work.field(basisField);
        for (const char* typed : {"work_product;attorney_client", "Work Product, attorney-client",
                                  " ATTORNEY_CLIENT ; work product;work_product;"})
            QCOMPARE(basis.valueFrom(typed), "attorney_client;work_product");
        QCOMPARE(basis.labelOf("attorney_client;work_product"), "Attorney-client, Work product");
        QVERIFY(refusal([&] { basis.valueFrom(" ; "); }).contains("no choice"));
        QVERIFY(refusal([&] { work.field(privilegeField).valueFrom("yes;no"); }).contains("only one"));
        QVERIFY(refusal([&] { work.field(notesField).valueFrom(QString(longestNote + 1, 'a')); }).contains("at most"));
        work.record({{0, notesField, QString(" Yes; 'No'\n") + QChar() + "=1 "}}, "ann");
        QCOMPARE(Work(record.stored()).coding().choice(0, notesField), "Yes; 'No'\n=1");
        QCOMPARE(nameForLabel("Délai / 2°", {"delai_2"}), "delai_2_2");
        QCOMPARE(nameForLabel("10b-5", {}), "n10b_5");
        QVERIFY(record.agrees());
    }

    void fieldsChangeWithoutChangingWhatTheLogMeans()
    {
        TestRecord record;
        Work& work = record.of("ann");
        Work other(record.path("ann.db"));
        work.record({{0, issuesField, "hot"}}, "ann");
        edit(work, [](QList<CodingField>& fields) {
            named(fields, issuesField).choices.first().retired = true;
            named(fields, issuesField).choices.prepend({.name = "price", .label = "Price, fixed", .key = "9"});
            fields.prepend({.name = "author", .label = "Author", .kind = FieldKind::Text});
        });
        QVERIFY(other.follow() && other.fields() == work.fields() && !other.follow());
        QCOMPARE(other.fields().first().name, "author");
        other.record({{0, issuesField, "hot;Price, fixed"}}, "ann");
        QVERIFY(refusal([&] { other.record({{1, issuesField, "hot"}}, "ann"); }).contains("retired"));

        const QList<CodingField> before = work.fields();
        const QList<std::pair<QString, std::function<void(QList<CodingField>&)>>> faults{
            {"cannot be removed", [](auto& fields) { fields.removeLast(); }},
            {"cannot be removed", [](auto& fields) { named(fields, issuesField).choices.removeLast(); }},
            {"its kind", [](auto& fields) { named(fields, issuesField).kind = FieldKind::Single; }},
            {"productions", [](auto& fields) { named(fields, privilegeField).retired = true; }},
            {"productions", [](auto& fields) { named(fields, privilegeField).choices << Choice{"maybe", "Maybe"}; }},
            {"already", [](auto& fields) { fields << CodingField{"other", "ISSUES"}; }},
            {"the key 1", [](auto& fields) { named(fields, flagField).choices.first().key = "1"; }},
            {"only require", [](auto& fields) { named(fields, flagField).choices.first().needs << "nothing"; }}};
        for (const auto& [cause, fault] : faults)
            QVERIFY2(refusal([&, &fault = fault] { edit(work, fault); }).contains(cause), qPrintable(cause));
        QVERIFY(storedFields(work.database()) == before);
        QVERIFY(record.agrees());
    }

    void aChoiceLearnsOnlyFromCallsOnTheDocumentItself()
    {
        TestRecord record;
        Work& work = record.of("ann");
        edit(work, [](auto& fields) { named(fields, issuesField).choices << Choice{"price", "Price"}; });
        work.record({{0, issuesField, "hot;price"},
                     {1, issuesField, "price"},
                     {2, responsiveField, "no"},
                     {3, responsiveField, "yes"},
                     {4, issuesField, "hot", Origin::Bulk},
                     {5, responsiveField, "no", Origin::Propagated},
                     {6, issuesField, "hot"},
                     {7, issuesField, "price"}},
                    "ann");
        record.save("bob", {{6, issuesField, "hot;price", Origin::Bulk}, {7, issuesField, "hot;price", Origin::Bulk}});
        QCOMPARE(work.coding().labels(work.field(issuesField), "hot"),
                 (std::vector<Label>{{0, true}, {1, false}, {2, false}, {6, true}}));
        QCOMPARE(work.coding().handDecisions(issuesField).size(), 2U);
        QVERIFY(record.agrees());
    }

    void undoAndRedoActAsTwoStacksOfSaves()
    {
        TestRecord record(2050);
        Work& work = record.of("ann");
        QRandomGenerator random(5);
        QList<QList<Decision>> done;
        QList<QList<Decision>> undone;
        const QList<DocumentNumber> documents{0, 1, 1023, 1024, test::isOnPostgreSql ? 2049 : 900'000};
        for (int step = 0; step < 400; ++step) {
            const Coding earlier = work.coding();
            const size_t entries = earlier.log().size();
            if (const int move = random.bounded(3); move == 0) {
                QCOMPARE(work.undo("ann").size(), done.isEmpty() ? 0 : undone.emplaceBack(done.takeLast()).size());
            } else if (move == 1) {
                QCOMPARE(work.redo("ann").size(), undone.isEmpty() ? 0 : done.emplaceBack(undone.takeLast()).size());
            } else {
                for (Decision& decision : done.emplaceBack(random.bounded(1, 4)))
                    decision = {documents[random.bounded(5)], notesField, QString(random.bounded(3), 'a'),
                                Origin::Bulk};
                work.record(done.last(), "ann");
                undone.clear();
            }
            QHash<DocumentNumber, QString> expected;
            for (const QList<Decision>& save : std::as_const(done))
                for (const Decision& decision : save)
                    expected[decision.document] = decision.choice;
            for (const DocumentNumber document : documents)
                QCOMPARE(work.coding().choice(document, notesField), expected.value(document));
            QCOMPARE(work.coding().counts(notesField).value("a"), expected.keys("a").size());
            QCOMPARE(earlier.log().size(), entries);
        }
        QVERIFY(work.coding().labels(work.field(notesField)).empty());
        QCOMPARE(Work(record.stored()).coding().counts(notesField), work.coding().counts(notesField));
        QVERIFY(record.agrees());
    }

    void redoNeverOverrulesALaterCall()
    {
        TestRecord record;
        Work& work = record.of("ann");
        work.record({{0, privilegeField, "no"}, {1, privilegeField, "no"}}, "ann");
        work.undo("ann");
        QVERIFY(record.of("bob").redo("bob").isEmpty());
        record.save("bob", {{1, privilegeField, "yes"}});
        QVERIFY(refusal([&] { work.redo("ann"); }).contains("bob has coded"));
        QCOMPARE(work.coding().counts(privilegeField), (QHash<QString, int>{{"yes", 1}}));
        QVERIFY(record.agrees());
    }

    void eachReviewerHasTheirOwnNoteOnAPassage()
    {
        TestRecord record;
        Work& work = record.of("ann");
        for (const auto& [text, reviewer] : {std::pair{"one", "ann"}, {"two", "bob"}, {"three", "ann"}, {"", "bob"}})
            storePassageNote(record.of(reviewer).database(), {3, "body", 4, 9, text, reviewer});
        record.settle();
        const QList<PassageNote> notes = standingNotes(passageNoteLog(work.database(), 3));
        QCOMPARE(notes.size(), 1);
        QCOMPARE(notes.first().text, "three");
        QVERIFY(passageNoteLog(work.database(), 2).isEmpty());
        QCOMPARE(passageNoteLog(work.database()).size(), 4);
        QVERIFY(record.agrees());
    }
};

QTEST_GUILESS_MAIN(FieldsTest)
#include "fields_test.moc"
