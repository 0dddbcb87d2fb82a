#include "engine/text/file.h"
#include "engine/text/table.h"
#include "engine/workbench/clawback.h"
#include "tests/ui/driver.h"
#include "ui/widgets/paged_workspace.h"

#include <QFileDialog>
#include <QPlainTextEdit>

using namespace winnow;
using namespace winnow::test;

namespace {

void goTo(const Driver& user, const QString& page)
{
    user.press("Ctrl+5");
    for (auto* pages : user.window().findChildren<ui::PagedWorkspace*>())
        if (pages->isVisible())
            pages->showPage(page);
}

void fill(const Driver& user, const QString& name, const QString& text)
{
    WAIT_FOR(user.find<QLineEdit>(name));
    user.find<QLineEdit>(name)->setFocus();
    user.press("Ctrl+A");
    user.type(text);
}

void open(const Driver& user, DocumentNumber document)
{
    user.press("Ctrl+1; /");
    user.type("id:" + user.workbench().matter().collection().document(document).id);
    user.press("Return");
    WAIT_FOR(user.shown() == document);
}

std::vector<DocumentNumber> hits(const Driver& user, const QString& query)
{
    return findDocuments(user.state(), query, Order::Imported).documents;
}

int rowsIn(const Driver& user, const QString& table)
{
    const auto* view = user.find<QTableView>(table);
    return view ? view->model()->rowCount() : 0;
}

} // namespace

class DeliverTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void takesTheSampleFromCodingToAProductionAndItsLog()
    {
        m_user.emplace(m_home);
        const Driver& user = *m_user;
        user.press("Return"); // "Try the sample" has the focus.
        WAIT_FOR(user.reading());
        user.watchModels();

        // A refusal opens the documents that caused it.
        goTo(user, "Production");
        fill(user, "Bates prefix", "NOR-P");
        fill(user, "Folder", m_home.path("out"));
        user.press("Return");
        WAIT_FOR(user.says("Held from delivery") && user.reading());
        QVERIFY(!QFileInfo::exists(m_home.path("out")));

        // The reviewer redacts the first sentence in view, which is the subject.
        for (const DocumentNumber document : hits(user, "responsive:yes AND privilege:partly")) {
            open(user, document);
            WAIT_FOR(user.says("no passage is marked"));
            user.press("Shift+X; Shift+X");
            WAIT_FOR(user.says("redacted, in grey"));
            user.press("Ctrl+R");
            WAIT_FOR(user.find<QPlainTextEdit>("What is left"));
            QVERIFY(user.find<QPlainTextEdit>("What is left")->toPlainText().contains("[REDACTED]"));
            user.press("Escape");
        }
        QList<Decision> details;
        for (const DocumentNumber document : hits(user, "privilege:yes OR privilege:partly"))
            details << Decision{document, basisField, "attorney_client"}
                    << Decision{document, subjectMatterField, "the claims"};
        details << Decision{hits(user, "responsive:yes AND privilege:no").back(), basisField,
                            "work_product"}; // A slip.
        user.workbench().save(details);

        // The lead clears the rest, one at a time.
        goTo(user, "Production");
        WAIT_FOR(user.cell("Held documents", 0, 1).contains("in conflict") && user.says("Not ready: 1 held"));
        user.find<QTableView>("Held documents")->setFocus();
        for (int left = rowsIn(user, "Held documents"); left > 0; --left) {
            QVERIFY2(user.cell("Held documents", 0, 2) == "Clear…", qPrintable(user.cell("Held documents", 0, 1)));
            user.press("Space; Return");
            QCOMPARE(rowsIn(user, "Held documents"), left - 1);
        }
        QVERIFY(user.says("Ready to produce"));
        user.press("Alt+P");
        WAIT_FOR(user.says("can never be changed"));
        user.press("Tab; Space"); // Cancel has the focus, since this cannot be undone.
        WAIT_FOR(user.says("Production 1, NOR-P0000001"));

        const Table load = readTable(m_home.path("out/production.dat"), {"BEGBATES"});
        const auto sent = [&](const QString& treatment) {
            return size_t(std::ranges::count(
                load.rows, treatment, [&](const TableRow& row) { return row.cells[load.column({"TREATMENT"})]; }));
        };
        QCOMPARE(load.rows.size(), hits(user, "produced:1").size());
        QVERIFY(hits(user, "responsive:yes AND produced:no").empty());
        QCOMPARE(sent("Withheld"), hits(user, "produced:yes AND privilege:yes").size());
        QCOMPARE(sent("Redacted"), hits(user, "produced:yes AND privilege:partly").size());
        QVERIFY(sent("Withheld") > 10 && sent("Redacted") > 1 && sent("Native") > 10);

        goTo(user, "Privilege log");
        WAIT_FOR(size_t(rowsIn(user, "Privilege log")) == sent("Withheld") + sent("Redacted"));
        user.press("Space; Ctrl+A");
        user.type("Email about a claim.");
        user.press("Return");
        WAIT_FOR(user.cell("Privilege log", 0, 4) == "Email about a claim.");
        user.press("Alt+E");
        WAIT_FOR(user.window().findChild<QFileDialog*>());
        user.press("Ctrl+A");
        user.type(m_home.path("log.xlsx"));
        user.press("Return");
        WAIT_FOR(user.says("Saved"));
        const Table log = readTable(m_home.path("log.xlsx"), {"Log number"});
        QCOMPARE(log.rows.size(), sent("Withheld") + sent("Redacted"));
        QCOMPARE(log.rows[0].cells[log.column({"Description"})], "Email about a claim.");
    }

    void anOverlayIsPreviewedAndKeepsPrivilegeUnlessToldTwice()
    {
        const Driver& user = *m_user;
        const DocumentNumber document = hits(user, "privilege:yes").front();
        const QByteArray id = user.workbench().matter().collection().document(document).id.toUtf8();
        const QString file = m_home.write("overlay.csv", "id,privilege,flag\n" + id + ",no,yes\n");
        goTo(user, "Overlays");
        for (const auto& [answer, call] : {std::pair{"Return", "yes"}, {"Alt+R", "no"}}) {
            fill(user, "Overlay", file);
            user.press("Return");
            WAIT_FOR(user.cell("Changes", 0, 4) == "Removes privilege");
            QCOMPARE(user.state().coding.choice(document, privilegeField), "yes");
            user.press("Alt+Y");
            WAIT_FOR(user.says("could then be produced"));
            user.press(answer);
            WAIT_FOR(user.says("Made "));
            QCOMPARE(user.state().coding.choice(document, privilegeField), call);
            QCOMPARE(user.state().coding.choice(document, flagField), "yes");
        }
        user.workbench().undo();
    }

    void codingAProducedDocumentPrivilegedRaisesTheAlarm()
    {
        const Driver& user = *m_user;
        const std::vector<DocumentNumber> produced = hits(user, "produced:yes AND privilege:no AND type:email");
        QVERIFY(!produced.empty());
        user.press("Ctrl+1");
        user.workbench().save({{produced.front(), privilegeField, "yes"}});
        WAIT_FOR(user.says("1 document must be clawed back"));
        goTo(user, "Clawback");
        WAIT_FOR(user.cell("To claw back", 0, 3) == "Privileged");
        fill(user, "Clawback folder", m_home.path("back"));
        user.press("Return");
        WAIT_FOR(user.says("Clawback 2") && !user.says("must be clawed back"));
        QVERIFY(readFile(m_home.path("back/clawback-notice.csv")).contains("Slip sheet"));
    }

    void cleanupTestCase() { m_user.reset(); }

private:
    // Each test goes on from where the last left off.
    Scratch m_home;
    std::optional<Driver> m_user;
};

QTEST_MAIN(DeliverTest)
#include "deliver_test.moc"
