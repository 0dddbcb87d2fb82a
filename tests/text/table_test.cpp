#include "engine/text/file.h"
#include "engine/text/lines.h"
#include "engine/text/spreadsheet.h"
#include "tests/support/scratch.h"

#include <QRandomGenerator>
#include <QTest>
#include <cmath>

using namespace winnow;
using test::refusal;

namespace {

/// "2[a][b] 3[c][d]": each row's number and cells.
QString outline(const std::vector<TableRow>& rows)
{
    QStringList parts;
    for (const TableRow& row : rows)
        parts.append(QString::number(row.number) + u'[' + row.cells.join("][") + u']');
    return parts.join(u' ');
}

void addColumns()
{
    QTest::addColumn<QByteArray>("content");
    QTest::addColumn<QString>("expected");
}

void row(const char* name, const QByteArray& content, const QString& expected)
{
    QTest::newRow(name) << content << expected;
}

} // namespace

class TableTest : public QObject {
    Q_OBJECT

    test::Scratch m_scratch;

    Table read(const QByteArray& content) { return readTable(m_scratch.write("table.csv", content), {"id", "text"}); }

private Q_SLOTS:
    void readsCsv_data()
    {
        addColumns();
        row("commas", "id,text\r\n1,a;b\r\n", "2[1][a;b]");
        row("semicolons", "ID;Text\n1;a, b, c", "2[1][a, b, c]");
        row("tabs", "id\tnote\ttext\n1\t\t\"a\"", "2[1][][a]");
        row("pipes", "id|text\n1|a", "2[1][a]");
        row("declared separator", "\xEF\xBB\xBFsep=^\nid^text\n1^a", "2[1][a]");
        row("quotes", "id,text\n1, \"a,\r\n\"\"b\"\"\" \n2,\"\"", "2[1][a,\n\"b\"] 3[2][]");
        row("stray quotes", "id,text\n1,5\" disk\n2,\"a\" or \"b\"", "2[1][5\" disk] 3[2][\"a\" or \"b\"]");
        row("titles and gaps", "Export, by ID\n\nid,text,,\n,,,\n 1 , a ,,\n2\n\x1A", "5[1][a] 6[2][]");
        row("title like a name", "Text\nid,note\n1,a", "3[1][a]");
        row("title with a stray quote", "5\" disks,\"a\"\nid,text\n1,a", "3[1][a]");
        row("one column", "text\na, b; c\n\"d, e\"\ntext, f", "2[a, b; c] 3[d, e] 4[text, f]");
        row("one column, then a name", "text\ntext, f\ng", "2[text, f] 3[g]");
        row("no header", "a,b\n1,2", "");
        row("empty", "", "");
    }

    void readsCsv()
    {
        QFETCH(QByteArray, content);
        QTEST(outline(read(content).rows), "expected");
    }

    void refusesMalformedFile_data()
    {
        addColumns();
        row("unclosed quote", "id,text\n1,\"a\nb\"\n2,\"c\n3,d", "row 3 has a quote");
        row("quote closed by a later row", "id,text\n1,\"a\n2,\"b\"", "row 2 has a quote");
        row("extra cell", "id,text,\n1,a, b", "row 2 has 3 cells");
        row("repeated name", "Title\nid,text,ID\n", "row 2 names the column \"ID\" twice");
        row("old Excel", "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1", "old .xls");
        row("cut workbook", readFile(QFINDTESTDATA("text/data/values.xlsx")).left(3000), "damaged");
        row("formula", readFile(QFINDTESTDATA("text/data/uncalculated.xlsx")), "row 2 of the sheet \"Sums\"");
        row("Word", readFile(QFINDTESTDATA("text/data/terms.docx")), "Word document");
    }

    void refusesMalformedFile()
    {
        QFETCH(QByteArray, content);
        QFETCH(QString, expected);
        const QString message = refusal([&] { read(content); });
        QVERIFY2(message.contains(expected) && message.contains("table.csv"), qPrintable(message));
    }

    void findsColumnsByKey()
    {
        const Table table = read("id,,DATE_SENT,Date\n");
        QCOMPARE(table.column({"Sent", "Date Sent", "Date"}), 2);
        QCOMPARE(table.column({"#", "text"}), -1);
    }

    void readsHugeCell()
    {
        const Table table = read("id,text\n1,\"" + QByteArray("a, \"\"b\"\"\r\n.").repeated(2'000'000) + "\"\n2,c");
        QCOMPARE(table.rows.size(), 2U);
        QVERIFY(table.rows[0].cells[1] == QString("a, \"b\"\n.").repeated(2'000'000));
    }

    void csvSurvivesARoundTrip()
    {
        const QString alphabet = "aé合\"\",;|\t\n ";
        QRandomGenerator random(1);
        for (int trial = 0; trial < 500; ++trial) {
            const QStringList header = QStringList{"id", "text", "note"}.first(1 + trial % 3);
            QByteArray content = csvLine(header);
            std::vector<TableRow> expected;
            for (int number = 2; number < 6; ++number) {
                QStringList cells(header.size());
                for (QString& cell : cells) {
                    for (int length = random.bounded(6); length > 0; --length)
                        cell += alphabet[random.bounded(alphabet.size())];
                    cell = cell.trimmed();
                }
                content += csvLine(cells);
                if (cells.count(QString()) < cells.size())
                    expected.push_back({number, cells});
            }
            QCOMPARE(outline(read(content).rows), outline(expected));
        }
    }

