// Random queries on random documents, against a naive matcher that follows docs/search.md and shares no code with the
// engine: it knows each word's field, sentence and paragraph because it wrote them, and lists every match in full.

#include "tests/search/corpus.h"

#include <QRandomGenerator>
#include <QRegularExpression>
#include <QTest>
#include <set>

using namespace winnow;
using namespace winnow::test;

namespace {

const QStringList commonWords{"pay", "paying", "pays", "play", "plan", "tax", "taxes", "q1", "q22", "qa", "дело"};

/// Each form of a word in a query, and the words it stands for as a regular expression.
const QList<std::pair<QString, QString>> forms{{"pay", "pay"},
                                               {"TAX", "tax"},
                                               {"plan", "plan"},
                                               {"qa", "qa"},
                                               {"Дело", "дело"},
                                               {"absent", "absent"},
                                               {"*", ".*"},
                                               {"p*", "p.*"},
                                               {"ta!", "ta.*"},
                                               {"*a*s", ".*a.*s"},
                                               {"pla?", "pla."},
                                               {"????", "...."},
                                               {"q=", "q\\d"},
                                               {"*==", ".*\\d\\d"},
                                               {"pay~", "pay|paying|pays"},
                                               {"taxing~", "tax|taxes"},
                                               {"z*", "z.*"},
                                               {"p%ay", "pay|pays|play"},
                                               {"t%%ax", "tax|taxes"},
                                               {"%тело", "дело"}};

struct Word {
    QString text;
    TextRange range;
    int sentence = 0;
    int paragraph = 0;
};

struct Page {
    DocumentNumber number = 0;
    std::vector<Word> words;
};

/// Each stretch that a query matches, and the phrases that form it in any way.
using Matches = std::map<Span, std::set<Span>>;

struct Outcome {
    bool hit = false;
    std::set<Span> occurrences;
};

/// A query's text, and what it means.
template <typename Result>
struct Term {
    QString text;
    std::function<Result(const Page&)> on;
};

struct Nearness {
    QString unit; ///< W/, PRE/, /s or /p.
    int distance = 0;

    /// Whether `b` comes after `a`, and near enough.
    bool follows(const Page& page, Span a, Span b) const
    {
        const Word& end = page.words[a.last];
        const Word& start = page.words[b.first];
        return a.last < b.first && end.range.field == start.range.field &&
               (unit == "/s"   ? end.sentence == start.sentence
                : unit == "/p" ? end.paragraph == start.paragraph
                               : b.first - a.last <= distance);
    }

    bool holds(const Page& page, Span left, Span right, bool negated) const
    {
        const bool overlap = left.first <= right.last && right.first <= left.last;
        return follows(page, left, right) || (unit != "PRE/" && (follows(page, right, left) || (negated && overlap)));
    }
};

void merge(Matches& into, Span whole, const std::set<Span>& phrases)
{
    into[whole].insert(phrases.begin(), phrases.end());
}

/// Each of `matches` extended by each of `others` that `isNear`.
Matches extended(const Matches& matches, const Matches& others, const auto& isNear)
{
    Matches wider;
    for (const auto& [match, phrases] : matches)
        for (const auto& [other, morePhrases] : others)
            if (const Span both{std::min(match.first, other.first), std::max(match.last, other.last)}; isNear(other)) {
                merge(wider, both, phrases);
                merge(wider, both, morePhrases);
            }
    return wider;
}

class Generator {
public:
    explicit Generator(int seed) : m_random(quint32(seed)) {}

