#include "engine/terms/list_file.h"
#include "engine/text/spreadsheet.h"
#include "tests/support/scratch.h"

#include <QStringEncoder>
#include <QTest>

using namespace winnow;

namespace {

const QStringList clean{"privi*", "\"legal advice\" W/5 counsel", "price cap", "Müller"};

QStringList textsOf(const ListFile& file)
{
    QStringList texts;
    std::ranges::transform(file.terms, std::back_inserter(texts), &Term::text);
    return texts;
}

/// The clean list with something before each line; "#" counts from 1 and "@" from "a".
QString marked(const QString& marker)
{
    QStringList lines;
    for (int i = 0; i < clean.size(); ++i)
        lines << QString(marker).replace('#', QString::number(i + 1)).replace('@', QChar('a' + i)) + clean[i];
    return lines.join('\n');
}

} // namespace

class ListFileTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsAListAsPeopleSaveIt_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("bytes");
        const QString lines = clean.join('\n');
        const auto text = [](const char* tag, const QString& content) {
            QTest::newRow(tag) << "terms.txt" << content.toUtf8();
        };
        text("clean", lines);
        text("blank lines", "\n\n" + clean.join("\r\n \r\n") + "\r\n\r\n");
        text("heading", "Term\n" + lines);
        text("title and heading", "Smith v. Jones\nExhibit A\n\nSearch terms\n" + lines);
        text("title", "Plaintiffs' Proposed Search Terms (March 2024)\n" + lines);
        text("any title above a heading", "Acme matter\n\nTERMS\n" + lines);
        text("any title above numbering", "Acme matter\n" + marked("#. "));
        text("columns", "Acme matter\nNo.\tSearch Term\tComment\n" + marked("#\t").replace('\n', "\tagreed\n"));
        for (const char* marker :
             {"#. ", "#.\t", "#) ", "(#) ", "#\t", "# ", "1.#. ", "@. ", "(@) ", "• ", "•\t", "- ", "* ", "o\t"})
            text(marker, marked(marker));
        QTest::newRow("Windows-1252") << "terms.txt" << lines.toLatin1();
        QTest::newRow("UTF-16") << "TERMS.TXT"
                                << QByteArray(
                                       QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(lines));
        QTest::newRow("CSV as typed") << "terms.csv" << lines.toUtf8();
        QTest::newRow("CSV from Excel")
            << "terms.csv"
            << QByteArray("Acme;;\r\n;;\r\nNr;Term;Note\r\n1;privi*;\r\n2;\"\"\"legal advice\"\" W/5 counsel\";x\r\n"
                          "3;price cap;\r\n4;Müller;\r\n");
    }

    void readsAListAsPeopleSaveIt()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, bytes);
        QCOMPARE(textsOf(readListFile(test::Scratch().write(name, bytes))), clean);
    }

    void readsEverySheetOfAWorkbook()
    {
        const test::Scratch scratch;
        writeXlsx(
            scratch.path("terms.xlsx"),
            {{"Theirs",
              {{"Their proposal"}, {"#", "Term"}, {7.0, clean[0]}, {"Pricing"}, {9.0, clean[1] + '\n' + clean[2]}},
              1},
             {"Ours", {{clean[3]}}, -1}});
        const ListFile file = readListFile(scratch.path("terms.xlsx"));
        QCOMPARE(textsOf(file), clean);
        QCOMPARE(termNumber(file.terms, 1), "9");
        QCOMPARE(file.notices.size(), 2);
        QVERIFY(file.notices[1].contains("Pricing"));
    }

    void takesNoTermForATitleOrAMarker()
    {
        for (const QStringList& terms : std::initializer_list<QStringList>{{"price cap", "terms", "refund"},
                                                                           {"terms and conditions", "refund"},
                                                                           {"search*", "refund"},
                                                                           {"terms"},
                                                                           {"J. Smith", "K. Lay"},
                                                                           {"(713) 853-1234", "(c) Enron"},
                                                                           {"10 year", "401(k)", "9/11"},
                                                                           {"* W/5 fraud", "* AND x"},
                                                                           {"Exhibit A", "refund"}}) {
            const ListFile file = readPastedList(terms.join('\n'));
            QCOMPARE(textsOf(file), terms);
            QCOMPARE(file.notices, {});
        }
    }

    void losesNoTermOfAnUntidyList()
    {
        const auto read = [](const QString& text) { return textsOf(readPastedList(text)).join('|'); };
        QCOMPARE(read("fraud\nprice fixing\n1. merger\n2.\n* * *\n3. privity"), "fraud|price fixing|merger|privity");
        QCOMPARE(read("fraud\nNo.\tTerm\n1\tterms\nTerm\tHits\nmerger\t120"), "fraud|terms|merger");
        QVERIFY(
            test::refusal([&] { read("No.\tTerm\tNo.\tTerm\n1\tfraud\t2\tprice"); }).contains("more than one column"));
        QCOMPARE(textsOf(readListFile(test::Scratch().write("cell.csv", "Term,Note\n\"P/L\nfraud W/5\nmerger\",x\n"))),
                 QStringList({"P/L", "fraud W/5 merger"}));

        QStringList many;
        for (int number = 1; number <= 120; ++number)
            many << QString("(%1) fraud").arg(number);
        QCOMPARE(textsOf(readPastedList(many.join('\n'))), QStringList(120, "fraud"));
    }

    void keepsWhatWasWritten()
    {
        const ListFile file = readPastedList("Search terms:\n(12) fraud*\n• “price cap”");
        QCOMPARE(file.written, QStringList({"(12) fraud*", "• “price cap”"}));
        QCOMPARE(file.terms[0].label, "12");
        QVERIFY(file.notices.value(0).contains("Search terms:"));
    }

    void refusesWhatItWouldHaveToGuess()
    {
        QVERIFY(test::refusal([] { readPastedList("fraud\tagreed\nrefund\tdisputed"); }).contains("several columns"));
        QVERIFY(test::refusal([] { readPastedList("No.\tTerm"); }).contains("no terms"));
        QVERIFY(test::refusal([] { readPastedList(" \n"); }).contains("no terms"));
        QVERIFY(test::refusal([] { readPastedList(QString("word\n").repeated(termLimit + 1)); }).contains("10,000"));
    }
};

QTEST_GUILESS_MAIN(ListFileTest)
#include "list_file_test.moc"
