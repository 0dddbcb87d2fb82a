#include "tests/search/corpus.h"

#include <QTest>

using namespace winnow;
using namespace winnow::test;

namespace {

Spans occurrencesIn(const Corpus& corpus, const QString& query)
{
    const Matcher matcher = corpus.matcher({query});
    Scan scan(matcher);
    scan.load(0);
    return scan.occurrences(0);
}

/// `form` with each number below `count` in it, joined by `separator`.
QString numbered(const QString& form, const QString& separator, int count)
{
    QStringList words;
    for (int i = 0; i < count; ++i)
        words << form.arg(i);
    return words.join(separator);
}

} // namespace

class SearchTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void highlights_data()
    {
        QTest::addColumn<QString>("query");
        QTest::addColumn<QString>("marked"); // The text, with brackets around each occurrence.
        const auto row = [](const char* query, const QString& marked) { QTest::newRow(query) << query << marked; };
        row("side letter", "a [Side-Letter], a letter side, a [side\nletter]");
        row("resume OR office", "[RÉSUMÉ] [oﬃce] [of\u00ADfice] offices");
        row("合同", "本[合同]与同合");
        row("*demn*", "[indemnity] [condemn] demon");
        row("b?nd", "[bond] [bänd] [bяnd] bnd blend");
        row("q= 20==", "[Q3 2019] qa 2019 q3 201");
        row("deny~", "[denied] [denies] denial");
        row("sub%poena", "[subpena] [subpoenas] [subpoema] subpeona supoena");
        row("sub%%poena", "[subpeona] sub");
        row("gas W/2 oil", "[oil] x [gas] x x oil");
        row("gas W/9 gas", "gas");
        row("gas PRE/2 oil", "oil [gas] x [oil] gas");
        row("crude oil W/1 oil price", "crude oil price, x, [crude oil] [oil price]");
        row("(gas W/3 oil) W/1 tax", "[gas] oil x [oil] [tax]");
        row("(gas W/3 oil) W/9 tax", "gas tax oil");
        row("(gas AND oil) W/1 tax", "gas tax x tax oil x [gas] [tax] [oil]");
        row("((gas AND oil) W/2 tax) W/1 due", "gas oil tax x x gas [gas] [oil] [tax] [due]");
        row("gas NOT W/1 natural gas", "natural gas gas [gas]");
        row("gas NOT W/0 natural gas", "natural gas [gas]");
        row("gas NOT PRE/1 oil", "gas oil [gas]");
        row("tax NOT W/1 (gas AND oil)", "gas tax oil [tax]");
        row("gas /s oil", "Gas. [Oil] from Dr. Lee,\nand [gas]\n\noil");
        row("gas /p oil", "[Gas]. [Oil]\n\ngas");
        row("gas OR (oil AND tax)", "[gas] oil");
        row("gas AND NOT (oil AND tax)", "[gas] oil");
    }

    void highlights()
    {
        QFETCH(QString, query);
        QFETCH(QString, marked);
        QString text = QString(marked).remove(u'[').remove(u']');
        const Corpus corpus(text);
        const std::vector<TextRange> ranges = locate(corpus[0], occurrencesIn(corpus, query));
        for (auto range = ranges.rbegin(); range != ranges.rend(); ++range)
            text.insert(range->end, u']').insert(range->begin, u'[');
        QCOMPARE(text, marked);
        QCOMPARE(search(corpus.matcher({query})).testBit(0), !ranges.empty());
    }

    void expandsToEveryWordThatMatches()
    {
        Vocabulary vocabulary;
        for (const QString& root : QString("d t sk l ic us s fl possi rel hop run news succe gener я 京").split(' '))
            for (const QString& ending : QString(" e y ie ies ied ying ing ning ed ed s ly bility bilities ble bly "
                                                 "ational ate ization ize iveness ous ously ency encies ence ful")
                                             .split(' '))
                vocabulary.add((root + ending).toStdString());
        for (WordId word = 0; word < vocabulary.size(); ++word) {
            const std::string text(vocabulary[word]);
            for (const std::string& form : {text + '~', text + '%', '%' + text, '*' + text, "?*" + text + '*'}) {
                const Pattern pattern(form);
                std::vector<WordId> expected;
                for (WordId other = 0; other < vocabulary.size(); ++other)
                    if (pattern.matches(vocabulary[other]))
                        expected.push_back(other);
                QVERIFY2(pattern.expand(vocabulary) == expected, form.c_str());
            }
        }
    }

    void searchesAnEmptyIndex()
    {
        const Corpus corpus(std::vector<Document>{});
        QCOMPARE(search(corpus.matcher({"* OR NOT a"})).size(), 0);
        QCOMPARE(countHits(corpus.matcher({"*"}), corpus.all())[0].occurrences, 0);
    }

    void countsBroadQueriesInFull()
    {
        const Corpus corpus(numbered("w%1", " ", 20'000));
        const QList<std::pair<QString, int>> cases{{"*", 20'000},
                                                   {"* W/1000 *", 20'000},
                                                   {"w0 W/1000000 *", 20'000},
                                                   {numbered("w%1", " OR ", 5000), 5000},
                                                   {'(' + numbered("w*%1", " AND ", 10) + ") W/500 *", 20'000},
                                                   {numbered("w%1", " PRE/1 ", queryDepthLimit + 1), 101}};
        for (const auto& [query, occurrences] : cases) {
            const Hits hits = countHits(corpus.matcher({query}), corpus.all())[0];
            QCOMPARE(hits.error, "");
            QCOMPARE(hits.occurrences, occurrences);
        }
    }

    void countsANestedGroupOfManyMembers()
    {
        const Corpus corpus(series("a b c d e f g h i j k l", " ", 5) + " tax due");
        QCOMPARE(occurrencesIn(corpus,
                               "((" + QString("a b c d e f g h i j k l").replace(" ", " AND ") + ") W/99 tax) W/1 due")
                     .size(),
                 62);
    }

    void refusesOneQueryAndRunsTheRest()
    {
        const Corpus corpus(numbered("w%1", " ", 20'000));
        QStringList everything;
        for (int i = 0; i < 1100; ++i)
            everything << QString(i / 40 + 1, u'*') + 'w' + QString(i % 40 + 1, u'*');
        const QList<std::pair<QString, QString>> cases{
            {"(* W/1000 *) W/1 w7", "too broad to count"},
            {'(' + series("*", " AND ", 300) + ") W/1 w7", "too broad to count"},
            {everything.join(" OR "), "too broad to search"},
            {"w7 AND unready:1", "No scores yet."}};
        for (const auto& [query, cause] : cases) {
            const Matcher matcher = corpus.matcher({query, "w7"});
            const std::vector<Hits> hits = countHits(matcher, corpus.all());
            QVERIFY2(hits[0].error.contains(cause), qUtf8Printable(cause));
            QCOMPARE(hits[1].error, "");
            QCOMPARE(hits[1].occurrences, 1);
            QCOMPARE(refusal([&] { search(matcher); }), hits[0].error);
            Scan scan(matcher);
            scan.load(0);
            QCOMPARE(refusal([&] { scan.occurrences(0); }), hits[0].error);
        }
    }

    void stopsWhenAsked()
    {
        const Corpus corpus("gas oil");
        const QStringList queries{"gas oil", "gas W/1 oil", "gas NOT W/1 oil"};
        const Matcher matcher = corpus.matcher(queries);
        std::stop_source source;
        const std::stop_token stop = source.get_token();
        Scan scan(matcher, stop);
        scan.load(0);
        source.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, corpus.matcher(queries, stop));
        QVERIFY_THROWS_EXCEPTION(Cancelled, search(matcher, stop));
        QVERIFY_THROWS_EXCEPTION(Cancelled, countHits(matcher, corpus.all(), stop));
        for (size_t query = 0; query < matcher.roots().size(); ++query) {
            QVERIFY_THROWS_EXCEPTION(Cancelled, scan.matches(query));
            QVERIFY_THROWS_EXCEPTION(Cancelled, scan.occurrences(query));
        }
        QVERIFY_THROWS_EXCEPTION(Cancelled, scan.load(0));
    }

    void ranksByTheWordsSought()
    {
        const Corpus corpus({{.text = "gas x x"}, {.text = "gas gas x"}, {.text = "oil x x"}});
        const std::vector<float> scores = relevance(corpus.matcher({"gas AND NOT oil"}));
        QVERIFY(scores[1] > scores[0] && scores[0] > 0);
        QCOMPARE(scores[2], 0);
    }

    void findsAPhraseInAValue()
    {
        QVERIFY(occursIn(patternsOf(u"lee p*"), u"Lée, Pat"));
        QVERIFY(!occursIn(patternsOf(u"pat lee"), u"Lée, Pat"));
    }
};

QTEST_GUILESS_MAIN(SearchTest)
#include "search_test.moc"
