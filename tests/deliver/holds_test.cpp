#include "engine/workbench/sample.h"
#include "tests/deliver/delivering.h"

#include <QTest>

using namespace winnow;
using namespace winnow::test;

namespace {

const QByteArray advice = "Counsel thinks that we should recall every pump before the regulator hears of the fault.";
const QByteArray chatter = "The picnic has moved to the lake on account of the fair, so bring a coat and something "
                           "to sit on, and tell the night shift that the bus leaves at nine from the north gate. ";

QByteArray note(const QByteArray& subject, const QByteArray& body, const Files& attachments = {})
{
    return Letter{subject, body, attachments}.bytes();
}

} // namespace

class HoldsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyItemNeedsADecisionAndSoundRedactions()
    {
        Delivering matter;
        matter.add({{"a.eml", note("Pumps", advice, {{"b.txt", "Prices"}})}}, "");
        QCOMPARE(matter.held("pumps"), "a.eml:undecided b.txt:undecided");
        QVERIFY(refusal([&] { matter.clear("b.txt"); }).contains("cannot be cleared"));
        matter.code("b.txt", "no");
        matter.code("a.eml", "partly");
        QCOMPARE(matter.held(), "a.eml:unmarked");
        matter.redact("a.eml", "recall every pump");
        QCOMPARE(matter.held(), "");
        matter.code("a.eml", "no");
        QCOMPARE(matter.held(), "a.eml:stray-redaction");

        // A range that was marked in another reading of the text covers other words now.
        Document earlier = matter.document("a.eml");
        earlier.text.prepend("An older reading. ");
        storeRedactions(Matter(matter.folder()).work().database(), earlier, findPassages(earlier, "the fault"), "ann");
        matter.code("a.eml", "partly");
        QCOMPARE(matter.held(), "a.eml:stale-redaction");
    }

    void aQuotationIsHeldUntilItIsClearedByItself()
    {
        Delivering matter;
        matter.add({{"advice.eml", note("One", advice)},
                    {"quote.eml", note("Two", chatter + "\n> " + advice)},
                    {"twin.txt", advice},
                    {"other.eml", note("Three", "Nothing to do with it.")}});
        matter.code("advice.eml", "no", responsiveField);
        matter.code("advice.eml", "yes", privilegeField, "bob", Origin::Propagated);
        QCOMPARE(matter.held(), "quote.eml:repeats twin.txt:repeats");
        QVERIFY(matter.holds()[0].words.contains("recall every pump"));
        QVERIFY(refusal([&] {
                    clearHolds(Matter(matter.folder()).work().database(), matter.holds(), {}, "lead");
                }).contains("by itself"));
        matter.clear("quote.eml");
        QCOMPARE(matter.held(), "twin.txt:repeats");

        // The clearance was given before anyone thought that these words were privileged here too.
        matter.code("twin.txt", "yes");
        QCOMPARE(matter.held(), "quote.eml:repeats");
        matter.redact("quote.eml", advice);
        matter.code("quote.eml", "partly");
        QCOMPARE(matter.held(), "");
    }

    void stockWordingHoldsNothingButAWidelySentMemoDoes()
    {
        const QByteArray courtesy = " please do not hesitate to call me if you have any questions at all ";
        Files files{{"advice.txt", advice + courtesy}};
        for (int copy = 0; copy < 9; ++copy) {
            const QByteArray n = QByteArray::number(copy);
            files.append(
                {n + ".eml", note("Topic " + n, ("word" + n + ' ').repeated(3) + courtesy + "end" + n + " of" + n,
                                  {{"memo" + n + ".txt", advice}})});
        }
        Delivering matter;
        matter.add(files);
        matter.code("advice.txt", "yes");
        QCOMPARE(matter.held().count(".txt:repeats"), 9);
        QCOMPARE(matter.held().count(".eml"), 0);
    }

    void adviceThatIsPastedEverywhereIsNotStock()
    {
        Files files{{"advice.txt", "Hi Bob,\n\n" + advice + " Write to every buyer this week."}};
        for (int copy = 0; copy < 9; ++copy) {
            const QByteArray n = QByteArray::number(copy);
            files.append({n + ".txt", advice + " Write to every buyer this week " + ("word" + n + ' ').repeated(30)});
        }
        Delivering matter;
        matter.add(files);
        matter.code("advice.txt", "yes");
        QCOMPARE(matter.held().count(":repeats"), 9);
    }

    void aLesserPartThatIsPastedEverywhereIsNoSignature_data()
    {
        QTest::addColumn<bool>("isHabit");
        QTest::newRow("by many people") << false;
        QTest::newRow("under all that one person sends, like a footer") << true;
    }

    void aLesserPartThatIsPastedEverywhereIsNoSignature()
    {
        QFETCH(bool, isHabit);
        const QByteArray signature =
            "\n\nMia Law\nSenior Counsel\n1400 Smith Street, Suite 38\nHouston, Texas 77002\nPhone 713 853 5620\n";
        const QByteArray mia = "Mia Law <mia@law.example>";
        Files files{{"advice.eml", Letter{"One", chatter + "\n\n" + advice + signature, {}, mia}.bytes()}};
        for (int copy = 0; copy < 12; ++copy) {
            const QByteArray n = QByteArray::number(copy);
            const auto own = [&](const QByteArray& word) { return (word + n + ' ').repeated(30) + "done.\n\n"; };
            const QByteArray sender = isHabit ? "cy@a.example" : "p" + n + "@a.example";
            files.append({"pasted" + n + ".eml", Letter{"Topic " + n, own("word") + advice, {}, sender}.bytes()});
            files.append({"signed" + n + ".eml",
                          Letter{"Matter " + n, own("item") + signature, {}, "q" + n + "@a.example"}.bytes()});
        }
        Delivering matter;
        matter.add(files);
        matter.code("advice.eml", "yes");
        const QString held = matter.held();
        QCOMPARE(held.count("pasted"), 12);
        QCOMPARE(held.count("signed"), 0);
    }

    void aRedactionThatStopsShortIsHeld()
    {
        Delivering matter;
        matter.add({{"advice.txt", advice}, {"quote.txt", chatter + advice}});
        matter.code("advice.txt", "yes");
        matter.code("quote.txt", "partly");
        matter.redact("quote.txt", "Counsel thinks that we should recall every pump before the regulator hears");
        QCOMPARE(matter.held(), "quote.txt:repeats");
    }

    void aSubjectThatAWithheldReplyBeganIsHeld()
    {
        const auto reply = [](const QByteArray& body, const QByteArray& id, const QByteArray& to) {
            return Letter{"RE: Bribe exposure",
                          body,
                          {},
                          "m@law.example",
                          "Message-ID: <" + id + ">\nIn-Reply-To: <" + to + ">\n"}
                .bytes();
        };
        Delivering matter;
        matter.add(
            {{"advice.eml", reply(advice, "two@x", "one@x")}, {"thanks.eml", reply("Thanks.", "three@x", "two@x")}});
        matter.code("advice.eml", "yes");
        QCOMPARE(matter.held(), "thanks.eml:repeats");
    }

    void aLoadFilesNativeGoesOnlyIfAllOfItIsReviewed()
    {
        Delivering matter;
        matter.write("two.eml", note("Two", "Both", {{"one.txt", "First"}, {"two.txt", advice}}));
        matter.write("one.eml", note("One", "Only", {{"one.txt", "First"}}));
        matter.write("one.txt", "First");
        matter.load(
            "id,parent,text,nativepath\nA,,Both,two.eml\nA1,A,First,one.txt\nB,,Only,one.eml\nB1,B,First,one.txt\n"
            "C,,Flat,one.txt\nC1,C,Only,one.eml\nC2,C,First,one.txt\n");
        Matter open(matter.folder());
        open.work().record({{open.numberOf("C2"), privilegeField, "yes"}}, "ann");
        const MatterState state = matter.state();
        QStringList natives;
        for (const PlannedItem& item :
             planDelivery(open.collection(), state.snapshot->families(), state.coding, {}, state.snapshot->documents()))
            if (item.form == DeliveryForm::Native)
                natives << open.collection().document(item.document).id;
        QCOMPARE(natives.join(' '), "A1 B B1");
        QCOMPARE(matter.find("exception:missing"), QStringList{"A"});
    }

    void onlyWhatIsRedactedHoldsOthers()
    {
        Delivering matter;
        matter.add({{"partly.eml", Letter{"Falcon",
                                          "Settle for five million. " + advice + advice + '\n' + chatter,
                                          {},
                                          "m@law.example",
                                          "Message-ID: <1@x>\n"}
                                       .bytes()},
                    {"picnic.eml", note("Picnic", chatter)},
                    {"reply.eml", Letter{"Re: Falcon", "Agreed.", {}, "b@a.example", "In-Reply-To: <1@x>\n"}.bytes()},
                    {"short.txt", "We could SETTLE for\nfive million, he said."}});
        matter.redact("partly.eml", "Settle for five million.");
        matter.redact("partly.eml", "Falcon");
        matter.code("partly.eml", "partly");
        QCOMPARE(matter.held(), "reply.eml:repeats short.txt:repeats");
    }

    void namesAndBytesOfWithheldFilesHoldOthers()
    {
        const QByteArray picture = "\x89PNG\r\n\x1A\n" + QByteArray(50, '\0');
        Delivering matter;
        matter.add(
            {{"a.eml", note("One", "See Exposure memo.txt.", {{"Exposure memo.txt", advice}, {"scan.png", picture}})},
             {"b.eml", note("Two", "Thanks for <<Exposure memo.txt>>.")},
             {"c.eml", note("Three", "A picture.", {{"renamed.png", picture}})}});
        matter.code("Exposure memo.txt", "yes");
        matter.code("scan.png", "yes");
        QCOMPARE(matter.held(), "b.eml:repeats renamed.png:repeats");
    }

    void whatLiesInsideAWithheldAttachmentIsHeld()
    {
        Delivering matter;
        matter.add(
            {{"a.eml", note("One", advice, {{"box.zip", archiveOf({{"in.txt", "Inside"}})}, {"own.txt", "Beside"}})}});
        matter.code("a.eml", "yes");
        QCOMPARE(matter.held(), "");
        matter.code("box.zip", "yes");
        QCOMPARE(matter.held(), "in.txt:enclosed");
    }

    void conflictsAndHiddenContentAreHeld()
    {
        const QByteArray tracked =
            "<w:r><w:t>Terms</w:t></w:r><w:del w:author='M'><w:r><w:delText>risky</w:delText></w:r></w:del>";
        Delivering matter;
        matter.add({{"a.eml", note("One", advice, {{"draft.docx", docxOf(tracked)}})}, {"b.txt", "Plain"}});
        matter.code("a.eml", "yes", privilegeField, "bob");
        matter.code("a.eml", "no", privilegeField, "cy", Origin::Imported);
        matter.code("b.txt", "work_product", basisField);
        QCOMPARE(matter.held(), "a.eml:conflict draft.docx:hidden b.txt:conflict");
        QCOMPARE(matter.holds()[1].reason, "Its tracked changes would go with it.");
        for (const char* name : {"a.eml", "draft.docx", "b.txt"})
            matter.clear(name);
        QCOMPARE(matter.held(), "");
        matter.code("a.eml", "yes", privilegeField, "bob");
        matter.code("a.eml", "no", privilegeField, "cy");
        QCOMPARE(matter.held(), "a.eml:conflict");
    }

    void aWaiverCoversOnlyWhatShowsNoSignOfPrivilege()
    {
        Delivering matter;
        ensureSample(matter.folder(), {});
        Matter open(matter.folder());
        Database& work = open.work().database();
        const auto mark = [&](const QString& subject) {
            storePeopleMarks(work, {{{subject, PrivilegeRole::Conferring}}}, "lead");
        };
        mark("@ashgrovelisle.example");
        const QByteArray lunch = "The cafeteria will serve soup and sandwiches at noon on Friday.";
        matter.add({{"plain.eml", Letter{"Cafeteria menu", lunch, {}, "Cook <cook@canteen.example>"}.bytes()},
                    {"term.eml", note("Menu two", "Soup is legal tender here.")},
                    {"lawyer.eml",
                     Letter{"Menu three", "Soup, please.", {{"order.txt", "Leek"}}, "x@ashgrovelisle.example"}.bytes()},
                    {"blob.bin", QByteArray(99, '\1')}},
                   "");
        const DeliveryState state = matter.now();
        const WaiverPlan plan = planWaiver(state, state.matter.snapshot->documents());
        const auto bar = [&](const QString& name) {
            for (const auto& [reason, documents] : plan.barred.asKeyValueRange())
                if (std::ranges::count(documents, matter.document(name).number) > 0)
                    return reason;
            return QString();
        };
        QCOMPARE(bar("plain.eml"), "");
        QCOMPARE(bar("term.eml"), "it has a privilege term");
        QCOMPARE(bar("order.txt"), "an attorney is on it or on its message");
        QCOMPARE(bar("blob.bin"), "it has content that could not be read");
        const QStringList high = matter.find("privilege_score:50..");
        QVERIFY(!high.isEmpty());
        for (const QString& id : matter.ids(plan.allowed))
            QVERIFY(!high.contains(id));

        QVERIFY(refusal([&] { storeWaiver(work, plan.allowed, " ", "lead"); }).contains("reason"));
        storeWaiver(work, plan.allowed, "Low risk", "lead");
        QCOMPARE(matter.held("filename:plain"), "");
        mark("cook@canteen.example");
        QCOMPARE(matter.held("filename:plain"), "plain.eml:lapsed-waiver");
    }

    void nothingIsWaivedBeforeTheSignsCanBeSeen()
    {
        Delivering matter;
        matter.add({{"a.eml", note("Picnic", chatter)}}, "");
        const auto reasons = [&] { return planWaiver(matter.now(), DocumentSet(1, true)).barred.keys().join(' '); };
        QVERIFY(reasons().contains("nobody in the matter is marked"));
        storePeopleMarks(Matter(matter.folder()).work().database(), {{{"@law.example", PrivilegeRole::Conferring}}},
                         "lead");
        QVERIFY(reasons().contains("not enough privilege coding"));
    }
};

QTEST_MAIN(HoldsTest)
#include "holds_test.moc"