    /// Fills `document`, and returns its words. The rare ones make z* and * too broad for the postings.
    Page page(Document& document, DocumentNumber number)
    {
        Metadata& about = document.metadata;
        const std::array texts{&about.subject, &about.from,     &about.to,     &about.cc,
                               &about.bcc,     &about.fileName, &document.text};
        Page page{number};
        int sentence = 0;
        int paragraph = 0;
        for (const Field field : allFields) {
            QString& text = *texts[size_t(field)];
            for (int count = below(field == Field::Body ? 30 : 4); count > 0; --count) {
                const QString gap =
                    text.isEmpty() ? "" : pick({" ", " ", " ", " ", "-", ", ", "\n", ". ", "? ", "\n\n"});
                paragraph += gap == "\n\n" ? 1 : 0;
                sentence += gap == "\n\n" || gap == ". " || gap == "? " ? 1 : 0;
                const QString word = below(4) ? pick(commonWords) : "zzzzzzz" + QString::number(below(9000));
                text += gap + (below(4) ? word : word.toUpper());
                page.words.push_back({word, {field, text.size() - word.size(), text.size()}, sentence, paragraph});
            }
        }
        return page;
    }

    Term<Outcome> query(int depth)
    {
        const int kind = depth == 0 ? 0 : below(8);
        if (kind < 4) {
            const Term<Matches> term = positional(below(4));
            return {term.text, [term](const Page& page) {
                        Outcome outcome;
                        for (const auto& [whole, phrases] : term.on(page))
                            outcome.occurrences.insert(phrases.begin(), phrases.end());
                        outcome.hit = !outcome.occurrences.empty();
                        return outcome;
                    }};
        }
        if (kind == 4) {
            const int kept = below(20);
            return {QString("keep:%1").arg(kept), [kept](const Page& page) { return Outcome{page.number == kept}; }};
        }
        const Term<Outcome> a = query(depth - 1);
        if (kind == 5)
            return {"(NOT " + a.text + ')', [a](const Page& page) { return Outcome{!a.on(page).hit}; }};
        const Term<Outcome> b = query(depth - 1);
        return {'(' + a.text + (kind == 6 ? " AND " : " OR ") + b.text + ')', [=](const Page& page) {
                    Outcome left = a.on(page);
                    Outcome right = b.on(page);
                    left.occurrences.merge(right.occurrences);
                    const bool hit = kind == 6 ? left.hit && right.hit : left.hit || right.hit;
                    return hit ? Outcome{true, left.occurrences} : Outcome{};
                }};
    }

    int below(int bound) { return m_random.bounded(bound); }

private:
    QString pick(const QStringList& choices) { return choices[below(int(choices.size()))]; }

    Term<Matches> phrase()
    {
        QStringList typed;
        QList<QRegularExpression> wanted;
        for (int count = below(4) ? 1 : 2 + below(2); count > 0; --count) {
            const auto& [form, expression] = forms[below(int(forms.size()))];
            typed << form;
            wanted << QRegularExpression(QRegularExpression::anchoredPattern(expression));
        }
        const SearchField field = below(8) ? SearchField() : textFields()[below(7)];
        return {(field.text ? field.name + ':' : "") + '"' + typed.join(' ') + '"', [=](const Page& page) {
                    Matches matches;
                    for (Span span{0, int(wanted.size()) - 1}; span.last < std::ssize(page.words);
                         ++span.first, ++span.last) {
                        const Field within = field.text.value_or(page.words[span.first].range.field);
                        const auto fits = [&](const QRegularExpression& form, const Word& word) {
                            return word.range.field == within && word.text.contains(form);
                        };
                        if (std::equal(wanted.begin(), wanted.end(), page.words.begin() + span.first, fits))
                            matches[span] = {span};
                    }
                    return matches;
                }};
    }

    Term<Matches> positional(int depth)
    {
        if (depth == 0)
            return phrase();
        if (below(4))
            return proximity(depth);
        const Term<Matches> a = positional(below(depth));
        const Term<Matches> b = positional(depth - 1);
        return {'(' + a.text + " OR " + b.text + ')', [=](const Page& page) {
                    Matches matches = a.on(page);
                    for (const auto& [whole, phrases] : b.on(page))
                        merge(matches, whole, phrases);
                    return matches;
                }};
    }

