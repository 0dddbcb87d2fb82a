#include "engine/text/dates.h"
#include "engine/text/decode.h"
#include "engine/text/yes_no.h"
#include "tests/support/scratch.h"

#include <QRandomGenerator>
#include <QTest>

using namespace winnow;
using test::refusal;

namespace {

QString iso(const QStringList& values, DateOrder order = DateOrder::Unknown, const QTimeZone& zone = QTimeZone(3600))
{
    QStringList texts;
    for (const QDateTime& date : readDates(values, zone, order))
        texts.append(date.toString(date.time().msec() ? Qt::ISODateWithMs : Qt::ISODate));
    return texts.join(u' ');
}

} // namespace

class ValuesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void decodes_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QByteArray>("charset");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const QByteArray& bytes, const QByteArray& charset, const QString& text) {
            QTest::newRow(name) << bytes << charset << text;
        };
        const auto hex = QByteArray::fromHex;
        row("empty", {}, "latin1", "");
        row("line ends", "a\r\nb\rc\n\r\r\nd", "", "a\nb\nc\n\n\nd");
        row("NUL", hex("61620063"), "", "abc");
        row("UTF-8 mark", hex("efbbbfc3a9"), "koi8-r", "é");
        row("UTF-8 mark alone", hex("efbbbf"), "", "");
        row("UTF-16LE mark", hex("fffee9000d000a00"), "", "é\n");
        row("UTF-16BE mark", hex("feff00e9"), "", "é");
        row("UTF-32LE mark", hex("fffe0000e9000000"), "", "é");
        row("UTF-32BE mark", hex("0000feff000000e9"), "", "é");
        row("UTF-16 unmarked", hex("610062001c20"), "", "ab“");
        row("UTF-16 declared", hex("61001c20"), "utf-16le", "a“");
        row("Korean", hex("b0e8bee08c63"), "ks_c_5601-1987", "계약똠");
        row("Korean superset", hex("8c63"), "euc-kr", "똠");
        row("Japanese", "\x1B$BF|K\\\x1B(B", "ISO-2022-JP", "日本");
        row("Chinese superset", hex("bacfcdace946"), "gb2312", "合同镕");
        row("Chinese that passes for UTF-8", hex("d6a3ceb0"), "gb2312", "郑伟");
        row("Latin-1 superset", "\x93hi\x94", "iso-8859-1", "“hi”");
        row("Latin-1 alias", "\x80", " Latin1 ", "€");
        row("Latin-2", hex("a3f364bc"), "iso-8859-2", "Łódź");
        row("UTF-8 called ASCII", "café", "ANSI_X3.4-1968", "café");
        row("UTF-8 called Latin-1", "café", "iso-8859-1", "café");
        row("UTF-8 called Chinese", "合同", "gb2312", "合同");
        row("UTF-8 cut short", QByteArray("합의서").chopped(1).prepend("계약 "), "", "계약 합의\uFFFD\uFFFD");
        row("Windows called ASCII", "caf\xE9", "us-ascii", "café");
        row("Windows called UTF-8", "caf\xE9 noir", "utf-8", "café noir");
        row("unknown name", "Mu\xF1oz", "x-unknown", "Muñoz");
        row("curly quotes", "\x93it\x92s\x94 \x96 \xA3", "", "“it’s” – £");
        row("many curly quotes", QByteArray("\x93Mu\xF1oz\x94 \xA7 \xA3 ").repeated(30), "",
            QString("“Muñoz” § £ ").repeated(30));
        row("Western names", QByteArray("Mu\xF1oz,S\xF8ren,Cr\xE8me\n").repeated(30), "",
            QString("Muñoz,Søren,Crème\n").repeated(30));
        row("Russian undeclared", hex("c4eee3eee2eef020efeef1f2e0e2eae820e1fbeb20efeee4efe8f1e0ed20e2f7e5f0e0"), "",
            "Договор поставки был подписан вчера");
    }

    void decodes()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(QByteArray, charset);
        QTEST(decodeText(bytes, charset), "expected");
    }

    void readsDate_data()
    {
        QTest::addColumn<QString>("expected");
        const auto rows = [](const QString& expected, std::initializer_list<const char*> values) {
            for (const char* value : values)
                QTest::newRow(value) << expected;
        };
        rows("2001-03-05T00:00:00+01:00",
             {"2001-03-05", "2001/3/5", "20010305", "5-Mar-2001", "05MAR01", "March 5, 2001",
              "Monday, the 5th of March 2001", " Mar. 5, '01 ", "3/5/2001 12:00 AM"});
        rows("2001-03-05T14:03:00+01:00",
             {"2001-03-05 14:03", "3/5/01 2:03 PM", "03.05.2001 14:03:00", "March 5, 2001 at 2:03\u202Fp.m.",
              "Mon Mar  5 14:03:00 2001", "14:03 5 Mar 2001"});
        rows("2001-03-05T14:03:00-07:00",
             {"Mon, 5 Mar 2001 14:03:00 -0700 (PDT)", "5 Mar 2001 14:03 PDT", "5 Mar 2001 14:03 (PDT)",
              "2001-03-05T14:03:00-07", "Mon Mar 05 14:03:00 MST 2001", "2001-03-05 14:03 GMT-7",
              "5 Mar 2001 14:03 -0700 PDT", "5 Mar 2001 14:03 -0700 (Pacific Daylight Time)"});
        rows("2001-03-05T14:03:00Z",
             {"2001-03-05T14:03:00Z", "20010305T140300Z", "5 Mar 01 14:03 UT", "2001-03-05 14:03 UTC"});
        rows("2001-03-05T12:00:00+05:30", {"2001-03-05T12:00:00.000000+05:30", "3/5/2001 12pm +0530"});
        rows("1987-02-26T15:01:01.790+01:00", {"26-FEB-1987 15:01:01.79", "2/26/87 3:01:01.79 PM"});
        rows("", {" ", "n/a", "2001", "March 2001", "36955", "2/30/2001", "00/00/0000", "0001-01-01", "3/5/201",
                  "3/5/2001 25:00", "3/5/2001 14:03 AM", "3/5/2001 14:03 IST", "3/5/2001 14:03 (IST)",
                  "3/5/2001 14:03 +9900", "3/5/2001 - 3/6/2001", "before 3/5/2001", "3/5/2001?"});
    }

    void readsDate() { QTEST(iso({QTest::currentDataTag()}, DateOrder::MonthFirst), "expected"); }

    void columnSettlesTheOrder()
    {
        QCOMPARE(iso({"05.03.2001", "", "13.03.2001"}), "2001-03-05T00:00:00+01:00  2001-03-13T00:00:00+01:00");
        QCOMPARE(iso({"5/3/2001", "3/13/2001"}), "2001-05-03T00:00:00+01:00 2001-03-13T00:00:00+01:00");
        QCOMPARE(iso({"5/3/2001"}, DateOrder::DayFirst), "2001-03-05T00:00:00+01:00");
        QCOMPARE(iso({"3/3/2001"}), "2001-03-03T00:00:00+01:00");
    }

    void refusesToGuessTheOrder()
    {
        QCOMPARE(refusal<AmbiguousDate>([] { iso({"2001-03-13", "13 Mar 2001", "3/5/2001"}); }),
                 "The date \"3/5/2001\" could be March 5, 2001 or May 3, 2001.");
        QVERIFY(refusal([] { iso({"13/3/2001", "3/14/2001"}); }).contains("two ways"));
        QVERIFY(refusal([] { iso({"13/3/2001"}, DateOrder::MonthFirst); }).contains("13/3/2001"));
        QVERIFY(refusal([] { iso({"3/13/2001"}, DateOrder::DayFirst); }).contains("3/13/2001"));
    }

    void readsYesAndNo()
    {
        for (const QString cell : {"Y", "yes", "TRUE", "x", "1", "1.0", "1,00", "1E+00", "１"})
            QVERIFY2(yesOrNo(cell) == true, qPrintable(cell));
        for (const QString cell : {"N", " No ", "false", "0", "0.0", "0E+00"})
            QVERIFY2(yesOrNo(cell) == false, qPrintable(cell));
        for (const QString cell : {"", "n/a", "NaN", "-1", "10", "0.5", "1.000", "1e1", "yes?"})
            QVERIFY2(!yesOrNo(cell).has_value(), qPrintable(cell));
    }

    void followsDaylightSaving()
    {
        QCOMPARE(iso({"2001-01-05 09:00", "2001-07-05 09:00", "2001-04-01 02:30"}, DateOrder::Unknown,
                     QTimeZone("America/Chicago")),
                 "2001-01-05T09:00:00-06:00 2001-07-05T09:00:00-05:00 2001-04-01T03:30:00-05:00");
    }

    void datesSurviveARoundTrip()
    {
        QRandomGenerator random(1);
        for (const char* format : {"yyyy-MM-ddTHH:mm:ss", "ddd, d MMM yyyy HH:mm:ss", "M/d/yy h:mm:ss AP",
                                   "dd.MM.yyyy H:mm:ss", "MMMM d, yyyy h:mm:ss ap", "yyyyMMddTHHmmss"}) {
            QStringList values;
            std::vector<QDateTime> expected;
            while (values.size() < 300) {
                const int hours = random.bounded(-11, 13);
                expected.push_back(
                    QDateTime::fromSecsSinceEpoch(random.bounded(2'000'000'000), Qt::OffsetFromUTC, hours * 3600));
                values.append(QLocale::c().toString(expected.back(), format) + QString::asprintf(" %+03d00", hours));
            }
            QVERIFY2(readDates(values, QTimeZone::utc(), DateOrder::Unknown) == expected, format);
        }
    }
};

QTEST_GUILESS_MAIN(ValuesTest)
#include "values_test.moc"
