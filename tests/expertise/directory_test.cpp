#include "engine/expertise/names.h"
#include "engine/expertise/pages.h"
#include "engine/expertise/schema.h"
#include "engine/expertise/starter.h"
#include "engine/text/file.h"
#include "engine/text/spreadsheet.h"
#include "tests/expertise/firm.h"

#include <QTest>

using namespace winnow;
using namespace winnow::test;

namespace {

const QByteArray cleanRoster =
    "id,name,practices,office,departed,bio\n"
    "A1,Zoë Marsh,Patents;Tax,Zürich,no,\"Pumps, valves.\"\nA2,José Núñez,Tax,,yes,Audits.\n";

QStringList rosterOf(const Firm& firm)
{
    QStringList rows;
    for (const Attorney& each : firm.attorneys)
        rows << QStringList{each.id,
                            each.name,
                            each.practices().join('+'),
                            each.offices.join('+'),
                            each.bio,
                            each.hasDeparted() ? "departed" : ""}
                    .join('/');
    return rows;
}

} // namespace

class DirectoryTest : public QObject {
    Q_OBJECT

    std::optional<FirmScratch> m_at;

    Firm firm() const { return readDirectory(m_at->directory()); }
    void correct(const FirmCorrection& correction) const
    {
        logCorrection(Database(m_at->directory(), directorySchema()), correction, "Pat");
    }

private Q_SLOTS:
    void init() { m_at.emplace(); }

    void importsAFirm()
    {
        const FirmImport result = m_at->load(attorneysCsv, mattersCsv, practicesCsv);
        QCOMPARE((QList{result.attorneys, result.matters, result.practices}), (QList{6, 5, 4}));
        QCOMPARE(result.notices, QStringList());
        const Firm read = firm();
        QCOMPARE(read.practices.size(), 5);
        QCOMPARE(read.practices[read.practiceNamed("tax")].group, "Business");
        QCOMPARE(read.attorneys[0].languages, (QStringList{"German", "French"}));
        QCOMPARE(read.matters[0].practices(), QStringList{"Patents"});
        QCOMPARE(read.matters[0].attorneys, QStringList{"A1"});
        QVERIFY(!read.matters[0].isPublishable() && read.matters[1].isPublishable());
    }

    void opensAVersion1Directory()
    {
        // Made by the first release's "expertise import".
        m_at->write("firm.db", readFile(QFINDTESTDATA("expertise/data/version1.db")));
        QCOMPARE(rosterOf(firm()), (QStringList{"A1/Zoë Marsh/Patents//Drafts patents./",
                                                "A2/Omar Quill/Tax+Patents//Handles audits./"}));
        QCOMPARE(firm().practices.size(), 3);
        QCOMPARE(firm().practices[0].description, "Inventions.");
        QCOMPARE(firm().matters[0].narrative, "A valve patent.");
        QVERIFY(!firm().matters[0].isPublishable());
        m_at->load("id,name\nA3,Ida Fenn\n");
        QCOMPARE(firm().matters[0].attorneys, (QStringList{"A1", "A3"}));
    }

    void aRosterAsPeopleSaveItImportsLikeACleanOne_data()
    {
        QTest::addColumn<QByteArray>("roster");
        QTest::addColumn<QString>("suffix");
        const QString messy = "Our attorneys;;;;;\r\n;;;;;\r\nID;FULL NAME;Practice Areas;Location;Status;Biography\r\n"
                              "A1; Zoë Marsh ;\"Patents; Tax\";Zürich;Active;Pumps, valves.\r\n;;;;;\r\n\r\n"
                              "A2;José Núñez;TAX;;Former;Audits.\r\n";
        QTest::newRow("semicolons, title, empty rows") << messy.toUtf8() << ".csv";
        QTest::newRow("in a code fence") << QByteArray("```csv\n" + cleanRoster + "```\n") << ".csv";
        QTest::newRow("Windows-1252") << messy.toLatin1() << ".csv";
        QTest::newRow("split names, commas, active")
            << QByteArray("id,Last name,First name,practices,office,active,bio\nA1,Marsh,Zoë,\"Patents, Tax\",Zürich,"
                          "TRUE,\"Pumps, valves.\"\nA2,Núñez,José,Tax,,FALSE,Audits.\n")
            << ".csv";
        const QByteArray zoe = R"({"id": "A1", "name": "Zoë Marsh", "practices": ["Patents", {"name": "Tax"}], )"
                               R"("office": "Zürich", "bio": "Pumps, valves."})";
        const QByteArray jose = R"({"id": "A2", "Name": "José Núñez", "practices": "Tax", "office": null, )"
                                R"("departed": true, "bio": "Audits."})";
        QTest::newRow("JSON") << QByteArray('[' + zoe + ',' + jose + ']') << ".json";
        QTest::newRow("JSON lists") << QByteArray("{\"matters\": [], \"Attorneys\": [" + zoe + ',' + jose + "]}")
                                    << ".json";
        QTest::newRow("JSON lines") << QByteArray(zoe + "\n\n" + jose) << ".jsonl";
        const Scratch other;
        writeXlsx(other.path("r.xlsx"), {{"Roster",
                                          {{"Our attorneys"},
                                           {"Id", "Name", "Practices", "Office", "Departed", "Bio"},
                                           {"A1", "Zoë Marsh", "Patents\nTax", "Zürich", "", "Pumps, valves."},
                                           {"A2", "José Núñez", "tax", "", "x", "Audits."}},
                                          1}});
        QTest::newRow("XLSX") << readFile(other.path("r.xlsx")) << ".xlsx";
    }

