#include "engine/repetition/differences.h"
#include "engine/text/file.h"
#include "engine/workbench/structure.h"
#include "tests/support/letters.h"

#include <QRandomGenerator>
#include <QTest>

using namespace winnow;
using namespace winnow::test;

namespace {

using Places = QList<int>;

const Letter question{ann, bob, "Roof",
                      "The landlord says that we must repair the roof. Do we approve the work this month?"};

QString prose(QRandomGenerator& random, int words)
{
    QStringList text;
    while (text.size() < words)
        text << QString("w%1").arg(random.bounded(5000));
    return text.join(' ') + '.';
}

} // namespace

class ThreadsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void linksWithAndWithoutHeaders()
    {
        const Letter answer{bob, ann, "RE: Roof", "Yes." + question.quoted(), 10};
        const Letter unseen{lee, cy, "Fees", "Our rates go up by a tenth from the first of next month."};
        const LetterMatter matter({question,
                                   answer,
                                   {ann, cy, "Changed subject", "For you." + answer.quoted(), 20},
                                   {bob, ann, "Re: Roof", "One more thought.", 30},
                                   {cy, opal, "Re: Roof", "Another roof altogether.", 40},
                                   {cy, ann, "FW: Fees", "Ouch." + unseen.quoted(), 50},
                                   {cy, bob, "FW: Fees", "Look." + unseen.quoted(), 60},
                                   {ann, bob, "One", "First.", 70, "Message-ID: <one@x>\n"},
                                   {cy, opal, "Two", "Second.", 80, "In-Reply-To: <one@x>\n"},
                                   {ann, bob, "Three", "Third.", 90, "Message-ID: <same@x>\n"},
                                   {cy, opal, "Four", "Fourth.", 95, "Message-ID: <same@x>\n"}});
        const auto thread = [&](int place) { return matter.hits("thread:" + matter.id(place)); };
        QCOMPARE(thread(0), Places({0, 1, 2, 3}));
        QCOMPARE(thread(5), Places({5, 6}));
        QCOMPARE(thread(7), Places({7, 8}));
        QCOMPARE(thread(9), Places{9});
        QCOMPARE(matter.hits("inclusive:no"), Places({0, 1}));
        QVERIFY(refusal([&] { matter.hits("thread:nothing"); }).contains("nothing"));
    }

    void hidesOnlyWhatALaterMessageShows_data()
    {
        QTest::addColumn<QList<Letter>>("letters");
        QTest::addColumn<bool>("isHidden");
        const auto add = [](const char* name, const Letter& first, const Letter& second, bool isHidden) {
            QTest::newRow(name) << QList{first, second} << isHidden;
        };
        const auto reply = [](const QString& body, const QString& to = ann, const QString& attached = {}) {
            return Letter{bob, to, "RE: Roof", body, 10, {}, attached};
        };
        const auto with = [](auto member, const QString& value) {
            Letter changed = question;
            changed.*member = value;
            return changed;
        };
        const QString marked = "On Mon, Mar 4, 2024 at 9:00 AM " + ann +
                               " wrote:\n> The landlord says that we must repair\n> the roof.\n\n"
                               "He is wrong.\n\n> Do we approve the work this month?\n\nNo.";
        add("quoted whole", question, reply("Yes." + question.quoted()), true);
        add("forwarded under its header", question, reply("See." + question.quoted(), cy), true);
        add("a word added", question, reply("Yes." + question.quoted().replace("month", "month not")), false);
        add("a word dropped", question, reply("Yes." + question.quoted().replace("must ", "")), false);
        add("cut short", question, reply("Yes." + question.quoted().chopped(35)), false);
        add("a recipient left out", with(&Letter::to, bob + ", " + opal), reply("Yes." + question.quoted()), false);
        add("a blind copy", with(&Letter::headers, "Bcc: " + lee + '\n'), reply("Yes." + question.quoted()), false);
        add("attachment dropped", with(&Letter::attached, "A bid."), reply("Yes." + question.quoted()), false);
        add("attachment changed", with(&Letter::attached, "A bid."), reply("Yes." + question.quoted(), ann, "A bid!"),
            false);
        add("attachment kept", with(&Letter::attached, "A bid."), reply("Yes." + question.quoted(), ann, "A bid."),
            true);
        Letter early = reply("Yes." + question.quoted());
        early.minute = -10;
        add("dated earlier", question, early, false);

        Letter inlined = reply(marked);
        inlined.headers = "In-Reply-To: <q@x.example>\n";
        const Letter identified = with(&Letter::headers, "Message-ID: <q@x.example>\n");
        add("answered inline", identified, inlined, true);
        inlined.to = cy;
        add("answered inline to someone else", identified, inlined, false);
    }

    void hidesOnlyWhatALaterMessageShows()
    {
        QFETCH(QList<Letter>, letters);
        QFETCH(bool, isHidden);
        const LetterMatter matter(letters);
        QCOMPARE(matter.hits("thread:" + matter.id(0)), Places({0, 1}));
        QCOMPARE(matter.hits("inclusive:yes"), isHidden ? Places{1} : Places({0, 1}));
    }

    void inclusiveMailHasEveryWord()
    {
        QRandomGenerator random(3);
        const QStringList people{ann, bob, cy};
        QList<Letter> letters;
        for (int minute = 0; minute < 120; ++minute) {
            QString quotation = minute % 10 ? letters[minute - 1 - random.bounded(minute % 10)].quoted() : QString();
            if (random.bounded(4) == 0)
                quotation.chop(random.bounded(30));
            letters << Letter{people[random.bounded(3)], people[random.bounded(3)],
                              QString("Topic %1").arg(minute / 10), prose(random, 1 + random.bounded(20)) + quotation,
                              7 * minute};
        }
        const LetterMatter matter(letters);
        const Places inclusive = matter.hits("inclusive:yes");
        QVERIFY(inclusive.size() < 90);
        for (const Letter& letter : std::as_const(letters))
            QVERIFY(std::ranges::any_of(inclusive, [&](int place) {
                const std::vector<std::string> words = wordsOf(letters[place].body);
                return !std::ranges::search(words, wordsOf(letter.body)).empty();
            }));
    }

    void groupsNearDuplicates()
    {
        QRandomGenerator random(5);
        QList<Letter> letters;
        const QString footer = "\n\n" + prose(random, 150);
        for (int i = 0; i < 20; ++i) {
            const QString text = prose(random, 40) + ' ' + prose(random, 40);
            letters << Letter{ann, bob, QString("A%1").arg(i), text, i}
                    << Letter{cy, opal, QString("B%1").arg(i), "Changed " + text.mid(7), i};
        }
        for (int i = 0; i < 12; ++i)
            letters << Letter{lee, bob, QString("C%1").arg(i), prose(random, 12) + footer, i};
        const LetterMatter matter(letters);
        const auto structure = matter.state().snapshot->structure();
        for (int place = 0; place < letters.size(); ++place)
            QCOMPARE(matter.places(structure->duplicates.groups.of(matter.number(place))),
                     place < 40 ? Places({place & ~1, place | 1}) : Places{place});
        QCOMPARE(matter.hits("similar:" + matter.id(3)), Places({2, 3}));
    }

    void findsWhatRepeatsAWithheldMessage()
    {
        QRandomGenerator random(9);
        const QString footer = "\n\n" + prose(random, 30);
        const QString secret = "we knew about the defect well before the first one shipped";
        const Letter brief{lee, ann, "Offer", "Reject it." + footer, 3};
        QList<Letter> letters{{lee, ann, "Advice", "Never write that " + secret + " again." + footer},
                              brief,
                              {bob, opal, "Golf", "Between us, " + secret + ", you know.", 5},
                              {ann, opal, "Other", "Sorry." + brief.quoted(), 9},
                              {bob, cy, "Spam", "Reject it.", 11},
                              {bob, cy, "Part", "I hear we knew about the defect.", 12}};
        for (int i = 0; i < 10; ++i)
            letters << Letter{lee, bob, QString("C%1").arg(i), prose(random, 12) + footer, i};
        const LetterMatter matter(letters);
        const MatterState state = matter.state();
        const DocumentSet withheld = setOf(std::array{matter.number(0), matter.number(1)}, state.snapshot->size());
        QList<std::pair<int, int>> found;
        for (const SharedPassage& passage : repeatersOf(state, withheld, state.snapshot->documents()))
            found.emplaceBack(matter.places({&passage.document, 1})[0], matter.places({&passage.source, 1})[0]);
        std::ranges::sort(found);
        QCOMPARE(found, (QList<std::pair<int, int>>{{2, 0}, {3, 1}}));
    }

    void isRebuiltIfMissingDamagedOrStale()
    {
        LetterMatter matter({question, {bob, ann, "RE: Roof", "Yes." + question.quoted(), 10}});
        const QString file = matter.folder() + "/derived/structure.kept";
        QCOMPARE(matter.hits("inclusive:no"), Places{0});
        const QByteArray sound = readFile(file);
        for (const QByteArray& damaged : {QByteArray(), sound.chopped(9), sound.chopped(40) + QByteArray(40, '\x7F')}) {
            saveFile(file, damaged);
            QVERIFY(!keptStructure(Matter(matter.folder())));
            QCOMPARE(matter.hits("inclusive:no"), Places{0});
        }
        matter.add({{bob, cy, "FW: Roof", "See." + question.quoted(), 20}});
        saveFile(file, sound);
        QCOMPARE(matter.hits("thread:" + matter.id(0)), Places({0, 1, 2}));
    }

    void differencesGiveBackBothTexts()
    {
        QRandomGenerator random(11);
        const auto draw = [&] {
            QStringList words;
            for (int i = random.bounded(12); i > 0; --i)
                words << QString(QChar('a' + random.bounded(4)));
            return words.join(' ');
        };
        for (int round = 0; round < 3000; ++round) {
            const QString before = draw();
            const QString after = draw();
            QString first, second;
            for (const auto& [kind, text] : differencesBetween(before, after)) {
                first += kind == TextChange::Kind::Added ? "" : text;
                second += kind == TextChange::Kind::Removed ? "" : text;
            }
            QCOMPARE(first.trimmed(), before);
            QCOMPARE(second.trimmed(), after);
        }
        const auto changes = differencesBetween(u"We do\n> approve it, today.", u"We do not approve it, today.");
        QCOMPARE(changes.size(), 3);
        QCOMPARE(changes[1].text, "not ");
    }
};

QTEST_GUILESS_MAIN(ThreadsTest)
#include "threads_test.moc"
