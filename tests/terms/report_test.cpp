#include "engine/terms/comparison.h"
#include "engine/terms/expansions.h"
#include "engine/terms/suggestions.h"
#include "engine/terms/timeline.h"
#include "engine/text/file.h"
#include "engine/text/lines.h"
#include "engine/workbench/term_export.h"
#include "tests/support/matter.h"

#include <QTest>
#include <random>

using namespace winnow;

namespace {

const QByteArray mail = "id,parent,custodian,date,notes,text,Column 7\n"
                        "A,,Ann;Bob,2001-01-10,,privileged advice on the price cap\n"
                        "A1,A,Ann,,,a spreadsheet\n"
                        "B,,Bob,2001-03-02,hot,privity of contract and privity of estate\n"
                        "C,,Cy,2001-03-09,,the price of lunch,y\n"
                        "D,,Cy,,,\n";

std::shared_ptr<const TermRun> run(const test::TestMatter& matter, const QList<Term>& terms, const QString& scope = {})
{
    return std::make_shared<TermRun>(
        runList(matter.state(), {.name = "Fallback", .field = responsiveField, .terms = terms}, scope));
}

void code(const test::TestMatter& matter, const QString& query, const QString& choice)
{
    QList<Decision> decisions;
    for (const DocumentNumber document : findDocuments(matter.state(), query, Order::Imported).documents)
        decisions.push_back({document, responsiveField, choice});
    Matter(matter.folder()).work().record(decisions, "lead");
}

QString exported(const test::TestMatter& matter, const std::shared_ptr<const TermRun>& report, Audience audience,
                 const QString& name)
{
    exportReport(report, "Acme", audience, matter.path(name));
    QStringList lines;
    for (const TableRow& row : readRows(matter.path(name), {}))
        lines << row.cells.join('|');
    return lines.join('\n');
}

} // namespace

class ReportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void countsEachTermAndTheTotals()
    {
        const test::TestMatter matter;
        matter.load(mail);
        const auto report = run(matter, {{"privi*"}, {"(broken"}, {"price"}, {"lunch OR spreadsheet", {}, false}});
        const auto ids = [&](const DocumentSet& documents) { return matter.ids(membersOf(documents)).join(' '); };
        const auto figures = [&](int place) {
            const ReportLine line(report, place);
            return QStringList{ids(line.documents()), ids(line.withFamilies()), ids(line.unique()),
                               QString::number(line.occurrences())};
        };
        QCOMPARE(figures(0), QStringList({"A B", "A A1 B", "B", "3"}));
        QVERIFY(report->report.rows[1].hits.error.contains("never closed"));
        QCOMPARE(figures(2), QStringList({"A C", "A A1 C", "C", "2"}));
        QCOMPARE(figures(3), QStringList({"A1 C", "A A1 C", "A1", "2"}));
        QCOMPARE(figures(ReportLine::anyTerm), QStringList({"A B C", "A A1 B C", "B C", "5"}));
        QCOMPARE(figures(ReportLine::noTerm).first(2), QStringList({"A1 D", "D"}));
        QCOMPARE(ids(run(matter, {{"privi*"}}, "custodian:ann")->report.anyHit), "A");
        QVERIFY(test::refusal([&] { run(matter, {{"privi*"}}, "custodian:"); }).contains("faulty"));

        const auto sizes = [](const std::vector<DocumentGroup>& groups) {
            QStringList parts;
            for (const auto& [name, documents] : groups)
                parts << name + '=' + QString::number(documents.size());
            return parts.join(' ');
        };
        const Snapshot& snapshot = *report->state.snapshot;
        QCOMPARE(sizes(byCustodian(snapshot, report->report.anyHit)), "Ann=1 Bob=2 Cy=1");
        QCOMPARE(sizes(timelineOf(report->report.population.documents, snapshot.familyDates(), QTimeZone::utc())),
                 "2001-01=2 2001-02=0 2001-03=2 No date=1");
    }

    void anEditedReportEqualsAFreshOne()
    {
        std::mt19937 random(3);
        const QStringList words{"ant", "bee", "cat", "dog", "eel", "fox"};
        const auto word = [&] { return words[random() % words.size()]; };
        QByteArray csv = "text\n";
        for (int row = 0; row < 80; ++row)
            csv += (word() + ' ' + word() + ' ' + word() + '\n').toUtf8();
        const test::TestMatter matter;
        matter.load(csv);

        const MatterState state = matter.state();
        TermList list{.field = responsiveField, .terms = QList<Term>(5, {"ant"})};
        TermRun edited = runList(state, list, {});
        for (int step = 0; step < 60; ++step) {
            const QStringList forms{word(), word() + ' ' + word(), word() + " W/1 " + word(), word() + " AND"};
            list.terms[random() % 5] = {forms[random() % forms.size()], {}, random() % 4 != 0};
            const QString scope = step % 7 == 0 ? word() : QString();
            edited = runList(state, list, scope, &edited);
            const TermReport fresh = runList(state, list, scope).report;
            QCOMPARE(edited.report.anyHit, fresh.anyHit);
            QCOMPARE(edited.report.occurrences, fresh.occurrences);
            for (const TermRow& row : edited.report.rows) {
                DocumentSet unique = row.hits.documents;
                for (const TermRow& other : edited.report.rows)
                    unique &= &other != &row && other.isCounted() ? ~other.hits.documents : unique;
                QCOMPARE(edited.report.uniqueTo(row), unique);
            }
        }
    }

    void excludesAWordFromAWildcard()
    {
        const test::TestMatter matter;
        matter.load(mail);
        const Population population = run(matter, {})->report.population;
        const QString narrowed = withExclusion("Privi*", "privity", true, population);
        QCOMPARE(narrowed, "Privi* NOT W/0 privity");
        QCOMPARE(matter.find(narrowed), {"A"});
        const std::vector<Expansion> words = expansionsOf(narrowed, population);
        QCOMPARE(words.size(), 2U);
        QVERIFY(words[1].word == "privity" && words[1].isExcluded && words[1].occurrences == 2 && !words[0].isExcluded);
        QCOMPARE(withExclusion(narrowed, "privity", false, population), "Privi*");

        for (const QString term :
             {"lunch OR privi*", "privi* W/9 (cap OR estate)", "body:(privi* OR lunch)", "body:privi* AND NOT x*"}) {
            const QString without = withExclusion(term, "privity", true, population);
            QCOMPARE(matter.find(without), matter.find('(' + term + ") AND NOT privity"));
            QCOMPARE(matter.find(withExclusion(without, "privileged", true, population)),
                     matter.find('(' + term + ") AND NOT privi*"));
            QCOMPARE(matter.find(withExclusion(without, "privity", false, population)), matter.find(term));
        }
    }

    void pagesThroughEveryOccurrence()
    {
        const test::TestMatter matter;
        matter.load(mail);
        const ReportLine line(run(matter, {{"privi*"}}), 0);
        QStringList seen;
        for (ContextPlace place; place.document < line.documents().size();)
            for (const ContextLine& one :
                 inContext(*line.run().state.snapshot, *line.matcher(), line.documents(), place, 2))
                seen << one.id + ':' + one.excerpt.hit + one.excerpt.after.left(6);
        QCOMPARE(seen, QStringList({"A:privileged advic", "B:privity of co", "B:privity of es"}));
    }

    void keepsAndComparesVersions()
    {
        const test::TestMatter matter;
        matter.load(mail);
        Matter open(matter.folder());
        Database& work = open.work().database();
        const TermList first = storeVersion(
            work, {.name = "Theirs", .field = responsiveField, .terms = {{"privi*", "1", true, 3}}}, "sent", "lead");
        TermList second = first;
        second.terms = {{"price"}};
        storeVersion(work, second, "ours", "lead");
        QVERIFY(test::refusal([&] { storeVersion(work, second, "late", "other"); }).contains("Someone else"));
        QVERIFY(test::refusal([&] {
                    storeVersion(work, {.name = "THEIRS", .field = responsiveField}, {}, "lead");
                }).contains("already"));
        QCOMPARE(termsOf(work, first.id, 1), first.terms);
        QCOMPARE(matter.state().lists.first().version, 2);

        const Comparison change = compare(run(matter, first.terms)->report, run(matter, second.terms)->report);
        QCOMPARE(matter.ids(membersOf(change.gained)), {"C"});
        QCOMPARE(matter.ids(membersOf(change.lost)), {"B"});
    }

    void suggestsFromTheCodingAndEstimatesOnlyFromASample()
    {
        QByteArray csv = "text\n";
        for (int i = 0; i < 40; ++i)
            csv += "Lunch at noon. This may be privileged unless you are the intended recipient\n"
                   "My privileged advice is that we settle\nThe compressor failed again\n"
                   "Nothing to report\nSee you at the picnic\nThe parking garage is closed\nWelcome aboard\nHappy "
                   "birthday\n";
        const test::TestMatter matter;
        matter.load(csv);
        code(matter, "(advice OR compressor) AND id:*1", "yes");
        code(matter, "(advice OR compressor) AND id:*2", "yes");
        code(matter, "lunch AND id:*3", "no");
        const ReportLine line(run(matter, {{"privi*"}}), 0);
        const TermRun& report = line.run();

        const Suggestion narrowing = suggestNarrowings(*line.row(), report.report.population, report.judged).at(0);
        QCOMPARE(narrowing.term, "privi* NOT W/10 \"intended recipient\"");
        QCOMPARE(matter.ids(membersOf(narrowing.documents)), matter.find("lunch"));
        const Suggestion addition = suggestAdditions(report.report, report.judged).at(0);
        QCOMPARE(matter.find(addition.term), matter.find("compressor"));
        QCOMPARE(addition.documents.count(true), 40);

        QVERIFY(line.samples().isEmpty());
        storeSample(Matter(matter.folder()).work().database(), line.draw(30, "lead"));
        const auto estimate = [&] {
            const ReportLine again(run(matter, {{"PRIVI!"}}), 0);
            return Estimate(again.samples().value(0), again.run().judged);
        };
        QVERIFY(!estimate().isComplete() && !estimate().summary().contains('('));
        const QString toCode = matter.state().searches.first().query;
        code(matter, toCode + " AND advice", "yes");
        code(matter, toCode, "no");
        QVERIFY(estimate().isComplete());
        QCOMPARE(estimate().positive, matter.find("sample:1 AND advice").size());
        QCOMPARE(estimate().population, 80);
        QVERIFY(ReportLine(run(matter, {{"privi* AND advice"}}), 0).samples().isEmpty());
    }

    void exportsStateTheirRulesAndKeepTextAsText()
    {
        const test::TestMatter matter;
        matter.load(mail, {.zone = QTimeZone("America/Chicago")});
        const auto report = run(matter, {{"privi*"}, {"=SUM(A1)"}}, "NOT lunch");
        const QString sheets = exported(matter, report, Audience::OtherSide, "report.xlsx");
        for (const char* part :
             {"1|privi*|2|3|2|3", "2|=SUM(A1)|||||Not run.",
              "4 documents of the matter's 5, found by the search: NOT lunch", "Deduplication|",
              "Time zone|America/Chicago", "no-text 1", "Failed lines|1 line", "noise words", "Bob|3|2|1|2"})
            QVERIFY2(sheets.contains(part), part);
        exportReport(report, "Acme", Audience::OtherSide, matter.path("report.csv"));
        QVERIFY(readFile(matter.path("report.csv")).contains(",'=SUM(A1),"));
        exportReport(report, "Acme", Audience::OtherSide, matter.path("report.pdf"));
        QVERIFY(readFile(matter.path("report.pdf")).startsWith("%PDF"));
    }

    void theOtherSideGetsNoWorkProduct()
    {
        const test::TestMatter matter;
        matter.load(mail);
        code(matter, "id:A", "yes");
        const auto report = run(matter, {{"privi*"}, {"smoking gun", {}, false}, {"nosuch:field"}});
        const QString theirs = exported(matter, report, Audience::OtherSide, "theirs.xlsx");
        const QString ours = exported(matter, report, Audience::OwnTeam, "ours.xlsx");
        for (const char* secret : {"smoking", "responsive", "Coded", "Fallback", "sample"})
            QVERIFY2(!theirs.contains(secret) && ours.contains(secret), secret);

        for (const QString query : {"price AND responsive:yes", "NOT (x AND Privilege:none)", "score:50..",
                                    "responsive:maybe", "notes:hot", "fraud AND privileged:yes", "column_7:y"})
            QVERIFY2(test::refusal([&] {
                         exported(matter, run(matter, {{query}}), Audience::OtherSide, "no.csv");
                     }).contains("other side"),
                     qPrintable(query));
        QVERIFY(test::refusal([&] {
                    exported(matter, run(matter, {{"price"}}, "responsive:yes"), Audience::OtherSide, "no.csv");
                }).contains("other side"));
        QVERIFY(!QFile::exists(matter.path("no.csv")));
    }
};

QTEST_MAIN(ReportTest)
#include "report_test.moc"
