#include "engine/expertise/advisor.h"
#include "engine/expertise/import.h"
#include "tests/support/scratch.h"

#include <QTest>
#include <future>

using namespace winnow;
using namespace winnow::test;

namespace {

// A fictional firm.
const QByteArray attorneysCsv = R"(id,name,practices,bio
A1,Zoë Marsh,Patents,"Zoë drafts patent applications for inventors of pumps and valves and defends infringement claims."
A2,Omar Quill,Litigation,"Omar handles litigation over warranties. He takes depositions and tries cases in Houston."
A3,Ida Fenn,Real Estate,"Ida negotiates warehouse leases for tenants and landlords, including rent and roof repairs."
A4,Sam Reed,Litigation,"Sam leads litigation and appeals, and answers subpoenas for privileged and confidential records."
A5,Sam Reed,Tax,"Sam advises on tax audits, depreciation and research credits."
A6,Lena Holt,,"Lena reviews leases and rent escalation for tenants."
)";
const QByteArray mattersCsv = R"(id,narrative,practices,attorneys
M1,Obtained a patent on a valve for the inventor of Project Kestrel.,patents,zoe marsh
M2,Won a warranty trial over faulty ovens after forty depositions.,Litigation,A2;A4
M3,Renewed a warehouse lease and made the landlord repair the roof.,,A3
M4,Settled a tax audit of research credits.,Tax,A5
M5,Recovered demurrage on a grain charter.,,A4
)";
const QByteArray practicesCsv = R"(practice,description
Patents,"Patent applications, infringement and licensing."
Litigation,Lawsuits from complaint to appeal.
Real Estate,"Leases, easements and land."
Tax,Tax planning and audits.
)";

} // namespace

class ExpertiseTest : public QObject {
    Q_OBJECT

    std::optional<Scratch> m_scratch;

    QString directory() const { return m_scratch->path("firm.db"); }

    FirmImport load(const QByteArray& attorneys, const QByteArray& matters = {}, const QByteArray& practices = {})
    {
        const auto write = [&](const QString& name, const QByteArray& content) {
            return content.isEmpty() ? QString() : m_scratch->write(name, content);
        };
        return importFirm(directory(), {write("attorneys.csv", attorneys), write("matters.csv", matters),
                                        write("practices.csv", practices)});
    }

    Advisor advisor()
    {
        load(attorneysCsv, mattersCsv, practicesCsv);
        return Advisor(readDirectory(directory()));
    }

private Q_SLOTS:
    void init() { m_scratch.emplace(); }

    void importsAFirm()
    {
        const FirmImport result = load(attorneysCsv, mattersCsv, practicesCsv);
        QCOMPARE((QList{result.attorneys, result.matters, result.practices}), (QList{6, 5, 4}));
        QCOMPARE(result.notices, QStringList());
        const Firm firm = readDirectory(directory());
        QCOMPARE(firm.practices.size(), 4);
        QCOMPARE(firm.attorneys[0].name, "Zoë Marsh");
        QCOMPARE(firm.matters[0].practices, QStringList{"Patents"});
        QCOMPARE(firm.matters[0].attorneys, QStringList{"A1"});
        QCOMPARE(firm.matters[1].attorneys, (QStringList{"A2", "A4"}));
    }

    void importingAgainChangesOnlyTheColumnsGiven()
    {
        load(attorneysCsv, mattersCsv, practicesCsv);
        load("id,bio\nA1,Retired.\nA7,New.\n", "id,practices\nM2,\n", "name\nTAX\n");
        const Firm firm = readDirectory(directory());
        QCOMPARE(firm.attorneys.size(), 7);
        QCOMPARE(firm.attorneys[0].bio, "Retired.");
        QCOMPARE(firm.attorneys[0].name, "Zoë Marsh");
        QCOMPARE(firm.attorneys[0].practices, QStringList{"Patents"});
        QCOMPARE(firm.matters[1].practices, QStringList());
        QCOMPARE(firm.matters[1].attorneys, (QStringList{"A2", "A4"}));
        QCOMPARE(firm.practices[3].name, "TAX");
        QCOMPARE(firm.practices[3].description, "Tax planning and audits.");
    }

