#include "engine/text/tokenizer.h"

#include <QRandomGenerator>
#include <QTest>

using namespace winnow;

namespace {

/// The words, with "|" before a new sentence and "¶" before a new paragraph.
QString outline(const QString& text, std::string_view alsoLetters = {})
{
    QStringList parts;
    for (Tokenizer tokenizer(text, alsoLetters); tokenizer.next();) {
        if (!parts.isEmpty() && tokenizer.breakBefore() != Break::None)
            parts.append(tokenizer.breakBefore() == Break::Sentence ? "|" : "¶");
        parts.append(QString::fromStdString(tokenizer.word()));
    }
    return parts.join(u' ');
}

} // namespace

class TokenizerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void splits_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const QString& text, const QString& expected) {
            QTest::newRow(name) << text << expected;
        };
        row("no words", " -- ", "");
        row("punctuation", "Attorney-Client jane@example.com 9/11", "attorney client jane example com 9 11");
        row("underscores", "ENR_0042 a1", "enr_0042 a1");
        row("apostrophes", "don't don’t donʼt", "don t don t don t");
        row("accents", "RÉSUMÉ re\u0301sume\u0301 İzmir", "resume resume izmir");
        row("ligatures", "conﬁdential Œuvre Straße Łódź", "confidential oeuvre strasse lodz");
        row("invisible", "privi\u00ADleged co\u200Dunsel a\u200Bb c\u00A0d", "privileged counsel a b c d");
        row("wide and astral letters", "ＡＢＣ１ 𝐁old", "abc1 bold");
        row("symbols", "Acme™ x² ok👍go", "acme x ok go");
        row("Greek", "ΟΔΌΣ οδός", "οδοσ οδοσ");
        row("Chinese and Japanese", "合同abcです", "合 同 abc で す");
        row("half-width kana", "ｶﾞス", "ガ ス");
        row("Korean and Hindi", "계약 서류 किताब", "계약 서류 किताब");

        row("sentences", "Call me. Why? Now! Done", "call me | why | now | done");
        row("closing quote", "He said \"stop.\" We did", "he said stop | we did");
        row("abbreviations", "Mr. J. Smith of Acme Inc. wrote", "mr j smith of acme inc wrote");
        row("before a number", "See No. 5. I said no. Then", "see no 5 | i said no | then");
        row("decimals and hosts", "3.5 at enron.com today", "3 5 at enron com today");
        row("Chinese full stop", "好。是", "好 | 是");
        row("hard wrap", "legal\nadvice\r\nnow", "legal advice now");
        row("stop at a line's end", "one.\ntwo", "one | two");
        row("blank line", "one\n\ntwo\r\n \t\r\nthree", "one ¶ two ¶ three");
        row("quoted mail", "> one\n> two\n>\n> three", "one two ¶ three");
    }

    void splits()
    {
        QFETCH(QString, text);
        QTEST(outline(text), "expected");
    }

    void keepsWildcardsWhenAsked() { QCOMPARE(outline("Priv* wom?n ré*", "*?"), "priv* wom?n re*"); }

    void placesWordsInOrderInAnyText()
    {
        const QString alphabet = "aZ9_ .\n-é\u0301\u00AD\u200B\u3164合ﬁ𝐁"; // Its surrogates are also drawn singly.
        QRandomGenerator random(1);
        for (int trial = 0; trial < 2000; ++trial) {
            QString text;
            while (text.size() < 12)
                text += alphabet[random.bounded(alphabet.size())];
            qsizetype end = 0;
            for (Tokenizer tokenizer(text); tokenizer.next(); end = tokenizer.end()) {
                QVERIFY(end <= tokenizer.begin() && tokenizer.begin() < tokenizer.end());
                const QString source = text.mid(tokenizer.begin(), tokenizer.end() - tokenizer.begin());
                QVERIFY(wordsOf(source) == std::vector{tokenizer.word()});
            }
        }
    }
};

QTEST_GUILESS_MAIN(TokenizerTest)
#include "tokenizer_test.moc"
