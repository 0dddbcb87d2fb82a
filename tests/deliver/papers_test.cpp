#include "engine/deliver/log_record.h"
#include "engine/workbench/overlays.h"
#include "tests/deliver/unmasking.h"

#include <QTest>

using namespace winnow;
using namespace winnow::test;

namespace {

const QByteArray advice = "We should recall every pump before the regulator hears of the fault.";
const QByteArray quoted = "\n\n-----Original Message-----\nFrom: Cy Young <cy@a.example>\nSent: Friday, March 02, 2001 "
                          "8:00 AM\nTo: Mia Law <mia@law.example>\nSubject: Help\n\nWhat now?";

void addAdvice(Delivering& matter)
{
    matter.add({{"a.eml", Letter{"=Falcon",
                                 advice + quoted,
                                 {{"exposure.Falcon", QByteArray("\0\0\0\5\6\7\3", 7).repeated(9)}},
                                 R"("Law, Mia" <mia@law.example>)"}
                              .bytes()},
                {"b.eml", Letter{"Lunch", "Noon suits me."}.bytes()},
                {"c.eml", Letter{"Lease", "Do not sign it."}.bytes()}});
    storePeopleMarks(Matter(matter.folder()).work().database(), {{{"@law.example", PrivilegeRole::Conferring}}},
                     "lead");
}

OverlayPlan previewOf(const Delivering& matter, const QString& name, bool emptyBlanks = false)
{
    const MatterState state = matter.state();
    const Table table = readOverlay(matter.path(name), state.fields);
    return previewOverlay(state, table, guessOverlayMapping(table, state.fields), emptyBlanks);
}

} // namespace