    void aCorrectedTagLeavesNoPracticeBehind()
    {
        load("id,practices\nA1,Txa\n", {}, "name\nPatents\n");
        load("id,practices\nA1,Tax;tax\n");
        const Firm firm = readDirectory(directory());
        QCOMPARE(firm.practices.size(), 2);
        QCOMPARE(firm.attorneys[0].practices, QStringList{"Tax"});
    }

    void teamMembersAreNeverGuessed()
    {
        QCOMPARE(load({}, "id,attorneys\nM1,Sam Reed;Ida Fenn;A2;Omar Quill;Nobody\nM2,Nobody\n").notices.size(), 5);
        QCOMPARE(load(attorneysCsv).notices,
                 (QStringList{"\"Nobody\", on matter M1 and 1 more, is not among the attorneys.",
                              "\"Sam Reed\", on matter M1, could be A4 or A5; give the id instead."}));
        QCOMPARE(readDirectory(directory()).matters[0].attorneys, (QStringList{"A3", "A2"}));
    }

    void refusedInputChangesNothing_data()
    {
        QTest::addColumn<QByteArray>("matters");
        QTest::addColumn<QString>("message");
        QTest::newRow("no id") << QByteArray("narrative,practices\nA lease.,Tax\n") << "no \"id\" column";
        QTest::newRow("blank id") << QByteArray("id,narrative\nM1,a\n,b\n") << "row 3: the id is blank";
        QTest::newRow("repeated id") << QByteArray("id,narrative\nM1,a\nM1,b\n") << "row 3: the id \"M1\" is already";
    }

    void refusedInputChangesNothing()
    {
        QFETCH(QByteArray, matters);
        QFETCH(QString, message);
        QVERIFY(refusal([&] { load(attorneysCsv, matters); }).contains(message));
        QVERIFY(!QFile::exists(directory()));
        load("id\nA9\n");
        QVERIFY(refusal([&] { load(attorneysCsv, matters); }).contains(message));
        QCOMPARE(readDirectory(directory()).attorneys.size(), 1);
    }

    void refusesAFileThatIsNoDirectory()
    {
        QVERIFY(!refusal([&] { readDirectory(directory()); }).isEmpty());
        m_scratch->write("firm.db", attorneysCsv);
        QVERIFY(!refusal([&] { load(attorneysCsv); }).isEmpty());
        QCOMPARE(QFileInfo(directory()).size(), attorneysCsv.size());
    }

    void readsNarratives()
    {
        const auto narratives = readNarratives(m_scratch->write("new.csv", "Narrative,ID\nA lease.,N1\n,N2\n"));
        QCOMPARE(narratives.size(), 2);
        QCOMPARE(narratives[0].id, "N1");
        QCOMPARE(narratives[0].text, "A lease.");
        QVERIFY(refusal([&] { readNarratives(m_scratch->write("ids.csv", "id\nN1\n")); }).contains("narrative"));
    }

    void classifiesAndStaffs()
    {
        const Advisor firm = advisor();
        const auto practices = firm.classify("Patenting new valves");
        QCOMPARE(practices.size(), 4);
        QCOMPARE(practices[0].practice, "Patents");
        QCOMPARE(firm.staff("Patenting new valves", 2).size(), 2);
        QCOMPARE(firm.staff("Patenting new valves", 2)[0].id, "A1");
        QCOMPARE(firm.staff("", 10).size(), 6);
        // Only M5 has these words. It has no practice of its own, so it takes its team's.
        QCOMPARE(firm.classify("grain demurrage")[0].practice, "Litigation");
        QCOMPARE(firm.staff("grain demurrage", 1)[0].id, "A4");
    }

