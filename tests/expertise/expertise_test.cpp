#include "engine/expertise/advice.h"
#include "engine/expertise/audit.h"
#include "engine/expertise/browse.h"
#include "engine/expertise/classifier.h"
#include "engine/expertise/grouping.h"
#include "engine/expertise/methods.h"
#include "engine/expertise/profile.h"
#include "tests/expertise/firm.h"
#include "tests/expertise/invented_firm.h"

#include <QTest>
#include <numeric>

using namespace winnow;
using namespace winnow::test;

class ExpertiseTest : public QObject {
    Q_OBJECT

    Advisor m_original, m_advisor;

    const Firm& firm() const { return m_advisor.firm; }
    QString bestPractice(const QString& text) const
    {
        return firm().practices[rankPractices(m_advisor, text).at(0).practice].name;
    }
    QString namesOf(const std::vector<PracticeScore>& scores) const
    {
        QStringList names;
        for (const PracticeScore& each : scores)
            names << firm().practices[each.practice].name;
        return names.join(';');
    }
    QString idsOf(const std::vector<int>& entries) const
    {
        QStringList ids;
        for (const int entry : entries)
            ids << firm().entry(entry).id;
        return ids.join(' ');
    }
    QString idsOf(const std::vector<SuggestedAttorney>& suggested) const
    {
        std::vector<int> entries;
        std::ranges::transform(suggested, std::back_inserter(entries), &SuggestedAttorney::attorney);
        return idsOf(entries);
    }
    Advice advise(const QString& email) const
    {
        return adviceOn({.metadata = {.subject = email.section('\n', 0, 0)}, .text = email.section('\n', 1)},
                        m_advisor);
    }

private Q_SLOTS:
    void initTestCase()
    {
        const FirmScratch at;
        at.load(attorneysCsv, mattersCsv, practicesCsv);
        m_original = learnFirm(readDirectory(at.directory()));
        m_original.audit = auditTags(m_original);
    }

    void init() { m_advisor = m_original; }

    void stemsWordsButNotNames()
    {
        Lexicon lexicon({{{{"A"}, "Jo Waters"}}, {}, {{"Securities"}}});
        const SparseVector counts = lexicon.learn("The Waters of the Securities watering waters");
        QVERIFY(!lexicon.stemFor("the"));
        QVERIFY(holdsTerm(counts, lexicon.nameFor("securities").value()));
        QCOMPARE(dotOfSorted(counts, {{lexicon.nameFor("waters").value(), 1}}), 1);
        QCOMPARE(dotOfSorted(counts, {{lexicon.stemFor("water").value(), 1}}), 2);
    }

    void naiveBayesIsTheTextbooks()
    {
        const Corpus corpus({{}, {{{"1"}, {}, "alpha"}, {{"2"}, {}, "alpha"}, {{"3"}, {}, "beta"}}, {{"P"}, {"Q"}}});
        const PracticeClassifier bayes(
            corpus, PracticeLearner::Bayes, 2,
            {{&corpus.countsOf(0), {0}}, {&corpus.countsOf(1), {0}}, {&corpus.countsOf(2), {1}}}, {});
        const double p = 2 * 0.02 / 2.04, q = 1 * 1.02 / 1.04; // Prior times smoothed likelihood of "beta".
        QVERIFY(std::abs(bayes.likelihoods(corpus.countsOf(2))[0] - p / (p + q)) < 1e-5);
    }

    void classifiesAndStaffs()
    {
        QCOMPARE(rankPractices(m_advisor, "Patenting new valves").size(), 4U); // The heading is no tag.
        QCOMPARE(bestPractice("Patenting new valves"), "Patents");
        QCOMPARE(idsOf(rankAttorneys(m_advisor, "Patenting new valves", 1)), "A1");
        QCOMPARE(rankAttorneys(m_advisor, "", 10).size(), 6U);
        // Only M5 has these words. It has no practice of its own, so it takes its team's.
        QCOMPARE(bestPractice("grain demurrage"), "Litigation");
        QCOMPARE(idsOf(rankAttorneys(m_advisor, "grain demurrage", 1)), "A4");
    }

