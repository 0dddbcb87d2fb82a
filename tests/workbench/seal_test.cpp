#include "engine/text/file.h"
#include "engine/workbench/queues.h"
#include "engine/workbench/rankings.h"
#include "engine/workbench/seal.h"
#include "tests/support/matter.h"

#include <QDirIterator>
#include <QRandomGenerator>
#include <QTest>

using namespace winnow;
using namespace winnow::test;

class SealTest : public QObject {
    Q_OBJECT

    static void fill(const TestMatter& matter)
    {
        QByteArray rows = "id,subject,text\n";
        for (int row = 0; row < 400; ++row)
            rows +=
                QString("R%1,Topic %3,word%1 is in group%2 and set%3\n").arg(row).arg(row % 50).arg(row % 7).toUtf8();
        matter.load(rows);
        Matter(matter.folder()).work().record({{7, responsiveField, "yes"}, {8, responsiveField, "no"}}, "ann");
    }

    static auto answersOf(const TestMatter& matter)
    {
        const MatterState state = matter.state();
        state.snapshot->prepare();
        std::vector<std::vector<DocumentNumber>> answers{queueOrder(state, queueNamed(state, mainQueue))};
        for (const char* query : {"word* AND group7", "\"in group3\"", "group1* w/2 set2", "inclusive:yes"})
            answers.push_back(findDocuments(state, query, Order::Relevance).documents);
        return answers;
    }

    static void overwrite(const QString& path, const QByteArray& content)
    {
        QFile file(path);
        QVERIFY(file.open(QIODevice::WriteOnly) && file.write(content) == content.size());
    }

private Q_SLOTS:
    void anyDamageToAnyFileLeavesEveryAnswerAsItWas()
    {
        const TestMatter matter;
        fill(matter);
        const auto expected = answersOf(matter);
        QCOMPARE(expected[1].size(), 8U);

        QStringList files;
        for (QDirIterator entry(matter.path("matter/derived"), QDir::Files, QDirIterator::Subdirectories);
             entry.hasNext();)
            if (entry.nextFileInfo().size() > 0)
                files << entry.filePath();
        QVERIFY(files.size() > 8);
        QRandomGenerator random(5);
        for (const QString& file : files)
            for (int way = 0; way < 2; ++way) {
                QByteArray bytes = readFile(file);
                if (char& byte = bytes[random.bounded(bytes.size())]; way == 0)
                    byte = char(byte ^ 1 << random.bounded(8));
                else
                    bytes.fill(0);
                overwrite(file, bytes);
                QVERIFY2(answersOf(matter) == expected, qPrintable(file));
                QVERIFY2(readFile(file) != bytes, qPrintable(file));
            }
    }

    void aSoundCopyIsNotBuiltAgain()
    {
        const TestMatter matter;
        fill(matter);
        const QString tokens = matter.path("matter/derived/tokens");
        const QString witness = matter.write("matter/derived/witness.kept", "still here");
        overwrite(tokens, readFile(tokens));
        QVERIFY(!isIntact(indexSealOf({matter.folder()})));
        QCOMPARE(matter.find("word7"), QStringList{"R7"});
        QVERIFY(QFile::exists(witness));
        QVERIFY(isIntact(indexSealOf({matter.folder()})));
    }

    void whatADiskSpoilsIsFoundByReadingIt()
    {
        const Scratch scratch;
        const MatterFolder folder{scratch.path()};
        const QByteArray sound(3 << 20, 'a');
        const QString file = scratch.write("derived/large", sound);
        const QByteArray checksum = checksumOfFile(file);
        scratch.write("derived/large", sound.chopped(1) + 'b');
        sealIndex(folder);
        QVERIFY(verifyDerived(folder));

        // A seal with the file's present times and its former checksum.
        QByteArray lines = readFile(indexSealOf(folder));
        lines = lines.mid(lines.indexOf('\n') + 1).replace(checksumOfFile(file), checksum);
        keepDerived(folder, "seal", {}, lines);
        overwrite(indexSealOf(folder), readFile(scratch.path("derived/seal.kept")));
        QVERIFY(isIntact(indexSealOf(folder)));
        QVERIFY(!verifyDerived(folder));
        QVERIFY(!isIntact(indexSealOf(folder)));
    }
};

QTEST_GUILESS_MAIN(SealTest)
#include "seal_test.moc"
