#include "engine/workbench/check.h"
#include "engine/workbench/restore.h"
#include "engine/workbench/seal.h"
#include "tests/support/matter.h"
#include "tests/ui/driver.h"

#include <QProcess>

using namespace winnow;
using namespace winnow::test;

namespace {

QByteArray numberedRows(int first, int count)
{
    QByteArray rows = "id,text\n";
    for (int row = first; row < first + count; ++row)
        rows += QString("R%1,word%1 group%2\n").arg(row).arg(row % 10).toUtf8();
    return rows;
}

void click(const Driver& user, const QString& text)
{
    const auto find = [&]() -> QPushButton* {
        for (QPushButton* one : user.window().findChildren<QPushButton*>())
            if (one->isVisible() && one->isEnabled() && one->text() == text)
                return one;
        return nullptr;
    };
    WAIT_FOR(find());
    find()->click();
}

} // namespace

class SafetyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void backsUpUnaskedAndRestoresWhatCannotBeOpened()
    {
        const TestMatter matter;
        matter.load(numberedRows(0, 5));
        const Driver user(matter);
        user.window().openMatter(matter.folder());
        WAIT_FOR(user.reading());
        user.press("1; 3; Return");
        WAIT_FOR(user.says("1 of 5 coded"));
        WAIT_FOR(!backupsOf({matter.folder()}).isEmpty());

        user.press("Ctrl+Shift+B");
        click(user, "Back up now");
        WAIT_FOR(user.cell("Backups", 0, 1) == "Asked for" && user.cell("Backups", 0, 2) == "2 decisions");
        user.watchModels();
        user.press("Ctrl+W");
        matter.write("matter/work.db", "Damaged");
        user.window().openMatter(matter.folder());
        QVERIFY(user.says("could not be opened"));
        click(user, "Check the matter");
        WAIT_FOR(user.cell("Check", 1, 1) == "Fault");
        click(user, "Restore the chosen one…");
        click(user, "Restore");
        WAIT_FOR(user.says("Restored."));
        click(user, "Open the matter");
        WAIT_FOR(user.says("1 of 5 coded"));
    }

    void rebuildsWhatIsDeletedWhileItIsOpen()
    {
        const TestMatter matter;
        matter.load(numberedRows(0, 50));
        const Driver user(matter);
        user.window().openMatter(matter.folder());
        WAIT_FOR(user.reading() && user.state().people && user.state().boilerplate);
        const auto before = user.state().snapshot;
        QVERIFY(QDir(matter.path("matter/derived")).removeRecursively());
        WAIT_FOR(user.state().snapshot != before);
        QVERIFY(isIntact(indexSealOf({matter.folder()}), Scrutiny::Full));
        QCOMPARE(findDocuments(user.state(), "group3", Order::Imported).documents.size(), 5U);
    }

    void sharesAMatterWithOtherProcesses()
    {
        const TestMatter matter;
        matter.load(numberedRows(0, 40));
        const Driver user(matter);
        user.window().openMatter(matter.folder());
        WAIT_FOR(user.reading());

        matter.write("more.csv", numberedRows(40, 300));
        matter.write("most.csv", numberedRows(340, 300));
        QStringList commands{
            "import matter more.csv", "import matter most.csv", "import matter more.csv", "backup matter",
            "backup matter",          "check matter",           "search matter group3",   "queue matter"};
        for (int row = 0; row < 12; ++row)
            commands << QString("code matter responsive no R%1 --reviewer other%1").arg(row);
        std::vector<QProcess> others(size_t(commands.size()));
        for (qsizetype place = 0; QProcess & other : others) {
            other.setWorkingDirectory(matter.path());
            other.start(QCoreApplication::applicationDirPath() + "/winnow-cli", commands[place++].split(' '));
        }
        for (DocumentNumber document = 20; QProcess & other : others) {
            user.workbench().save({{document++, responsiveField, "yes"}});
            WAIT_FOR(other.state() == QProcess::NotRunning);
            QVERIFY2(
                other.exitStatus() == QProcess::NormalExit && other.exitCode() == 0,
                qPrintable(other.arguments().join(' ') + other.readAllStandardError() + other.readAllStandardOutput()));
        }
        WAIT_FOR(user.says("32 of 640 coded"));
        QCOMPARE(matter.find("group3").size(), 64);
        QVERIFY(isSound(checkMatter(matter.folder())));
    }
};

QTEST_MAIN(SafetyTest)
#include "safety_test.moc"
