#include "engine/store/copy.h"
#include "engine/store/events.h"
#include "engine/store/passage_notes.h"
#include "engine/store/sqlite.h"
#include "engine/workbench/check.h"
#include "engine/workbench/restore.h"
#include "tests/deliver/delivering.h"

#include <QTest>

using namespace winnow;
using namespace winnow::test;

namespace {

/// Three documents, all coded responsive and not privileged.
struct BackedUpMatter : Delivering {
    BackedUpMatter() { add({{"a.txt", "Apples"}, {"b.txt", "Bananas"}, {"c.txt", "Cherries"}}); }

    MatterFolder place() const { return {folder()}; }
    Backup backUp() const { return winnow::backUp(place(), BackupReason::Requested); }
    QString restore(const Backup& backup) const { return restoreBackup(place(), backup, "lead").join('\n'); }

    /// The names of the parts that have faults.
    QString faults() const
    {
        QStringList names;
        for (const CheckedPart& part : checkMatter(folder()))
            if (!part.faults.isEmpty())
                names << part.name;
        return names.join(", ");
    }
};

} // namespace

class BackupsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aRestoreGoesBackAndCanItselfBeTakenBack()
    {
        const BackedUpMatter matter;
        const Backup backup = matter.backUp();
        matter.code("a.txt", "yes");
        QVERIFY(effectOfRestore(matter.place(), backup).join(' ').contains("produce: " + matter.document("a.txt").id));
        QCOMPARE(matter.find("privilege:yes").size(), 1);
        {
            const Matter open(matter.folder());
            QVERIFY(refusal([&] { matter.restore(backup); }).contains("open in another"));
        }
        QVERIFY(matter.restore(backup).contains("1 decision"));
        QCOMPARE(matter.find("privilege:no").size(), 3);
        QCOMPARE(events(Matter(matter.folder()).work().database()).last().kind, "restore");
        QCOMPARE(matter.faults(), "");
        QVERIFY(!refusal<Error>([&] { sqliteFile(matter.place().work()).run("DELETE FROM decisions"); }).isEmpty());

        const Backup replaced = backupsOf(matter.place())[1];
        QCOMPARE(replaced.reason, BackupReason::BeforeRestore);
        matter.restore(replaced);
        QCOMPARE(matter.find("privilege:yes").size(), 1);
    }

    void restoresAWorkProductThatIsDamagedOrGone()
    {
        const BackedUpMatter matter;
        const Backup backup = matter.backUp();
        const QByteArray sound = readFile(matter.place().work());
        QVERIFY(!needsRestore(matter.place()));
        for (const QByteArray& damaged : {QByteArray(sound.size(), 'x'), sound.left(sound.size() / 2),
                                          sound.left(8192).leftJustified(sound.size(), 0), QByteArray("")}) {
            matter.write("matter/work.db", damaged);
            QVERIFY(!refusal<Error>([&] { matter.backUp(); }).isEmpty());
            QCOMPARE(matter.faults(), "Work product");
            QVERIFY(needsRestore(matter.place()));
            QVERIFY(matter.restore(backupNamed(matter.place(), "latest")).contains("damaged work product is kept"));
            QCOMPARE(matter.find("responsive:yes").size(), 3);
        }
        QVERIFY(QFile::remove(matter.place().work()));
        matter.restore(backup);
        QCOMPARE(matter.find("responsive:yes").size(), 3);
        QCOMPARE(matter.faults(), "");
    }

    void aDamagedBackupIsNeverRestored()
    {
        const BackedUpMatter matter;
        const Backup older = matter.backUp();
        const Backup newer = matter.backUp();
        saveFile(newer.path, readFile(newer.path).replace("responsive", "responsivE"));
        QVERIFY(refusal([&] { matter.restore(newer); }).contains("is damaged"));
        QCOMPARE(backupNamed(matter.place(), "latest").path, older.path);
        QCOMPARE(matter.faults(), "Backups");
    }

    void noBatesNumberIsGivenOutTwice()
    {
        const BackedUpMatter matter;
        const Backup backup = matter.backUp();
        matter.produce("first", "apples");
        QVERIFY(matter.restore(backup).contains("Production 1 (ABC0000001) came later"));
        QCOMPARE(matter.produce("second", "bananas").range, "ABC0000002");

        matter.write("matter/work.db", "Gone");
        QVERIFY(matter.restore(backup).contains("Production 2 (ABC0000002) came later"));
        QCOMPARE(matter.produce("third", "cherries").range, "ABC0000003");
        QCOMPARE(matter.faults(), "");

        QVERIFY(QFile::remove(backupsOf(matter.place()).first().path));
        matter.write("matter/work.db", "Gone");
        QVERIFY(matter.restore(backup).contains("Warning: no backup has Production 3, ABC0000003"));
        QVERIFY(refusal([&] { matter.produce("fourth", "cherries"); }).contains("first Bates number yourself"));
    }

    void anOlderWorkProductPutBackLosesNothingThatWasBackedUp()
    {
        const BackedUpMatter matter;
        const QByteArray older = readFile(matter.place().work());
        matter.code("b.txt", "yes");
        matter.produce("first", "apples");
        matter.write("matter/work.db", older);
        QVERIFY(refusal<Error>([&] { backUp(matter.place(), BackupReason::Automatic); }).contains("fewer decisions"));
        QCOMPARE(matter.faults(), "Decision log");
        matter.restore(backupNamed(matter.place(), "latest"));
        QCOMPARE(matter.find("privilege:yes").size(), 1);
        QCOMPARE(matter.produce("second", "cherries").range, "ABC0000002");
    }

    void aWithdrawnWaiverStaysWithdrawn()
    {
        const BackedUpMatter matter;
        const std::vector<DocumentNumber> documents{0, 1};
        storeWaiver(Matter(matter.folder()).work().database(), documents, "Agreed", "ann");
        const Backup backup = matter.backUp();
        withdrawClearances(Matter(matter.folder()).work().database(), std::span(documents).first(1), "ann");
        matter.restore(backup);
        QCOMPARE(standingClearances(Matter(matter.folder()).work().database()).size(), 1);
    }

    void aCheckFindsThatAPurgeWasUndone()
    {
        const BackedUpMatter matter;
        const QByteArray older = readFile(matter.place().collection());
        purgeFrom(matter.folder(), 1, "lead", "Wrong client", {});
        matter.write("matter/collection.db", older);
        QVERIFY(matter.faults().contains("Decision log"));
    }

    void whatIsPurgedIsInNoBackupAndStaysPurged()
    {
        BackedUpMatter matter;
        matter.add({{"zygote.txt", "The zygote is legal. Nothing else."}, {"copy.txt", "The zygote is legal."}});
        const DocumentNumber number = matter.document("zygote.txt").number;
        matter.code("zygote.txt", "partly");
        matter.redact("zygote.txt", "The zygote is legal");
        storeMark(Matter(matter.folder()).work().database(), {number, privilegeField, "body", 14, 19, true}, "ann");
        storePassageNote(Matter(matter.folder()).work().database(), {number, "body", 4, 10, "What is this?", "ann"});
        matter.clear("copy.txt");
        matter.produce("out");
        const Backup backup = matter.backUp();

        purgeFrom(matter.folder(), 2, "lead", "Wrong client", {});
        QVERIFY(matter.restore(backup).contains("stays purged: 2 documents"));
        QCOMPARE(matter.state().coding.counts(responsiveField)["yes"], 3);
        QCOMPARE(matter.faults(), "");
        for (auto files = filesUnder(matter.folder()); const auto& [name, bytes] : files.asKeyValueRange())
            QVERIFY2(!bytes.contains("zygote"), qPrintable(name));
    }

    void whatAnotherMatterLentIsInNoBackup()
    {
        const BackedUpMatter matter;
        const auto seeds = [&] { return Matter(matter.folder()).work().database().local(); };
        storeSeed(Matter(matter.folder()).work().database(),
                  {.model = responsiveField, .kind = SeedKind::DropIns, .consent = "same"}, "Their zygote");
        const Backup backup = matter.backUp();
        QVERIFY(!readFile(backup.path).contains("zygote"));
        matter.restore(backup);
        QCOMPARE(seedContent(seeds(), 1), "Their zygote");
        matter.write("matter/work.db", "Gone");
        QVERIFY(matter.restore(backup).contains("Add it again"));
        QVERIFY(storedSeeds(seeds()).first().removed);
    }

    void aTeamsCopyIsNeverRestoredOver()
    {
        const BackedUpMatter matter;
        const Backup backup = matter.backUp();
        for (const QString& file : {matter.place().work(), matter.place().collection()})
            setWorkstationSetting(sqliteFile(file), addressSetting, "ann@server.invalid/acme");
        QVERIFY(refusal([&] { matter.backUp(); }).contains("team's matter"));
        for (const QByteArray& work : {readFile(matter.place().work()), QByteArray("Damaged")}) {
            matter.write("matter/work.db", work);
            QVERIFY(refusal([&] { matter.restore(backup); }).contains("team's matter"));
            QCOMPARE(readFile(matter.place().work()), work);
            QVERIFY(!needsRestore(matter.place()));
        }
    }

    void backsUpChangesEveryTenMinutes()
    {
        const BackedUpMatter matter;
        const auto countAfterRound = [&] { return backUpIfDue(matter.place()), backupsOf(matter.place()).size(); };
        QCOMPARE(countAfterRound(), 1);
        matter.code("a.txt", "yes");
        QCOMPARE(countAfterRound(), 1);

        const Backup first = backupsOf(matter.place()).first();
        const QString year = QString::number(first.time.date().year());
        QVERIFY(QDir(backupsFolder(matter.place())).rename(first.path, "2020" + first.name().mid(year.size()) + ".db"));
        QFile work(matter.place().work());
        QVERIFY(work.open(QIODevice::Append) &&
                work.setFileTime(QDate(2019, 1, 1).startOfDay(), QFile::FileModificationTime));
        work.close();
        QCOMPARE(countAfterRound(), 1);
        matter.code("b.txt", "yes");
        QCOMPARE(countAfterRound(), 2);
        QCOMPARE(backupsOf(matter.place()).first().decisions(), 8);
    }

    void thinsOutOnlyWhatWasMadeUnasked()
    {
        QList<Backup> kept{{"asked", QDate(2024, 1, 1).startOfDay(Qt::UTC), BackupReason::Requested}};
        for (int number = 1; number <= 60 * 144; ++number) {
            kept.prepend({QString::number(number), kept.last().time.addSecs(600LL * number)});
            for (const Backup& surplus : surplusBackups(kept))
                kept.removeIf([&](const Backup& one) { return one.path == surplus.path; });
        }
        QCOMPARE(kept.takeLast().path, "asked");
        QVERIFY(kept.size() <= 6 + 6 + 7 + 4);
        QCOMPARE(kept[5].time.secsTo(kept[0].time), 3000);
        QVERIFY(kept.last().time.daysTo(kept[0].time) >= 14);
    }

    void aCheckFindsDamage_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("harm");
        QTest::addColumn<QString>("faults");
        QTest::newRow("text") << "collection.db" << "UPDATE blocks SET zstd = substr(zstd, 2)" << "Text and originals";
        QTest::newRow("count") << "collection.db" << "UPDATE findings SET found = 4" << "Reconciliation";
        QTest::newRow("lost decision")
            << "work.db" << "DROP TRIGGER decisions_are_never_deleted;DELETE FROM decisions WHERE sequence = 2"
            << "Decision log";
        QTest::newRow("changed decision")
            << "work.db" << "DROP TRIGGER decisions_are_never_changed;UPDATE decisions SET choice = 'no'"
            << "Decision log";
        QTest::newRow("stray mark") << "work.db" << "INSERT INTO log_numbers VALUES (9, 1)" << "Decision log";
        QTest::newRow("production")
            << "work.db" << "DROP TRIGGER sent_items_are_never_deleted;DELETE FROM sent_items WHERE position = 1"
            << "Productions";
    }

    void aCheckFindsDamage()
    {
        QFETCH(const QString, file);
        QFETCH(const QString, harm);
        const BackedUpMatter matter;
        matter.produce("out");
        QCOMPARE(matter.faults(), "");
        for (const QString& sql : harm.split(';'))
            sqliteFile(matter.path("matter/" + file)).run(sql);
        QTEST(matter.faults(), "faults");
    }
};

QTEST_MAIN(BackupsTest)
#include "backups_test.moc"