    void aFirmWithNoTagsGetsSuggestions()
    {
        const FirmScratch at;
        at.load(QByteArray(attorneysCsv).replace("practices", "unused"));
        m_advisor = learnFirm(readDirectory(at.directory()));
        m_advisor.audit = auditTags(m_advisor);
        QCOMPARE(namesOf(inferredPractices(m_advisor, 4)), "Tax");
        const Advice advice = advise("Sublease\nThe landlord wants more rent.");
        QCOMPARE(namesOf(advice.practices), "Real Estate");
        QVERIFY(idsOf(advice.toAsk).contains("A3"));
        QVERIFY(advise("Lunch on Friday?\nThai at noon, my treat.").practices.empty());
    }

    void aTeamCoversThePractices()
    {
        const QString matter = "A tax audit of depreciation, and a warehouse lease with a landlord.";
        TeamProposal proposal = proposeTeam(m_advisor, matter, 1);
        QCOMPARE(proposal.practices.size(), 2U);
        QVERIFY(idsOf(proposal.team) == "A3 A5" || idsOf(proposal.team) == "A5 A3");
        QCOMPARE(proposal.matters.size(), 2U);
        QCOMPARE(proposal.publishable.size(), 1U);
        m_advisor.screened << "A5";
        proposal = proposeTeam(m_advisor, matter, 1);
        QCOMPARE(proposal.uncovered, std::vector{firm().practiceNamed("Tax")});
        QVERIFY(proposeTeam(m_advisor, "Lunch on Friday?", 5).team.empty());
    }

    void nobodyDepartedOrScreenedIsSuggested()
    {
        const QString text =
            "Lease\nCan the landlord raise a tenant's rent by escalation? The plaintiff sued in court.";
        const auto suggested = [&] {
            return QStringList{idsOf(advise(text).toAsk), idsOf(rankAttorneys(m_advisor, text, 10)),
                               idsOf(proposeTeam(m_advisor, text, 10).team), idsOf(similarAttorneys(m_advisor, 5, 5))};
        };
        QCOMPARE(suggested().filter("A3").size(), 4);
        m_advisor.screened << "A3";
        QCOMPARE(suggested().filter("A3").size(), 0);
        m_advisor.screened.clear();
        applyCorrection(m_advisor.firm, {EntryKind::Attorney, "A3", {}, true});
        QCOMPARE(suggested().filter("A3").size(), 0);
    }

    void aReasonQuotesOnlyAPublishableMatter()
    {
        const Advice advice = advise("Valve\nCan the inventor still patent the valve?");
        QCOMPARE(namesOf(advice.practices), "Patents");
        QCOMPARE(idsOf(advice.toAsk), "A1");
        QVERIFY(reasonFor(firm(), advice.toAsk[0]).endsWith("\n1 similar past matter"));
        applyCorrection(m_advisor.firm, {EntryKind::Matter, "M1", {}, true});
        QVERIFY(reasonFor(firm(), advice.toAsk[0]).endsWith("“Project Kestrel”"));
    }

    void knowsTermsOfArtThatTheFirmNeverUses()
    {
        const Advice advice = advise("Hearing\nThey served interrogatories and an affidavit.");
        QCOMPARE(namesOf(advice.practices), "Litigation");
        QCOMPARE(advice.toAsk.size(), 2U);
        QCOMPARE(namesOf(advise("Subpoena\nSee attached.").practices), "Litigation");
        QCOMPARE(namesOf(advise("Noise\nIt is negligible.").practices), "");
    }

    void suggestsAnAttorneyWhoHasNoTags()
    {
        const Advice advice = advise("Lease\nCan the landlord raise a tenant's rent by escalation?");
        QCOMPARE(idsOf(advice.toAsk), "A3 A6");
        QVERIFY(reasonFor(firm(), advice.toAsk[1]).startsWith("Real Estate (inferred)"));
    }