/// The privilege log and overlays.
class PapersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void logsResponsiveFamiliesWithoutTheirWords()
    {
        Delivering matter;
        addAdvice(matter);
        for (const char* name : {"a.eml", "exposure.Falcon", "c.eml"}) {
            matter.code(name, "yes");
            matter.code(name, name == QString("a.eml") ? "yes" : "no", responsiveField);
        }
        matter.code("a.eml", "attorney_client;work_product", basisField);
        matter.code("a.eml", "a product recall.", subjectMatterField);
        matter.code("a.eml", "@worried", notesField);
        matter.produce("out");

        const QStringList warnings = matter.log("log.csv").warnings();
        QCOMPARE(warnings.size(), 2);
        QCOMPARE(warnings[0], "No basis is coded: " + matter.document("exposure.Falcon").id + '.');
        const auto rows = rowsOf(matter.path("log.csv"), "Log number");
        QCOMPARE(rows.size(), 2);
        QCOMPARE(QStringList({rows[0]["Log number"], rows[0]["Bates range"], rows[0]["Date (UTC)"], rows[0]["Author"],
                              rows[0]["To"], rows[0]["Basis"], rows[0]["Custodian"]})
                     .join('|'),
                 "PRIV-0001|ABC0000001|2001-03-05 15:30|Mia Law*|Bob Ray|Attorney-client, Work product|Custodian 1");
        QCOMPARE(rows[0]["Embedded messages"], "2001-03-02, from Cy Young, to Mia Law*");
        QCOMPARE(rows[0]["Description"], "Email chain containing legal advice of Mia Law*, and reflecting work product "
                                         "prepared in anticipation of litigation, regarding a product recall.");
        QVERIFY(rows[1]["Description"].startsWith("Attached ") &&
                rows[1]["Description"].endsWith("regarding [not stated]."));
        QCOMPARE(rows[1]["Basis"], "[not stated]");
        QCOMPARE(rows[1]["Family"], "Parent ABC0000001; family ABC0000001 - ABC0000002");
        QVERIFY(readFile(matter.path("log-names.csv")).contains("Mia Law*,mia@law.example,Yes"));
        QVERIFY(!readFile(matter.path("log.csv")).toLower().contains("falcon"));

        matter.log("more.csv", {.hasSubjects = true, .hasFileNames = true, .hasNotes = true});
        QVERIFY(readFile(matter.path("more.csv")).contains("'=Falcon,a.eml,'@worried"));
        QVERIFY(refusal([&] { matter.log("log.doc"); }).contains(".xlsx"));
    }

    void descriptionsCanBeEditedAndNumbersStay()
    {
        Delivering matter;
        addAdvice(matter);
        matter.code("c.eml", "yes");
        matter.log("log.xlsx");
        matter.code("a.eml", "yes");
        matter.code("a.eml", "whether to recall every pump before the regulator", subjectMatterField);
        Matter open(matter.folder());
        storeDescription(open.work().database(), matter.document("c.eml").number, "=Advice <b>on</b> a lease", "lead");

        const PrivilegeLog log = matter.log("log.xlsx");
        QCOMPARE(log.entries[0].number + log.entries[0].id, "PRIV-0001" + matter.document("c.eml").id);
        QCOMPARE(rowsOf(matter.path("log.xlsx"), "Log number")[0]["Description"], "=Advice <b>on</b> a lease");
        QVERIFY(log.entries[1].description.endsWith("[not stated].") &&
                log.warnings().join(' ').contains("quotes the document"));
        QDir().mkpath(matter.path("paper"));
        matter.log("paper/log.pdf");
        const QString drawn = unmaskedText(matter.path("paper"));
        QVERIFY(drawn.contains("<b>on</b>") && drawn.contains("priv-0001"));

        storeDescription(open.work().database(), matter.document("c.eml").number, "", "lead");
        QCOMPARE(matter.log("log.xlsx").entries[0].description, log.entries[0].draft);
    }

    void subjectMatterMayNotBeAShortTitle()
    {
        Delivering matter;
        matter.add({{"a.eml", Letter{"RE: Bribe exposure", advice, {{"Falcon_payoff.txt", "Sums"}}}.bytes()},
                    {"b.eml", Letter{"Lease", "Do not sign it."}.bytes()}},
                   "yes");
        matter.code("a.eml", "our bribe exposure", subjectMatterField);
        matter.code("Falcon_payoff.txt", "the Falcon payoff", subjectMatterField);
        matter.code("b.eml", "a lease", subjectMatterField);
        QStringList topics;
        for (const LogEntry& entry : matter.log("log.csv").entries)
            topics << entry.description.section("regarding ", 1);
        QCOMPARE(topics, QStringList({"[not stated].", "[not stated].", "a lease."}));
    }

    void aNameThatIsRedactedIsNotInTheLog()
    {
        Delivering matter;
        matter.add({{"a.eml", Letter{"Pumps", advice, {}, "Mia Law <mia@law.example>"}.bytes()}}, "partly");
        storePeopleMarks(Matter(matter.folder()).work().database(), {{{"@law.example", PrivilegeRole::Conferring}}},
                         "lead");
        matter.code("a.eml", "attorney_client", basisField);
        const auto written = [&] {
            matter.log("log.csv");
            return readFile(matter.path("log.csv")) + readFile(matter.path("log-names.csv"));
        };
        matter.redact("a.eml", "recall every pump");
        QVERIFY(written().contains("legal advice of Mia Law*"));
        matter.redact("a.eml", "Mia Law");
        QVERIFY2(!written().toLower().contains("mia") && written().contains("Bob Ray"), written().constData());
    }

    void aProductionsLogMissesOnlyItsOwnDocuments()
    {
        Delivering matter;
        addAdvice(matter);
        matter.code("b.eml", "yes");
        matter.code("c.eml", "yes");
        matter.produce("first", "lunch");
        matter.produce("second", "lease");
        matter.code("b.eml", "no");
        const DeliveryState state = matter.now();
        const auto missed = [&](int number) { return privilegeLogOf(state, loggedDocuments(state, number)).unlogged; };
        QCOMPARE(missed(0), QStringList{"ABC0000001"});
        QCOMPARE(missed(1), QStringList{"ABC0000001"});
        QCOMPARE(missed(2), QStringList());
    }

    void codingGoesOutAndComesBackUnchanged()
    {
        Delivering ours;
        Delivering theirs;
        addAdvice(ours);
        addAdvice(theirs);
        ours.code("a.eml", "yes");
        ours.code("a.eml", "work_product;attorney_client", basisField);
        ours.code("a.eml", "=SUM(A1), \"þ\"\nsecond line", notesField);
        for (const QString name : {"o.csv", "o.dat", "o.xlsx"}) {
            QCOMPARE(exportOverlay(ours.state(), {}, ours.path(name)), 4);
            QVERIFY2(previewOf(ours, name, true).changes.isEmpty(), qPrintable(name));
            theirs.write(name, readFile(ours.path(name)));
            const OverlayPlan plan = previewOf(theirs, name);
            QCOMPARE(plan.changes.size(), 3);
            for (const OverlayChange& change : plan.changes)
                QCOMPARE(change.after, ours.state().coding.choice(change.document, change.field));
        }
        QVERIFY(readFile(ours.path("o.csv")).contains("'=SUM"));
    }

    void anOverlayRemovesPrivilegeOnlyOnceThatIsConfirmed()
    {
        Delivering matter;
        addAdvice(matter);
        matter.code("a.eml", "yes");
        matter.produce("out");
        const QByteArray a = matter.document("a.eml").id.toLower().toUtf8();
        matter.write("o.csv", "Our coding\n\nDoc ID;Privileged;RESPONSIVENESS;Colour\n" + a +
                                  ";N;Not responsive;red\n;;;\nabc0000003;Y;;\nnobody;Y;;\n");
        const OverlayPlan plan = previewOf(matter, "o.csv");
        QCOMPARE(QList({plan.changed, plan.losingPrivilege}), QList({2, 1}));
        QCOMPARE(plan.unknownIds + plan.ignoredColumns, QStringList({"nobody", "Colour"}));
        QCOMPARE(plan.decisions(true).size(), 3);
        Matter(matter.folder()).work().record(plan.decisions(false), "lead");
        QCOMPARE(matter.find("privilege:yes"), QStringList({matter.document("a.eml").id, matter.document("b.eml").id}));
        QVERIFY(refusal([&] { checkOverlayIsCurrent(plan, matter.state().coding); }).contains("since the preview"));

        matter.write("o.csv", "id,privilege\n" + a + ",\n");
        QCOMPARE(previewOf(matter, "o.csv").changes.size(), 0);
        QCOMPARE(previewOf(matter, "o.csv", true).losingPrivilege, 1);
        matter.write("o.csv", "id,field,choice\n" + a + ",flag,yes\n" + a + ",issues,hot\n");
        QCOMPARE(previewOf(matter, "o.csv", true).decisions(true).size(), 2);
        matter.write("o.csv", "id,privilege\n" + a + ",maybe\n" + a + ",yes\n" + a + ",no\n");
        const QString refused = refusal([&] { previewOf(matter, "o.csv"); });
        QVERIFY2(refused.contains("Row 2: “maybe”") && refused.contains("Row 4: Row 3 gives"), qPrintable(refused));
    }
};

QTEST_MAIN(PapersTest)
#include "papers_test.moc"
