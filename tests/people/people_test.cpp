#include "engine/people/attorney_list.h"
#include "engine/people/by_name.h"
#include "engine/people/merging.h"
#include "engine/workbench/role_marks.h"
#include "engine/workbench/structure.h"
#include "tests/support/letters.h"

#include <QTest>

using namespace winnow;
using namespace winnow::test;

namespace {

using Places = QList<int>;
constexpr auto attorney = PrivilegeRole::Conferring;
constexpr auto outsider = PrivilegeRole::Breaking;

void store(const TestMatter& matter, const PeopleMarks& marks)
{
    storePeopleMarks(Matter(matter.folder()).work().database(), marks, "lead");
}

QList<Letter> letters()
{
    const Letter advice{lee, ann, "Roof", "Do not sign.\n\nLee Lawson\nSenior Counsel"};
    return {advice,
            {ann, opal, "FW: Roof", "See what our lawyer says." + advice.quoted().replace(lee, "Lawson, Lee"),
             60 * 24 * 10},
            {bob, ann, "Lunch", "Our attorney is out, so come at noon.\n\nBob Baker", 5},
            {ann, lee, "Fees", "What do we owe?", 60 * 24 * 40}};
}

} // namespace

class PeopleTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void mergesForms_data()
    {
        QTest::addColumn<QString>("list");
        QTest::addColumn<Places>("first");
        const auto add = [](const char* name, const char* list, const Places& first) {
            QTest::newRow(name) << list << first;
        };
        add("orders and nicknames", "James Dunn Jr. <jd@a.example>; Dunn Jr., James; Jim Dunn/HOU/A@A; JD@a.example",
            {0, 0, 0, 0});
        add("bare first names", "Ann Archer <ann@a.example>; Ann; Ann <ann@b.example>", {0, 1, 2});
        add("a middle initial tells two apart",
            "Sue Scott <s1@a.example>; Sue M. Scott <s2@a.example>; Scott, Sue M.; Scott, Sue", {0, 1, 1, 0});
        add("one name in two organisations", "Kay Mann <kay@a.example>; Kay Mann <kay@b.example>; Kay Mann", {0, 1, 2});
        add("two plain addresses",
            "Kay Mann <kay.mann@a.example>; Kay Mann <kmann@hq.a.example>; Kay Mann <kmann2@a.example>", {0, 0, 2});
        add("a list's address", "Ann Archer <all@a.example>; Bob Baker <all@a.example>; all@a.example", {0, 1, 2});
        add("a name that could be either", "Mark A. Tay <a@a.example>; Mark E. Tay <e@a.example>; Mark Tay", {0, 1, 2});
    }

    void mergesForms()
    {
        QFETCH(QString, list);
        const QList<NameForm> forms = nameFormsIn(list);
        const std::vector<FormNumber> merged = mergeForms(forms, std::vector(size_t(forms.size()), 1));
        QTEST(Places(merged.begin(), merged.end()), "first");
    }

    void takesNamesFromAnExport()
    {
        const LetterMatter matter({{"e..tay@acme.example", "legal <.fox@acme.example>", "Hi", "Hi.", 0,
                                    "X-From: Tay, Mark E. </O=A/CN=MTAY>\nX-To: Fox, Di (Legal) </O=A/CN=DFOX>\n"}});
        const Envelope envelope = peopleOf(matter.state())->participants(0).own;
        QCOMPARE(envelope.people.size(), 2);
        QCOMPARE(envelope.in(Field::From)[0].name, "Mark E. Tay");
        QCOMPARE(envelope.in(Field::To)[0].name, "Di Fox");
    }

    void rolesHaveDatesAndReachQuotedHeaders()
    {
        const LetterMatter matter(letters());
        QVERIFY(refusal([&] { matter.hits("role:attorney"); }).contains("No one has a role"));
        store(matter, {{{lee, attorney, {}, QDate(2024, 3, 10)}, {"@rival.example", outsider}}});
        QCOMPARE(matter.hits("role:attorney"), Places({0, 1})); // The forward is later, but what it quotes is not.
        QCOMPARE(matter.hits("from_role:conferring"), Places{0});
        QCOMPARE(matter.hits("to_role:third_party"), Places{1});
        QCOMPARE(matter.hits("person:\"Lawson, Lee\""), Places({0, 1, 3}));
        QCOMPARE(matter.hits("domain:firm.example"), Places({0, 1, 3}));
        QVERIFY(refusal([&] { matter.hits("person:Nobody"); }).contains("Nobody"));

        const auto people = peopleOf(matter.state());
        const Participants forward = people->participants(matter.number(1));
        QCOMPARE(forward.embedded[0].in(Field::From)[0].name, "Lee Lawson");
        QCOMPARE(forward.embedded[0].day, QDate(2024, 3, 4));
        QVERIFY(thirdPartyWarning(forward).contains("Opal Ortiz"));
        QCOMPARE(thirdPartyWarning(people->participants(matter.number(0))), "");

        store(matter, {{{"@firm.example", outsider}}});
        QCOMPARE(matter.hits("role:attorney"), Places());
        store(matter, {{{"@firm.example"}}});
        QDir(matter.folder() + "/derived").removeRecursively();
        QCOMPARE(matter.hits("role:attorney"), Places({0, 1}));
        QVERIFY(refusal([&] {
                    store(matter, {{{lee, attorney, QDate(2024, 2, 2), QDate(2024, 2, 1)}}});
                }).contains("before it starts"));
    }

    void editsOutliveImports()
    {
        LetterMatter matter(letters());
        store(matter, {{{lee, attorney}}});
        store(matter, splitOf(*peopleOf(matter.state()), {"Lawson, Lee"}));
        QCOMPARE(matter.hits("role:attorney"), Places({0, 3}));
        matter.add({{"Lee L <lee@home.example>", ann, "Later", "From home.", 9}});
        QCOMPARE(matter.hits("role:attorney"), Places({0, 3}));

        const auto people = peopleOf(matter.state());
        store(matter, mergerOf(*people, std::array{*people->holderOf("lee@home.example"), *people->holderOf(lee)}));
        QCOMPARE(matter.hits("role:attorney"), Places({0, 3, 4}));
        // The role stays with the person, even when the form that it was stored under goes.
        store(matter, splitOf(*peopleOf(matter.state()), {lee}));
        QCOMPARE(matter.hits("role:attorney"), Places{4});
    }

    void readsAttorneyLists()
    {
        const LetterMatter matter(letters() << Letter{"Bob Baker <bb@other.example>", ann, "Hi", "Hi.", 7});
        const auto people = peopleOf(matter.state());
        const auto read = [&](const QByteArray& content, const QString& name = "list.csv") {
            QStringList rows;
            for (const ListedPerson& one : readAttorneyList(matter.write(name, content), *people).people)
                rows << (outcomeName(one.outcome) + ' ' + one.marked).trimmed();
            return rows;
        };
        const QStringList marked{"marked " + lee};
        QCOMPARE(read("name,attorney\nLee Lawson,1\nAnn Archer,0\n"), marked);
        QCOMPARE(read("Our lawyers\n\nLAST NAME;FIRST NAME\nLAWSON;LEE\n"), marked);
        QCOMPARE(read("Attorney,Firm\n\"Lawson, Lee, Esq.\",Firm LLP\n"), marked);
        QCOMPARE(read("Lawson, Lee\n", "list.txt"), marked);
        QCOMPARE(read("name,email\nBob Baker,\nZed Young,\nLee,\nNew Hire,new@firm.example\n"),
                 QStringList({"ambiguous", "unknown", "unknown", "waiting new@firm.example"}));
        QCOMPARE(read("name\nBob Baker\nAnn Archer\n")[0], "marked " + bob);
        QVERIFY(refusal([&] { read("name,attorney\nLee Lawson,maybe\n"); }).contains("row 2"));
        QVERIFY(refusal([&] { read("name,role\nLee Lawson,boss\n"); }).contains("boss"));
        QVERIFY(refusal([&] { read("name,from\nLee Lawson,soon\n"); }).contains("soon"));
        QVERIFY(refusal([&] { read("who,barred\nLee Lawson,no\n"); }).contains("name"));
        QVERIFY(refusal([&] { PeopleByName(*people).only("Bob Baker"); }).contains("bb@other.example"));
    }

    void suggestsThoseWhoSignAsLawyers()
    {
        const LetterMatter matter(letters());
        const MatterState state = matter.state();
        const auto people = peopleOf(state);
        QStringList found;
        for (const auto& [person, reason] : likelyAttorneys(*people, *state.snapshot->index(), {"Ann Archer"}))
            found << people->all()[size_t(person)].name + ": " + reason;
        found.sort();
        QCOMPARE(found, QStringList({"Ann Archer: The firm's directory has Ann Archer",
                                     "Lee Lawson: Signs “senior counsel” on 2 messages"}));
    }

    void rolesAreSignsOnlyOnceMarked()
    {
        const LetterMatter matter(letters());
        QVERIFY(roleSignsOf(matter.state()).empty());
        store(matter, {{{lee, attorney}}});
        const std::vector<std::uint16_t> signs = roleSignsOf(matter.state());
        QCOMPARE(signs[size_t(matter.number(2))], 0);
        QCOMPARE(QSet<int>(signs.begin(), signs.end()).size(), 4); // As sender, quoted, absent and as recipient.
    }
};

QTEST_GUILESS_MAIN(PeopleTest)
#include "people_test.moc"
