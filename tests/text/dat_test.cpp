#include "engine/text/dat.h"
#include "tests/support/scratch.h"

#include <QStringEncoder>
#include <QTest>
#include <random>

using namespace winnow;
using namespace winnow::test;

namespace {

QString shown(const QByteArray& file)
{
    const Scratch scratch;
    const Table table = readTable(scratch.write("load.dat", file), {"id"});
    QStringList lines{table.header.join('/')};
    for (const TableRow& row : table.rows)
        lines << row.cells.join('/');
    return lines.join(" # ");
}

} // namespace

class DatTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsEveryDialectAlike_data()
    {
        QTest::addColumn<QByteArray>("file");
        const QString clean =
            "þIDþ\024þNameþ\024þNoteþ\r\nþA1þ\024þZoë, Þór | coþ\024þþ\r\nþA2þ\024þþ\024þa \"b\"þ\r\n";
        QTest::newRow("UTF-8") << clean.toUtf8();
        QTest::newRow("marked") << "\xEF\xBB\xBF" + clean.toUtf8();
        QTest::newRow("Windows-1252") << clean.toLatin1();
        QTest::newRow("UTF-16LE") << QByteArray(QStringEncoder(QStringEncoder::Utf16LE)(QChar(0xFEFF) + clean));
        QTest::newRow("UTF-16BE") << QByteArray(QStringEncoder(QStringEncoder::Utf16BE)(QChar(0xFEFF) + clean));
        QTest::newRow("unmarked UTF-16") << QByteArray(QStringEncoder(QStringEncoder::Utf16LE)(clean));
        QTest::newRow("title") << ("Volume 1, second try\r\n\r\n" + clean + "\r\n\x1A").toLatin1();
        QTest::newRow("pilcrow") << QString(clean).replace('\024', u'¶').toUtf8();
        QTest::newRow("comma") << QString(clean).replace('\024', ',').toUtf8();
        QTest::newRow("pipe and caret") << QString(clean).replace('\024', '|').replace(u'þ', '^').toUtf8();
        QTest::newRow("no quotes") << QString(clean).remove(u'þ').toUtf8();
    }

    void readsEveryDialectAlike()
    {
        QFETCH(QByteArray, file);
        QCOMPARE(shown(file), "ID/Name/Note # A1/Zoë, Þór | co/ # A2//a \"b\"");
    }

    void leavesCsvWithStrangeTextAlone() { QCOMPARE(shown("id,text\nA,\"x\ny\024z\"\n"), "id/text # A/x\ny\024z"); }

    void refusesDamagedRows()
    {
        const QByteArray header = datHeader({"ID", "Name"});
        QVERIFY(refusal([&] { shown(header + "þAþ\024þcut"); }).contains("row 2 has a quote that is not closed"));
        QVERIFY(refusal([&] { shown(header + "þA\024þBþ\n"); }).contains("row 2 has a quote that is not closed"));
        QVERIFY(refusal([&] { shown(header + "þAþ\024þBþ\nþCþ\n"); }).contains("row 3 has 1 of the header's 2 cells"));
    }

    void readsBackWhatItWrites()
    {
        std::mt19937 random(7);
        const QString letters = "aþþ \"|,\n\r\024\t語";
        QByteArray file = datHeader({"id", "one", "two"});
        QList<QStringList> expected;
        for (int row = 0; row < 2000; ++row) {
            QStringList cells{QString::number(row), {}, {}};
            for (auto left = random() % 12; left > 0; --left)
                cells[1 + int(random() % 2)] += letters[qsizetype(random() % size_t(letters.size()))];
            file += datLine(cells);
            for (QString& cell : cells)
                cell = cell.replace("\r\n", "®").replace('\r', "®").replace('\n', "®").replace('\024', ' ').trimmed();
            expected << cells;
        }
        const Scratch scratch;
        QList<QStringList> read;
        for (const TableRow& row : readTable(scratch.write("load.dat", file), {"id"}).rows)
            read << row.cells;
        QCOMPARE(read, expected);
    }
};

QTEST_GUILESS_MAIN(DatTest)
#include "dat_test.moc"
