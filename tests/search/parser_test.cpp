#include "tests/search/corpus.h"

#include <QTest>

using namespace winnow;
using namespace winnow::test;

namespace {

QString readingOf(const QString& text)
{
    return describe(parseQuery(text, fields()));
}

QueryError errorOf(const QString& text)
{
    try {
        return {"Read as " + readingOf(text), 0, 0};
    } catch (const QueryError& error) {
        return error;
    }
}

/// Takes each row's name from its first column.
void addRows(const QList<QStringList>& rows)
{
    for (const QStringList& row : rows)
        for (QTestData& data = QTest::newRow(qUtf8Printable(row.first())); const QString& cell : row)
            data << cell;
}

} // namespace

class ParserTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void reads_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("reading");
        addRows({
            {"Side Letter", R"("side letter")"},
            {R"("buy or sell")", R"("buy or sell")"},
            {R"("not")", R"("not")"},
            {"pat@firm.example", R"("pat firm example")"},
            {"24/7", R"("24 7")"},
            {"Re: lunch at 12:30", R"("re lunch at 12 30")"},
            {"https://firm.example", R"("https firm example")"},
            {"indemni!", "indemni*"},
            {"15% off", R"("15 off")"},
            {"Café~ OR SUB%POENA OR q=", "cafe~ OR sub%poena OR q="},
            {"a and b Or c", "a AND (b OR c)"},
            {"a AND (b AND c)", "a AND b AND c"},
            {"a NOT b", "a AND NOT b"},
            {"a OR NOT b", "a OR (NOT b)"},
            {"NOT NOT a", "NOT (NOT a)"},
            {"NOT a w/2 b", "NOT (a W/2 b)"},
            {"a W/2 b OR NOT c", "(a W/2 b) OR (NOT c)"},
            {"a near/2 b /3 c pre/4 d", "((a W/2 b) W/3 c) PRE/4 d"},
            {"a AND b /S c", "a AND (b /s c)"},
            {"a not w/p b", "a NOT /p b"},
            {"a NOT W/0 a b", R"(a NOT W/0 "a b")"},
            {"(a AND b) W/1000000 c", "(a AND b) W/1000000 c"},
            {R"("w" /5 b)", R"("w" W/5 b)"},
            {"FROM:pat to: lee draft", "from:pat AND to:lee AND draft"},
            {"subject:(a b OR c)", R"(subject:"a b" OR subject:c)"},
            {"cc:or", R"(cc:"or")"},
            {R"(keep:"1 2" keep:"" keep:A-1.2)", R"(keep:"1 2" AND keep:"" AND keep:A-1.2)"},
            {"[EXTERNAL] offer", R"("external offer")"},
            {"“a [b”", R"("a b")"},
            {"合同*", R"("合 同")"},
            {"*𠮷田**", R"("𠮷 田")"},
            {"coŀlegi", "coŀlegi"},
            // As pasted from other programs.
            {"„buy or sell“\u00A0AND\u00A0«x»", R"("buy or sell" AND x)"},
            {"‘buyer’s terms and conditions’ OR 'a or b'", R"("buyer s terms and conditions" OR "a or b")"},
            {"'90s OR sellers'", "90s OR sellers"},
            {"'tis OR 'twas", "tis OR twas"},
            {"\uFEFF(a \u200EOR\u200E b)\u200BAND\u200Bc W/\u00AD5 d", "(a OR b) AND (c W/5 d)"},
            {"（a AND b） OR c", "(a AND b) OR c"},
            {"indemni＊ OR warrant∗", "indemni* OR warrant*"},
            {"• rebate", "rebate"},
        });
    }

    void reads()
    {
        QFETCH(QString, text);
        QFETCH(QString, reading);
        QCOMPARE(readingOf(text), reading);
        QCOMPARE(readingOf(reading), reading);
    }

    void refuses_data()
    {
        QTest::addColumn<QString>("marked"); // With ⟦ and ⟧ around what is underlined.
        QTest::addColumn<QString>("cause");
        addRows({
            {" ⟦⟧", "empty"},
            {"a AND ⟦(⟧b", "never closed"},
            {"a⟦)⟧", "never opened"},
            {"a OR ⟦“b c⟧", "never closed"},
            {"a ⟦OR⟧", "needed after"},
            {"⟦AND⟧ a", "needed before"},
            {"⟦(⟧)", "needed after"},
            {"a ⟦NOT W/3⟧", "needed after"},
            {"⟦to:⟧", "needed after"},
            {"(a) ⟦b⟧", "AND, OR or a distance"},
            {"a ⟦W/x⟧ b", "needs a distance"},
            {"a ⟦pre/s⟧ b", "needs a distance"},
            {"a ⟦W /5⟧ b", "without the space"},
            {"a ⟦W/0⟧ b", "runs from 1"},
            {"a ⟦W/1000001⟧ b", "runs from 1"},
            {"a ⟦/99999999999999999999999⟧ b", "runs from 1"},
            {"a AND ⟦&⟧", "no word"},
            {R"(⟦""⟧)", "no word"},
            {"⟦a*~⟧", "not two of them"},
            {"⟦a!b⟧", "only end a word"},
            {"⟦form:⟧pat", "no field"},
            {"⟦विषय:⟧pat", "no field"},
            {"to:(⟦cc:⟧a)", "cannot stand inside"},
            {"keep:⟦bad⟧", "no number"},
            {"a W/2 ⟦keep:1⟧", "not part of the text"},
            {"a W/2 (b OR ⟦NOT c⟧)", "NOT cannot stand"},
            {"(a AND b) W/2 ⟦(c AND d)⟧", "AND group"},
            {"⟦(a AND b)⟧ NOT W/2 c", "AND group"},
            {"a W/2 (b OR ⟦(c AND d)⟧)", "AND group"},
            {"⟦[a⟧ AND b] OR c", "round parentheses"},
            {"x AND ⟦a OR b /s c⟧", "two ways"},
        });
    }

    void refuses()
    {
        QFETCH(QString, marked);
        QFETCH(QString, cause);
        QString text = QString(marked).remove(u'⟦').remove(u'⟧');
        const QueryError error = errorOf(text);
        QVERIFY2(error.message().contains(cause), qUtf8Printable(error.message()));
        QCOMPARE(text.insert(error.end, u'⟧').insert(error.begin, u'⟦'), marked);
    }

    void offersBothReadings_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("orFirst");
        QTest::addColumn<QString>("orLast");
        addRows({
            {"a OR b W/5 c", "(a OR b) W/5 c", "a OR (b W/5 c)"},
            {"a W/5 b OR c OR d AND e", "a W/5 (b OR c OR d) AND e", "(a W/5 b) OR c OR d AND e"},
            {"a OR b W/5 c OR d", "(a OR b) W/5 (c OR d)", "a OR (b W/5 c) OR d"},
            {"a W/5 b OR c W/5 d", "a W/5 (b OR c) W/5 d", "(a W/5 b) OR (c W/5 d)"},
            {"a OR b W/5 c W/5 d", "(a OR b) W/5 c W/5 d", "a OR (b W/5 c W/5 d)"},
            {"NOT a OR b", "NOT (a OR b)", "(NOT a) OR b"},
            {"NOT a OR NOT b", "NOT (a OR NOT b)", "(NOT a) OR (NOT b)"},
            {"x NOT a OR b", "x NOT (a OR b)", "x AND (NOT a) OR b"},
            {"x to:a OR b /s c", "x AND (to:a OR b) /s c", "x to:a OR (b /s c)"},
        });
    }

    void offersBothReadings()
    {
        QFETCH(QString, text);
        QFETCH(QString, orFirst);
        QFETCH(QString, orLast);
        QCOMPARE(errorOf(text).readings, QStringList({orFirst, orLast}));
        QVERIFY(readingOf(orFirst) != readingOf(orLast));
    }

    void nestsToTheLimitAndNoFurther()
    {
        const QList<std::function<QString(int)>> shapes{
            [](int depth) { return QString(depth, u'(') + 'a' + QString(depth, u')'); },
            [](int depth) { return series("NOT ", {}, depth) + 'a'; },
            [](int depth) { return series("a", " W/2 ", depth + 1); },
            [](int depth) { return series("a AND b OR (", {}, depth / 2) + 'c' + series(")", {}, depth / 2); }};
        for (const auto& shape : shapes) {
            const QString reading = readingOf(shape(queryDepthLimit));
            QCOMPARE(readingOf(reading), reading);
            for (const int depth : {queryDepthLimit + 2, 10'000})
                QVERIFY(errorOf(shape(depth)).message().contains("at most 100 deep"));
        }
    }

    void limitsLengths()
    {
        QCOMPARE(parseQuery(series("a", " OR ", 40'000)).operands.size(), 40'000);
        QCOMPARE(parseQuery(QString(queryLengthLimit, u'a')).words.size(), 1);
        QCOMPARE(errorOf(QString(queryLengthLimit + 1, u'a')).begin, queryLengthLimit);
        QCOMPARE(parseQuery(QString(patternLengthLimit - 1, u'я') + '%').words.size(), 1);
        QVERIFY(errorOf(QString(patternLengthLimit, u'я') + '%').message().contains("at most 100 characters"));
    }

    void locatesAnErrorInWords()
    {
        QCOMPARE(locatedMessage(errorOf("a AND (b"), "a AND (b"),
                 "At character 7, “(”: This parenthesis is never closed.");
        QCOMPARE(locatedMessage(errorOf(""), ""), "The search is empty.");
    }

    void knowsWhatRevealsWorkProduct()
    {
        QVERIFY(usesWorkProduct(parseQuery("a AND NOT (b OR unready:1)", fields())));
        QVERIFY(!usesWorkProduct(parseQuery("to:a keep:1", fields())));
    }
};

QTEST_GUILESS_MAIN(ParserTest)
#include "parser_test.moc"