    void findsTheAttorneysOnADocument()
    {
        const Document email{
            .metadata = {.from = "Z <ZM@firm.example>", .to = "\"Quill, Omar\" <o@x.example>, Sam Reed"},
            .text = "Ida, Fenn says hello. Ask Lena B. Holt's assistant."};
        QStringList present;
        for (const AttorneyOnDocument& each : adviceOn(email, m_advisor).present)
            present << firm().attorneys[each.attorney].id + ' ' + describe(m_advisor, each);
        QCOMPARE(present, (QStringList{"A1 From", "A2 To, by name only", "A6 Named"}));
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
        QCOMPARE(namesOf(advise(email).practices) + idsOf(advise(email).toAsk), "");
    }

    void aFooterDoesNotHideTheSentencesBeforeIt()
    {
        QCOMPARE(namesOf(advise("Question\nCan the landlord end the lease? We are the tenant.\nThis email is "
                                "confidential.")
                             .practices),
                 "Real Estate");
    }

    void readsOnlyTheStartOfAHugeText()
    {
        const QString email = "Audit\nThe IRS disallowed our tax credits.\n\n" + QString("la ").repeated(3'000'000) +
                              "landlord tenant easement sublease";
        QCOMPARE(namesOf(advise(email).practices), "Tax");
    }

    void anEmptyFirmAnswersNothing()
    {
        m_advisor = learnFirm({});
        QVERIFY(rankPractices(m_advisor, "patent").empty());
        QVERIFY(proposeTeam(m_advisor, "patent", 10).team.empty());
        QVERIFY(advise("patent infringement").practices.empty());
        QVERIFY(auditTags(m_advisor)->questions.empty());
    }

    void searchesAndFilters()
    {
        const auto found = [&](const FirmSearch& search) { return idsOf(searchFirm(m_advisor, search)); };
        QCOMPARE(found({}), "A3 A6 A2 A4 A5 A1");
        QCOMPARE(found({.words = "leasing the roofs"}), "A3");
        QCOMPARE(found({.words = "zoe mar"}), "A1");
        QCOMPARE(found({.words = "demurrage clause 11"}), "A4");
        QCOMPARE(found({.words = "demurrage clause 7"}), "");
        QCOMPARE(found({.practice = "real estate"}), "A3 A6");
        QCOMPARE(found({.practice = "Business", .language = "french"}), "A3 A1");
        QCOMPARE(found({.office = "ZURICH"}), "A1");
        QCOMPARE(found({.industry = "Shipping"}), "A3 A4");
        QCOMPARE(found({.kind = EntryKind::Matter, .industry = "Machinery", .language = "German"}), "M1");
        QCOMPARE(facetsOf(firm()).offices, (QStringList{"Dallas", "Houston", "Zürich"}));
    }

    void showsWhatSupportsAPracticeAndCountsDepth()
    {
        const SupportedPractice patents = practicesWithSupport(m_advisor, 0).at(0);
        QCOMPARE(patents.standing, TagStanding::Recorded);
        QCOMPARE(patents.sentences, QStringList{firm().attorneys[0].bio.section(" She", 0, 0)});
        QCOMPARE(patents.matters, std::vector{0});
        QCOMPARE(practicesWithSupport(m_advisor, 5).at(0).standing, TagStanding::Inferred);
        const auto depth = [&](const QString& name) {
            const PracticeDepth own = depthOf(m_advisor)[firm().practiceNamed(name)];
            return QList{own.recorded, own.inferred, own.matters};
        };
        QCOMPARE(depth("Real Estate"), (QList{1, 1, 1}));
        applyCorrection(m_advisor.firm, {EntryKind::Attorney, "A3", {}, true});
        QCOMPARE(depth("Business"), (QList{2, 1, 3}));
    }