    void aRosterAsPeopleSaveItImportsLikeACleanOne()
    {
        QFETCH(QByteArray, roster);
        QFETCH(QString, suffix);
        const FirmScratch clean;
        clean.load(cleanRoster);
        m_at->load({}, {}, "name\nPatents\nTax\n");
        QCOMPARE(m_at->load(roster, {}, {}, suffix).notices, QStringList());
        QCOMPARE(rosterOf(firm()), rosterOf(readDirectory(clean.directory())));
    }

    void columnsCanBeMapped()
    {
        m_at->load(cleanRoster);
        FirmTable file = readFirmTable(
            FirmTableKind::Attorneys,
            m_at->write("more.csv", "Who,Story,Room\n\"Marsh, Zoe\",New.,4\nIda Fenn,Leases.,5\n"), {"Who"});
        QVERIFY(refusal([&] { importFirm(m_at->directory(), {file}); }).contains("name and id"));
        QVERIFY(refusal([&] { mapColumn(file, "Story", "narrative"); }).contains("The choices are"));
        mapColumn(file, "who", "name and id");
        mapColumn(file, "Story", "bio");
        QCOMPARE(importFirm(m_at->directory(), {file}).notices,
                 QStringList{"Columns left out of the attorneys: \"Room\"."});
        QCOMPARE(firm().attorneys.size(), 3);
        QCOMPARE(firm().attorneys[0].bio, "New.");
    }

    void readsSavedPages()
    {
        const auto page = [](const QString& file, const QString& own) {
            return SavedPage{file, {}, "Home\nOur People\n" + own + "\nPrivacy notice\n© The firm"};
        };
        m_at->load(cleanRoster);
        const FirmTable table = tableOfPages(
            FirmTableKind::Attorneys, "pages",
            {page("1.html", "Zoë Marsh\nPartner\nzm@firm.example\nZoë drafts patents.\nLanguages: German, French"),
             page("2.html",
                  "Ida Fenn\nOffice: Oslo\nPractices\n• Real Estate\n• Tax\nOverview\nIda negotiates leases."),
             page("omar-quill.html", "Trial Lawyer Of Note\nOmar Quill\nOmar tries cases."),
             page("copy.html", "Ida Fenn\nAn older page.")});
        QVERIFY(importFirm(m_at->directory(), {table}).notices.value(0).startsWith("copy.html was left out"));
        QCOMPARE(rosterOf(firm()), (QStringList{"A1/Zoë Marsh/Patents+Tax/Zürich/Zoë drafts patents./",
                                                "A2/José Núñez/Tax//Audits./departed",
                                                "Ida Fenn/Ida Fenn/Real Estate+Tax/Oslo/Ida negotiates leases./",
                                                "Omar Quill/Omar Quill///Trial Lawyer Of Note\n\nOmar tries cases./"}));
        QCOMPARE(firm().attorneys[0].email + firm().attorneys[0].position, "zm@firm.examplePartner");
        QCOMPARE(firm().attorneys[0].languages.size(), 2);
    }

    void importingAgainChangesOnlyTheColumnsGiven()
    {
        m_at->load(attorneysCsv, mattersCsv, practicesCsv);
        m_at->load("id,bio\nA1,Retired.\nA7,New.\n", "id,practices\nM2,\n", "name\nTAX\n");
        const Firm read = firm();
        QCOMPARE(read.attorneys.size(), 7);
        QCOMPARE(rosterOf(read)[0], "A1/Zoë Marsh/Patents/Zürich/Retired./");
        QCOMPARE(read.matters[1].practices(), QStringList());
        QCOMPARE(read.matters[1].attorneys, (QStringList{"A2", "A4"}));
        QCOMPARE(read.practices.last().name + read.practices.last().description, "TAXTax planning and audits.");
    }

