#include "engine/store/events.h"
#include "engine/store/marks.h"
#include "engine/store/page_images.h"
#include "engine/store/queues.h"
#include "engine/store/roles.h"
#include "engine/store/samples.h"
#include "engine/store/searches.h"
#include "engine/store/seeds.h"
#include "engine/store/term_lists.h"
#include "engine/store/validations.h"
#include "tests/support/record.h"

#include <QTest>

using namespace winnow;
using test::refusal;
using test::TestRecord;

namespace {

const QString awkward = "O'Neil \"?\" $1 %1 \\x41; -- é 😀";

QByteArray everyByte()
{
    QByteArray bytes;
    for (int value = 0; value < 256; ++value)
        bytes += char(value);
    return bytes;
}

} // namespace

/// What one lead stores, another reads.
class TablesTest : public QObject {
    Q_OBJECT

    std::optional<TestRecord> m_record;

    Database& ann() { return m_record->of("ann").database(); }
    Database& bob()
    {
        m_record->settle();
        return m_record->of("bob").database();
    }

private Q_SLOTS:
    void init() { m_record.emplace().of("bob"); }
    void cleanup() { QVERIFY(m_record->agrees()); }

    void keepsTextAsItWasGiven()
    {
        m_record->of("ann").setSettings({{"name", "First"}});
        m_record->of("ann").setSettings({{"name", awkward}, {"empty", ""}});
        logEvent(ann(), "ann", "test", awkward);
        QCOMPARE(events(bob()).last().detail, awkward);
        QCOMPARE(m_record->of("bob").setting("name"), awkward);
        QVERIFY(refusal<Error>([&] { ann().run("DELETE FROM events"); }).contains("never"));
    }

    void searches()
    {
        saveSearch(ann(), {"Pumps", awkward});
        saveSearch(ann(), {"Valves", "valve"});
        QVERIFY(!refusal([&] { saveSearch(bob(), {"PUMPS", "x"}); }).isEmpty());
        removeSearch(bob(), "Valves");
        QCOMPARE(savedSearches(bob()).size(), 1);
        QCOMPARE(savedSearches(bob()).first().query, awkward);
        logSearch(ann(), "ann", "pump");
        QCOMPARE(searchHistory(ann(), "ann"), QStringList{"pump"});
    }

    void marksAndRoles()
    {
        const OccurrenceMark mark{3, privilegeField, "body", 4, 9, false};
        storeMark(ann(), mark, "ann");
        storeMark(ann(), {4, privilegeField, "body", 4, 9, true}, "ann");
        storeMark(bob(), {4, privilegeField, "body", 4, 9, {}}, "bob");
        QVERIFY(occurrenceMarks(bob()) == QList{mark});

        const PeopleMarks people{{{"@law.example", PrivilegeRole::Conferring, QDate(2001, 3, 31), {}}}, {{"a", "b"}}};
        storePeopleMarks(ann(), people, "ann");
        QVERIFY(storedPeopleMarks(bob()) == people);
    }

    void queues()
    {
        ReviewQueue queue{{}, "Hot", "pump", responsiveField, responsiveField, QueueOrder::Date};
        queue.id = storeQueue(ann(), queue);
        queue.query = awkward;
        storeQueue(bob(), queue);
        QVERIFY(reviewQueues(bob()).last() == queue);
        removeQueue(ann(), queue.id);
        QCOMPARE(reviewQueues(bob()).size(), 3);
    }

    void termLists()
    {
        TermList list = storeVersion(
            ann(), {.name = "Theirs", .field = responsiveField, .terms = {{"pump*", "1", false, 2}}}, "First", "ann");
        const TermList stale = list;
        list.terms << Term{awkward};
        list = storeVersion(bob(), list, {}, "bob");
        QVERIFY(!refusal([&] { storeVersion(ann(), stale, {}, "ann"); }).isEmpty());
        list.highlighted = true;
        storeSettings(ann(), list);
        storeNote(ann(), list.id, 2, "Second");
        QVERIFY(winnow::termLists(bob()) == QList{list});
        QCOMPARE(versionsOf(bob(), list.id).first().note, "Second");
        QVERIFY(termsOf(bob(), list.id, 1) == stale.terms);
        removeList(ann(), list.id);
        QVERIFY(winnow::termLists(bob()).isEmpty());
    }

    void samplesAndValidations()
    {
        const QDateTime now = QDateTime::fromMSecsSinceEpoch(1'700'000'000'123, Qt::UTC);
        const int id = storeSample(ann(), {0, "Pumps", "pump", responsiveField, 9, 4'000'000'000, "ann", now, {7, 2}});
        QCOMPARE(samples(bob()).first().id, id);
        QCOMPARE(samples(bob()).first().seed, 4'000'000'000U);
        QCOMPARE(samples(bob()).first().documents, (std::vector<DocumentNumber>{7, 2}));

        const Validation first{1, responsiveField, {}, QByteArray(10, 0), 0.1 + 0.7, 1.0 / 3, 5, {8, 1}, "ann", now};
        storeValidation(ann(), first);
        QVERIFY(storedValidations(bob()) == QList{first});
        QVERIFY(!refusal([&] { storeValidation(ann(), first); }).isEmpty());
        closeValidation(ann());
        QVERIFY(storedValidations(bob()).first().closed.isValid());
    }

    void seeds()
    {
        const int id = storeSeed(ann(), {.model = responsiveField, .about = "Pumps", .reviewer = "ann"}, everyByte());
        QCOMPARE(seedContent(bob(), id), everyByte());
        removeSeed(ann(), id);
        QVERIFY(storedSeeds(bob()).first().removed);
        QVERIFY(seedContent(bob(), id).isEmpty());
    }

    void pageImages()
    {
        Collection collection(m_record->path("collection.db"));
        storePageImages(collection.database(), 2, {"old"});
        storePageImages(collection.database(), 2, {everyByte(), "two"});
        QCOMPARE(pageImagesOf(collection.database(), 2), (QByteArrayList{everyByte(), "two"}));
    }
};

QTEST_GUILESS_MAIN(TablesTest)
#include "tables_test.moc"
