#include "engine/store/collection_writer.h"
#include "engine/store/schema.h"
#include "engine/store/work.h"
#include "engine/text/file.h"
#include "tests/support/record.h"

#include <QRandomGenerator>
#include <QTest>

using namespace winnow;
using test::refusal;
using test::Scratch;
using test::TestRecord;

namespace {

constexpr auto create = Database::Missing::Create;

int logSize(const QString& path)
{
    return Database(path, workSchema()).run("SELECT count(*) FROM decisions").single<int>().value();
}

std::vector<Label> labels(const Work& work, const QString& field = responsiveField)
{
    return work.coding().labels(work.field(field));
}

} // namespace

class StoreTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void neverChangesTheLog()
    {
        TestRecord record;
        Work& work = record.of("ann");
        work.record({{0, responsiveField, "yes"}}, "ann");
        work.record({{0, responsiveField, "no"}}, "ann");
        work.undo("ann");
        record.settle();
        for (const char* sql :
             {"UPDATE decisions SET choice = 'no'", "DELETE FROM decisions",
              test::isOnPostgreSql
                  ? "INSERT INTO decisions SELECT * FROM decisions ON CONFLICT (uuid) DO UPDATE SET time = 0"
                  : "REPLACE INTO decisions SELECT * FROM decisions"})
            QVERIFY2(refusal<Error>([&] { work.database().run(sql); }).contains("never"), sql);
        QCOMPARE(logSize(record.stored()), 3);
        QVERIFY(record.agrees());
    }

    void savesAllOrNothing()
    {
        TestRecord record;
        Work& work = record.of("ann");
        const Decision sound{0, "Privilege", "Partly"};
        QVERIFY(refusal([&] { work.record({sound, {1, responsiveField, "partly"}}, "ann"); }).contains("yes, no"));
        QVERIFY(refusal([&] { work.record({sound, {1, "hot", "yes"}}, "ann"); }).contains("responsive, privilege"));
        QCOMPARE(logSize(record.stored()), 0);
        work.record({sound}, "ann");
        QCOMPARE(Work(record.stored()).coding().choice(0, privilegeField), "partly");
        QVERIFY(record.agrees());
    }

    void undoesOnlyOwnDecisions()
    {
        TestRecord record;
        Work& work = record.of("ann");
        work.record({{0, responsiveField, "yes"}, {1, privilegeField, "no"}}, "ann");
        record.save("bob", {{0, responsiveField, "no"}});
        work.record({{2, responsiveField, "yes", Origin::Imported}}, "ann");
        QVERIFY(record.of("cy").undo("cy").isEmpty());
        QCOMPARE(work.undo("ann").size(), 2);
        QVERIFY(work.undo("ann").isEmpty());
        QCOMPARE(labels(work), (std::vector<Label>{{0, false}, {2, true}}));
        QCOMPARE(work.coding().choice(1, privilegeField), "");
        QVERIFY(record.agrees());
    }

    void undoRestoresTheEarlierChoiceAndItsOrigin()
    {
        TestRecord record;
        Work& work = record.of("ann");
        record.save("bob", {{0, responsiveField, "yes", Origin::Bulk}, {1, responsiveField, "yes"}});
        work.record({{0, responsiveField, "no"}, {1, responsiveField, "no", Origin::Propagated}}, "ann");
        QCOMPARE(labels(work), (std::vector<Label>{{0, false}}));
        work.undo("ann");
        const Decision restored = work.coding().standing(responsiveField).at(0);
        QCOMPARE(restored.choice, "yes");
        QCOMPARE(restored.reviewer, "bob");
        QCOMPARE(restored.origin, Origin::Bulk);
        QCOMPARE(labels(work), (std::vector<Label>{{1, true}}));
        QVERIFY(record.agrees());
    }

    void blankIsNotNo()
    {
        TestRecord record;
        Work& work = record.of("ann");
        work.record({{0, responsiveField, "yes"}, {1, privilegeField, "partly"}, {2, privilegeField, "no"}}, "ann");
        work.record({{2, privilegeField, ""}}, "ann");
        QCOMPARE(labels(work, privilegeField), (std::vector<Label>{{1, true}}));
        QCOMPARE(work.coding().counts(privilegeField).value("no"), 0);
        QCOMPARE(work.coding().standing(privilegeField).size(), 1U);
        QVERIFY(record.agrees());
    }

    void replaysAsAListOfSavesWould()
    {
        const Scratch scratch;
        const QString path = scratch.path("work.db");
        std::array works{Work(path, create), Work(path)};
        const QStringList choices{"", "yes", "no", "partly"};
        QList<std::pair<QString, QList<Decision>>> saves;
        QRandomGenerator random(11);
        for (int step = 0; step < 200; ++step) {
            Work& work = works.at(random.bounded(2U));
            const QString reviewer = QString::number(random.bounded(3));
            if (random.bounded(5) < 2) {
                const auto own = std::ranges::find(saves.crbegin(), saves.crend(), reviewer,
                                                   [](const auto& save) { return save.first; });
                QCOMPARE(work.undo(reviewer).size(),
                         own == saves.crend() ? 0 : saves.takeAt(saves.crend() - own - 1).second.size());
            } else {
                QList<Decision> save(random.bounded(1, 4));
                for (Decision& decision : save)
                    decision = {random.bounded(6), privilegeField, choices[random.bounded(4)]};
                work.record(save, reviewer);
                saves.append({reviewer, save});
            }

            QStringList expected(6);
            for (const auto& save : saves)
                for (const Decision& decision : save.second)
                    expected[decision.document] = decision.choice;
            for (const Coding& coding : {work.coding(), Work(path).coding()}) {
                for (DocumentNumber document = 0; document < expected.size(); ++document)
                    QCOMPARE(coding.choice(document, privilegeField), expected[document]);
                for (const QString& choice : choices.mid(1))
                    QCOMPARE(coding.counts(privilegeField).value(choice), expected.count(choice));
            }
        }
    }

    void refusesOtherFilesUntouched()
    {
        const Scratch scratch;
        Schema newer = workSchema();
        newer.steps.push_back({"CREATE TABLE later (id INTEGER)"});
        Database(scratch.path("newer"), newer, create).run("INSERT INTO later VALUES (1)");
        Database(scratch.path("other"), collectionSchema(), create).run("SELECT 1");
        scratch.write("text", QByteArray("Not SQLite. ").repeated(100));
        const QMap<QString, QString> causes{
            {"newer", "newer Winnow"}, {"other", "not a Winnow matter"}, {"text", "not a database"}};
        for (const auto& [name, cause] : causes.asKeyValueRange()) {
            const QString path = scratch.path(name);
            const QByteArray before = readFile(path);
            QVERIFY2(refusal([&] { const Work work(path, create); }).contains(cause), qPrintable(name));
            QCOMPARE(readFile(path), before);
        }
        QVERIFY(refusal([&] { const Work work(scratch.path("absent")); }).contains("There is no"));
        QCOMPARE(QDir(scratch.path()).entryList(QDir::Files), causes.keys());
    }

    void upgradesWholeOrNotAtAll()
    {
        const Scratch scratch;
        const QString path = scratch.path("work.db");
        Work(path, create).record({{0, responsiveField, "yes"}}, "ann");
        Schema next = workSchema();
        next.steps.push_back({"CREATE TABLE later (id INTEGER)", "NONSENSE"});
        QVERIFY(!refusal<Error>([&] { const Database database(path, next); }).isEmpty());
        QCOMPARE(logSize(path), 1);
        next.steps.back().removeLast();
        QCOMPARE(Database(path, next).run("SELECT count(*) FROM decisions LEFT JOIN later").single<int>(), 1);
    }

    void keepsOnlyCommittedDocuments()
    {
        const TestRecord scratch(0);
        Collection collection(scratch.path("collection.db"));
        const QStringList texts{"", "é", QString(700'000, 'a'), "", "last"};
        {
            CollectionWriter writer(collection, "DOC");
            writer.beginImport("source", {});
            for (const QString& text : texts)
                writer.add({{.text = text}}, {}, {});
            writer.commit();
            writer.add({{.text = "dropped"}}, {}, {});
        }
        QCOMPARE(collection.size(), texts.size());
        for (const DocumentNumber number : {4, 0, 2, 1, 3})
            QCOMPARE(collection.document(number).text, texts[number]);

        Database(scratch.path("collection.db"), collectionSchema()).run("UPDATE blocks SET zstd = substr(zstd, 2)");
        QVERIFY(refusal<Error>([&] { collection.document(2); }).contains("damaged"));
    }
};

QTEST_GUILESS_MAIN(StoreTest)
#include "store_test.moc"