    void importingAgainKeepsCorrections()
    {
        m_at->load(attorneysCsv, mattersCsv, practicesCsv);
        correct({EntryKind::Attorney, "A1", "Patents", false});
        correct({EntryKind::Attorney, "A1", "Tax", true});
        correct({EntryKind::Attorney, "A2", {}, true});
        correct({EntryKind::Matter, "M2", {}, false});
        correct({EntryKind::Matter, "M3", {}, true});
        correct({EntryKind::Matter, "M4", {}, true});
        m_at->load(attorneysCsv, mattersCsv, "name\nTAX\n");
        m_at->load("id,departed\nA2,no\n", "id,confidential\nM3,yes\nM4,yes\n");
        const Firm read = firm();
        QCOMPARE(read.attorneys[0].practices(), QStringList{"TAX"});
        QVERIFY(read.attorneys[1].hasDeparted());
        QVERIFY(!read.matters[1].isPublishable());
        QVERIFY2(!read.matters[2].isPublishable(), "A file that newly says confidential is believed.");
        QVERIFY2(read.matters[3].isPublishable(), "The file said so already when it was corrected.");
        correct({EntryKind::Attorney, "A1", "Patents", std::nullopt});
        QCOMPARE(firm().attorneys[0].practices(), (QStringList{"Patents", "TAX"}));
    }

    void aFileThatFirstSpeaksOfConfidenceIsBelieved()
    {
        m_at->load({}, "id,title,confidential\nM1,Kestrel,\n");
        m_at->load({}, "id,title\nM2,Osprey\n");
        const auto publish = [&] {
            for (const QString id : {"M1", "M2"})
                correct({EntryKind::Matter, id, {}, true});
        };
        const auto published = [&] { return std::ranges::count_if(firm().matters, &PastMatter::isPublishable); };
        publish();
        m_at->load({}, "id,confidential\nM1,\nM2,\n");
        QCOMPARE(published(), 2);
        const QByteArray both = "id,confidential\nM1,yes\nM2,yes\n";
        QCOMPARE(m_at->load({}, both).notices,
                 QStringList{"Now confidential, as the file says, in spite of an earlier correction: M1, M2."});
        QCOMPARE(published(), 0);
        publish();
        m_at->load({}, both);
        QCOMPARE(published(), 2);
    }

    void aCarefulCorrectionOutlastsAFileThatOnceAgreed()
    {
        const auto loadOld = [&] { m_at->load("id,departed\nA1,no\n", "id,publishable\nM1,yes\n"); };
        loadOld();
        correct({EntryKind::Attorney, "A1", {}, true});
        correct({EntryKind::Matter, "M1", {}, false});
        m_at->load("id,departed\nA1,yes\n", "id,publishable\nM1,no\n");
        loadOld();
        QVERIFY(firm().attorneys[0].hasDeparted());
        QVERIFY(!firm().matters[0].isPublishable());
    }

    void marksThatAnImportPutsInDoubtAreNamed()
    {
        m_at->load({}, "id,narrative,publishable\n0012,A lease.,yes\n0013,A sale.,yes\n0014,A loan.,no\n");
        QCOMPARE(m_at->load({}, "id,confidential\n12,yes\n").notices,
                 QStringList{"Marked confidential but new to the directory, so check the id: 12."});
        QCOMPARE(m_at->load({}, "id,narrative\n0012,A lease.\n0013,A sale in distress.\n0014,A bad loan.\n").notices,
                 QStringList{"Publishable but rewritten, so check that a pitch may still quote it: 0013."});
    }

    void aPageThatIsStampedConfidentialIsBelieved()
    {
        const auto published = [&](const QString& stamp) {
            QList<SavedPage> pages;
            for (const QString name : {"Kestrel", "Osprey", "Merlin"})
                pages.append({name, {}, stamp + name + "\nPublishable: yes\nWe sold " + name + '.'});
            importFirm(m_at->directory(), {tableOfPages(FirmTableKind::Matters, "pages", pages)});
            return std::ranges::count_if(firm().matters, &PastMatter::isPublishable);
        };
        QCOMPARE(published({}), 3);
        QCOMPARE(published("Privileged & Confidential\n"), 0);
    }

    void aMisspeltPracticeGoesWithItsLastTag()
    {
        m_at->load("id,practices\nA1,Txa\n", {}, "name\nPatents\n");
        m_at->load("id,practices\nA1,Tax;tax\n");
        QCOMPARE(firm().practices.size(), 2);
        QCOMPARE(firm().attorneys[0].practices(), QStringList{"Tax"});
    }

