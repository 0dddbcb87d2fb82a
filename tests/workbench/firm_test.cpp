#include "engine/workbench/firm.h"
#include "engine/workbench/firm_desk.h"
#include "tests/expertise/firm.h"

#include <QTest>

using namespace winnow;
using namespace winnow::test;

class FirmTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void newMarksCountBeforeTheFirmIsLearnedAgain()
    {
        const FirmScratch at;
        at.load(attorneysCsv, mattersCsv, practicesCsv);
        FirmDesk desk(at.directory(), nullptr, [] { return "Pat"; }, nullptr);
        QTRY_VERIFY(desk.advisor());
        const std::shared_ptr<const Advisor> before = desk.advisor();
        QVERIFY(before->maySuggest(2) && before->firm.matters[2].isPublishable());

        at.load("id,departed\nA3,yes\n", "id,confidential\nM3,yes\n");
        QList<std::shared_ptr<const Advisor>> published;
        connect(&desk, &FirmDesk::changed, this, [&] { published << desk.advisor(); });
        desk.reload();
        QTRY_VERIFY(desk.advisor()->corpus != before->corpus);
        QVERIFY(published.first()->corpus == before->corpus);
        for (const auto& advisor : std::as_const(published))
            QVERIFY(!advisor->maySuggest(2) && !advisor->firm.matters[2].isPublishable());
    }

    void aPitchWithNobodyInItIsRefused()
    {
        const FirmScratch at;
        at.load(attorneysCsv, mattersCsv, practicesCsv);
        const Advisor advisor = learnFirm(readDirectory(at.directory()));
        QVERIFY(refusal([&] {
                    exportPitch(advisor, proposeTeam(advisor, "Xyzzy", 5), at.path("pitch.csv"));
                }).contains("nobody to suggest"));
        QVERIFY(!QFile::exists(at.path("pitch.csv")));
    }
};

QTEST_MAIN(FirmTest)
#include "firm_test.moc"