    void readsWorkbookWhateverItsName()
    {
        const QString path = m_scratch.write("values.csv", readFile(QFINDTESTDATA("text/data/values.xlsx")));
        QCOMPARE(outline(readTable(path, {"name", "value"}).rows),
                 "4[text][café\nau lait][] 5[rich][half bold][] 6[inline][in place][] 7[whole][1234567890123][] "
                 "8[fraction][0.3][] 9[padded][000042][] 10[money][1500][] 11[formula][2][] 12[flag][TRUE][] "
                 "13[date][2001-03-05][] 14[moment][2001-03-05T14:03:59][] 15[time][09:30:00][] 16[gap][][last]");
        QVERIFY(refusal([&] { readTable(path, {"name"}); }).contains("\"Cover\" and \"Values\""));
        QCOMPARE(outline(readTable(QFINDTESTDATA("text/data/from1904.xlsx"), {"date"}).rows), "2[2001-03-05]");
    }

    void readsCsvList_data()
    {
        addColumns();
        row("from Excel", "\"\"\"legal advice\"\" W/5 x\"\n\"a, b\"\nc", "1[\"legal advice\" W/5 x] 2[a, b] 3[c]");
        row("typed", "\"legal advice\" W/5 x\n\n\"a, b and c\"\nd, e",
            "1[\"legal advice\" W/5 x] 3[\"a, b and c\"] 4[d, e]");
        row("typed phrases", "\"terms and conditions\"\n\"x or y\"", "1[\"terms and conditions\"] 2[\"x or y\"]");
        row("typed phrases under a header", "Term\n\"x or y\"", "1[Term] 2[\"x or y\"]");
        row("typed into Excel's file", "\"\"\"a\"\" b\"\n\"c\" d", "1[\"a\" b] 2[\"c\" d]");
        row("typed columns", "Term,Note\nx AND \"Smith, J\",new\n\"a\" b,",
            "1[Term][Note] 2[x AND \"Smith, J\"][new] 3[\"a\" b]");
        row("typed commas", "Smith, John\nJones, Ann", "1[Smith, John] 2[Jones, Ann]");
        row("unclosed quote", "\"a b\nc\n\"d\" e", "1[\"a b] 2[c] 3[\"d\" e]");
        row("unclosed and unopened quote", "\"a b\nc\nd\"\n\"e\" f", "1[\"a b] 2[c] 3[d\"] 4[\"e\" f]");
        row("all quoted", "\"No\";\"Term\"\n1;\"a OR b\"", "1[No][Term] 2[1][a OR b]");
        row("columns without a header", "1,a\n2,\"b\nc\"", "1[1][a] 2[2][b\nc]");
        row("commas under one name", "Term\na,b\nc,d", "1[Term] 2[a,b] 3[c,d]");
    }

    void readsCsvList()
    {
        QFETCH(QByteArray, content);
        QTEST(outline(readRows(m_scratch.write("terms.CSV", content), {"term"})), "expected");
    }

    void readsOtherLists()
    {
        QCOMPARE(outline(readRows(m_scratch.write("terms.txt", "\"a, b\"\r\n \r\n\"\"c\"\";d"), {})),
                 "1[\"a, b\"] 3[\"\"c\"\";d]");
        QCOMPARE(outline(readRows(QFINDTESTDATA("text/data/terms.docx"), {})),
                 "1[Proposed terms] 3[“legal advice” W/5 x] 4[second line] 5[price W/5 fix*] 7[attorney-client] "
                 "8[No.][Term][Note] 9[][recall\nretrofit] 10[wide][][agreed] 11[last]");
        const std::vector<TableRow> rows = readRows(QFINDTESTDATA("text/data/values.xlsx"), {});
        QCOMPARE(rows.front().sheet, "Cover");
        QCOMPARE(rows.back().sheet, "Values");
        QVERIFY(refusal([&] { readRows(m_scratch.path("absent.txt"), {}); }).contains("absent.txt"));
    }

    void writesSpreadsheets()
    {
        const std::vector<Sheet> sheets{{"Hits: a/b", {{"Term", "Hits"}, {"=SUM(A1)", -2.5}, {"é_x000A_,", 1e6}}, 0},
                                        {"Hits: a/b", {{"007", std::nan("")}}, -1}};
        writeXlsx(m_scratch.path("é.xlsx"), sheets);
        const std::vector<TableRow> rows = readRows(m_scratch.path("é.xlsx"), {});
        QCOMPARE(outline(rows), "1[Term][Hits] 2[=SUM(A1)][-2.5] 3[é_x000A_,][1000000] 1[007]");
        QCOMPARE(rows.back().sheet, "Hits a b 2");

        writeCsv(m_scratch.path("out.csv"), sheets);
        QCOMPARE(readFile(m_scratch.path("out.csv")),
                 "\xEF\xBB\xBFTerm,Hits\r\n'=SUM(A1),-2.5\r\n\"é_x000A_,\",1000000\r\n\r\n007,\r\n");
    }

    void failedSaveKeepsTheOldFile()
    {
        const QString path = m_scratch.write("kept.xlsx", "old");
        QVERIFY(refusal<Error>([&] { writeXlsx(path, {{"Long", {{QString(40000, u'a')}}}}); }).contains("row 1"));
        QCOMPARE(readFile(path), "old");
        QVERIFY(refusal<Error>([&] { writeCsv(m_scratch.path("absent/a.csv"), {}); }).contains("a.csv"));
    }
};

QTEST_GUILESS_MAIN(TableTest)
#include "table_test.moc"