    void theQueueFindsMissingAndWrongTags()
    {
        Firm invented = inventFirm(40, 400, 8);
        const QString right = invented.matters[0].importedPractices[0],
                      missing = invented.matters[1].importedPractices[0];
        const QString wrong =
            right == invented.practices[0].name ? invented.practices[4].name : invented.practices[0].name;
        invented.matters[0].importedPractices = {wrong};
        invented.matters[1].importedPractices.clear();
        m_advisor = learnFirm(invented);
        m_advisor.audit = auditTags(m_advisor);
        const auto asked = [&] {
            QStringList all;
            for (const TagQuestion& each : openQuestions(m_advisor))
                all << firm().entry(each.entry).id + (each.isDoubtful ? '-' : '+') +
                           firm().practices[each.practice].name;
            return all;
        };
        for (const QString& question : QStringList{"M0+" + right, "M0-" + wrong, "M1+" + missing})
            QVERIFY2(asked().contains(question), qPrintable(question));
        QVERIFY(asked().size() < 20);
        applyCorrection(m_advisor.firm, {EntryKind::Matter, "M0", wrong, false});
        QVERIFY(!asked().contains("M0-" + wrong));
    }

    void theModelLearnsFromCorrections()
    {
        applyCorrection(m_advisor.firm, {EntryKind::Matter, "M5", "Tax", true});
        applyCorrection(m_advisor.firm, {EntryKind::Attorney, "A6", "Real Estate", false});
        m_advisor = relearned(m_advisor);
        QCOMPARE(bestPractice("grain demurrage"), "Tax");
        QCOMPARE(idsOf(advise("Lease\nCan the landlord raise a tenant's rent by escalation?").toAsk), "A3");
    }

    void noAttorneyIsOnBothSidesOfAFold()
    {
        for (unsigned seed = 0; seed < 5; ++seed) {
            m_advisor = learnFirm(inventFirm(60, 50, 4, seed));
            std::vector<int> matters(50);
            std::iota(matters.begin(), matters.end(), 60);
            std::vector<int> tested;
            for (const auto& [training, test] : splitByAttorney(m_advisor, matters, 3 + int(seed))) {
                QVERIFY(!training.empty());
                for (const int one : test)
                    for (const int other : training)
                        for (const QString& id : firm().matterAt(one).attorneys)
                            QVERIFY(!firm().matterAt(other).attorneys.contains(id));
                tested.insert(tested.end(), test.begin(), test.end());
            }
            std::ranges::sort(tested);
            QCOMPARE(tested, matters);
        }
    }

    void comparesThePapersMethods()
    {
        QVERIFY(refusal([&] { compareMethods(m_advisor, 5, 100); }).contains("at least 10"));
        m_advisor = learnFirm(inventFirm(60, 80, 6));
        // Invented practices share words in pairs.
        QCOMPARE(groupsBySimilarity(*m_advisor.corpus, examplesOf(firm(), *m_advisor.corpus), 3),
                 (std::vector{0, 0, 2, 2, 4, 4}));
        m_advisor.firm.practices[1].group = firm().practices[0].name;
        const std::vector<MethodResult> results = compareMethods(m_advisor, 5, 100);
        QCOMPARE(results.size(), 2U * 2 * 4 * 3);
        for (const MethodResult& each : results) {
            QCOMPARE(each.tested, each.subject == EntryKind::Attorney ? 60 : 80);
            QVERIFY2(each.firstRight > each.tested / 2, qPrintable(cellsOf(each).join(' ')));
            QVERIFY(each.firstRight <= each.rightInThree);
            QVERIFY(each.grouping != PracticeGrouping::Hierarchy || each.classes == 5);
        }
        QCOMPARE(bestLearner({{.usesDescriptions = true, .learner = PracticeLearner::Svm, .firstRight = 1}}),
                 PracticeLearner::Svm);
    }
};

QTEST_GUILESS_MAIN(ExpertiseTest)
#include "expertise_test.moc"