    Term<Matches> proximity(int depth)
    {
        const bool negated = below(4) == 0;
        const bool anchorFirst = negated || below(2);
        const Nearness near{pick({"W/", "W/", "PRE/", "/s", "/p"}), below(7) + (negated ? 0 : 1)};
        const Term<Matches> anchor = positional(below(depth));
        std::vector<Term<Matches>> members;
        QStringList texts;
        for (int count = below(3) ? 1 : 2 + below(2); count > 0; --count)
            texts << members.emplace_back(positional(below(depth))).text;

        const QString group = '(' + texts.join(" AND ") + ')';
        const QString link = (negated ? " NOT " : " ") + near.unit +
                             (near.unit.endsWith('/') ? QString::number(near.distance) : "") + ' ';
        return {'(' + (anchorFirst ? anchor.text + link + group : group + link + anchor.text) + ')',
                [=](const Page& page) {
                    std::vector<Matches> others;
                    for (const Term<Matches>& member : members)
                        others.push_back(member.on(page));
                    Matches matches;
                    for (const auto& one : anchor.on(page)) {
                        Matches grown{one};
                        for (const Matches& member : others)
                            grown = extended(grown, member, [&](Span other) {
                                return anchorFirst ? near.holds(page, one.first, other, negated)
                                                   : near.holds(page, other, one.first, negated);
                            });
                        if (negated)
                            grown = grown.empty() ? Matches{one} : Matches();
                        for (const auto& [whole, phrases] : grown)
                            merge(matches, whole, phrases);
                    }
                    return matches;
                }};
    }

    QRandomGenerator m_random;
};

} // namespace

class PropertyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// WINNOW_SEEDS asks for a longer run.
    void agreesWithANaiveMatcher_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 0; seed < std::max(3, qEnvironmentVariableIntValue("WINNOW_SEEDS")); ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    void agreesWithANaiveMatcher()
    {
        QFETCH(int, seed);
        Generator generator(seed);
        std::vector<Document> documents(50);
        std::vector<Page> pages;
        DocumentSet scope(int(documents.size()));
        for (Document& document : documents) {
            scope.setBit(std::ssize(pages), generator.below(5) > 0);
            pages.push_back(generator.page(document, int(pages.size())));
        }
        const Corpus corpus(documents);

        std::vector<Term<Outcome>> terms;
        QStringList texts;
        while (texts.size() < 300)
            texts << terms.emplace_back(generator.query(2)).text;
        const Matcher together = corpus.matcher(texts);
        const std::vector<Hits> counted = countHits(together, scope);
        Scan scan(together);
        size_t withHits = 0;
        for (size_t i = 0; i < terms.size(); ++i) {
            const QByteArray text = terms[i].text.toUtf8();
            Hits expected{DocumentSet(scope.size())};
            for (const Page& page : pages) {
                const Outcome outcome = terms[i].on(page);
                expected.documents.setBit(page.number, outcome.hit);
                expected.occurrences += scope[page.number] ? std::ssize(outcome.occurrences) : 0;
                scan.load(page.number);
                const Spans found = scan.occurrences(i);
                QVERIFY2(scan.matches(i) == outcome.hit && std::ranges::equal(found, outcome.occurrences), text);
                const auto shows = [&](TextRange range, Span span) {
                    const TextRange first = page.words[span.first].range;
                    return range.field == first.field && range.begin == first.begin &&
                           range.end == page.words[span.last].range.end;
                };
                QVERIFY2(std::ranges::equal(locate(corpus[page.number], found), found, shows), text);
            }
            QVERIFY2(counted[i].error.isEmpty() && counted[i].documents == (expected.documents & scope), text);
            QVERIFY2(counted[i].occurrences == expected.occurrences, text);

            const QString reading = describe(parseQuery(terms[i].text, fields()));
            QCOMPARE(describe(parseQuery(reading, fields())), reading);
            for (const QString& query : {terms[i].text, reading})
                QVERIFY2(search(corpus.matcher({query})) == expected.documents, qUtf8Printable(query));
            withHits += expected.occurrences > 0 ? 1 : 0;
        }
        QVERIFY(withHits > terms.size() / 3);
    }
};

QTEST_GUILESS_MAIN(PropertyTest)
#include "property_test.moc"