    void advisesWithReasonsThatQuoteNoMatter()
    {
        const Advice advice = advisor().advise("Kestrel valve\nCan the inventor still patent the valve?");
        QCOMPARE(advice.practices.size(), 1);
        QCOMPARE(advice.practices[0].practice, "Patents");
        QVERIFY(advice.practices[0].score > 0.5 && advice.practices[0].score < 1);
        QCOMPARE(advice.attorneys.size(), 1);
        QCOMPARE(advice.attorneys[0].name, "Zoë Marsh");
        QCOMPARE(advice.attorneys[0].reason, "Patents\nBio matches: inventor, patent, valve\n1 similar past matter");
    }

    void knowsTermsOfArtThatTheFirmNeverUses()
    {
        const Advice advice = advisor().advise("Hearing\nThe plaintiff wants an injunction.");
        QCOMPARE(advice.practices.value(0).practice, "Litigation");
        QCOMPARE(advice.attorneys.size(), 2);
    }

    void suggestsAnAttorneyWhoHasNoTags()
    {
        const Advice advice = advisor().advise("Lease\nCan the landlord raise a tenant's rent by escalation?");
        QCOMPARE(advice.attorneys.size(), 2);
        QCOMPARE(advice.attorneys[1].id, "A6");
    }

    void saysNothing_data()
    {
        QTest::addColumn<QString>("email");
        QTest::newRow("empty") << "";
        QTest::newRow("lunch") << "Lunch on Friday?\nOmar, Ida and Sue are in Houston. Thai at noon?";
        QTest::newRow("one ordinary word") << "Roof\nThe party is on the roof. See you on the roof!";
        QTest::newRow("signature") << "Hello\nSee you soon.\n\nPat Judge\nTax Litigation Department\n9 Court Street";
        QTest::newRow("headers") << "Hello\nFine.\n\n> From: tax litigation desk\n> To: patent and trademark group\n";
        QTest::newRow("footer")
            << "Hello\nFine.\n\nThis message may be privileged in litigation, and\nis no tax advice "
               "to any taxpayer. Tell us of any subpoena or court order.";
        QTest::newRow("newsletter") << "News\nA court ruled for the plaintiff in a lawsuit.\n" +
                                           QString("https://news.example/more\n").repeated(5) + "Unsubscribe here.";
    }

    void saysNothing()
    {
        QFETCH(QString, email);
        const Advice advice = advisor().advise(email);
        QCOMPARE(advice.practices.size(), 0);
        QCOMPARE(advice.attorneys.size(), 0);
    }

    void aFooterDoesNotHideTheSentencesBeforeIt()
    {
        const QString email =
            "Question\nCan the landlord end the lease? We are the tenant.\nThis email is confidential.";
        QCOMPARE(advisor().advise(email).practices.value(0).practice, "Real Estate");
    }

    void readsOnlyTheStartOfAHugeText()
    {
        const QString email = "Audit\nThe IRS disallowed our tax credits.\n\n" + QString("la ").repeated(3'000'000) +
                              "landlord tenant easement sublease";
        const Advice advice = advisor().advise(email);
        QCOMPARE(advice.practices.size(), 1);
        QCOMPARE(advice.practices[0].practice, "Tax");
    }

    void anEmptyFirmAnswersNothing()
    {
        const Advisor empty{Firm()};
        QVERIFY(empty.classify("patent").isEmpty());
        QVERIFY(empty.staff("patent", 10).isEmpty());
        QVERIFY(empty.advise("patent infringement").practices.isEmpty());
    }

    void threadsShareAnAdvisor()
    {
        const Advisor firm = advisor();
        const auto ask = [&] { return firm.advise("Sublease\nThe landlord objects.").attorneys.value(0).id; };
        auto other = std::async(std::launch::async, ask);
        QCOMPARE(ask(), "A3");
        QCOMPARE(other.get(), "A3");
    }
};

QTEST_GUILESS_MAIN(ExpertiseTest)
#include "expertise_test.moc"