    void theStarterListStandsInUntilTheFirmHasItsOwn()
    {
        m_at->load("id\nA1\n");
        correct({EntryKind::Attorney, "A1", "Immigration", true});
        QVERIFY(firm().usesStarterList);
        QCOMPARE(firm().practices.size(), starterPractices().size());
        m_at->load({}, {}, R"([{"name": "Deals", "children": ["Tax", {"name": "Leases"}]}])", ".json");
        QCOMPARE(firm().practices.size(), 4);
        QCOMPARE(firm().practices[2].group, "Deals");
        QCOMPARE(firm().attorneys[0].practices(), QStringList{"Immigration"});
        QVERIFY(starterDescriptionFor("Civil litigation").startsWith("Lawsuits"));
        QVERIFY(!starterDescriptionFor("Patent litigation").contains("Lawsuits"));
    }

    void teamMembersAreNeverGuessed()
    {
        QCOMPARE(
            m_at->load({}, "id,attorneys\nM1,\"Sam Reed;Fenn, Ida;a2;Omar Quill;Marsh\"\nM2,Marsh\n").notices.size(),
            5);
        QCOMPARE(m_at->load(attorneysCsv).notices,
                 (QStringList{"\"Marsh\", on matter M1 and 1 more, is not among the attorneys.",
                              "\"Sam Reed\", on matter M1, could be A4 or A5; give the id instead."}));
        QCOMPARE(firm().matters[0].attorneys, (QStringList{"A3", "A2"}));

        const AttorneyNames names({{{"1"}, "Ann B. Cole"}, {{"2"}, "Ann D. Cole"}, {{"3"}, "Eve Ross, Esq."}});
        QCOMPARE(names.candidatesFor("Ann Cole").size(), 2U);
        QCOMPARE(names.candidatesFor("COLE, ANN D"), std::vector{1});
        QCOMPARE(names.candidatesFor("Ann X. Cole").size(), 0U);
        QCOMPARE(names.candidatesFor("Ms. Eve K. Ross"), std::vector{2});
    }

    void refusedInputChangesNothing_data()
    {
        QTest::addColumn<QByteArray>("matters");
        QTest::addColumn<QString>("message");
        QTest::newRow("no id") << QByteArray("narrative,practices\nA lease.,Tax\n") << "no \"id\" column";
        QTest::newRow("blank id") << QByteArray("id,narrative\nM1,a\n,b\n") << "row 3: the id is blank";
        QTest::newRow("repeated id") << QByteArray("id,narrative\nM1,a\nM1,b\n") << "row 3: the id \"M1\" is already";
        QTest::newRow("unclear mark") << QByteArray("id,publishable\nM1,ask Jo\n")
                                      << "row 2: \"ask Jo\" under publishable";
    }

    void refusedInputChangesNothing()
    {
        QFETCH(QByteArray, matters);
        QFETCH(QString, message);
        QVERIFY(refusal([&] { m_at->load(attorneysCsv, matters); }).contains(message));
        QVERIFY(!QFile::exists(m_at->directory()));
        m_at->load("id\nA9\n");
        QVERIFY(refusal([&] { m_at->load(attorneysCsv, matters); }).contains(message));
        QCOMPARE(firm().attorneys.size(), 1);
    }

    void refusesOtherMistakes()
    {
        QVERIFY(!refusal([&] { firm(); }).isEmpty());
        QVERIFY(refusal([&] { m_at->load("[\n{\"id\": }]", {}, {}, ".json"); }).contains("line 2"));
        QVERIFY(refusal([&] { m_at->load(QByteArray(5000, '['), {}, {}, ".json"); }).contains("deeply nested"));
        QVERIFY(refusal([&] { m_at->load({}, R"({"attorneys": [{"id": "A1"}]})", {}, ".json"); }).contains("no list"));
        QVERIFY(refusal([&] { m_at->load({}, {}, "name,group\nA,B\nB,C\n"); }).contains("two levels"));
        QVERIFY(refusal([&] { correct({EntryKind::Matter, "M9", {}, true}); }).contains("M9"));
        m_at->write("firm.db", attorneysCsv);
        QVERIFY(!refusal([&] { m_at->load(attorneysCsv); }).isEmpty());
        QCOMPARE(readFile(m_at->directory()), attorneysCsv);
    }

    void readsNarratives()
    {
        const auto narratives = readNarratives(m_at->write("new.csv", "Narrative,ID\nA lease.,N1\n,N2\n"));
        QCOMPARE(narratives.size(), 2);
        QCOMPARE(narratives[0].id + narratives[0].text, "N1A lease.");
        QVERIFY(refusal([&] { readNarratives(m_at->write("ids.csv", "id\nN1\n")); }).contains("narrative"));
    }
};

QTEST_GUILESS_MAIN(DirectoryTest)
#include "directory_test.moc"
