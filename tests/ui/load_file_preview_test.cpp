#include "engine/text/dat.h"
#include "tests/support/matter.h"
#include "tests/ui/driver.h"

#include <QComboBox>

using namespace winnow;

class LoadFilePreviewTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void mapsColumnsValuesAndTheFolderBeforeImporting()
    {
        const test::TestMatter matter;
        createMatter(matter.folder(), {});
        matter.write("vol/text/a.txt", "Advice");
        const QString path = matter.write("vol/data/load.dat", datHeader({"BEGBATES", "Call", "TEXTPATH"}) +
                                                                   datLine({"A1", "Withhold", "TEXT\\a.txt"}));
        const test::Driver user(matter);
        user.window().openMatter(matter.folder());
        WAIT_FOR(user.find<QLineEdit>("Source"));
        user.find<QLineEdit>("Source")->setText(path);
        WAIT_FOR(user.says("1 could not be found"));
        WAIT_FOR(user.find<QComboBox>("Import BEGBATES as") && user.find<QComboBox>("Import Call as"));
        QCOMPARE(user.find<QComboBox>("Import BEGBATES as")->currentText(), "Document id");

        user.find<QLineEdit>("Folder of files")->setText(matter.path("vol"));
        WAIT_FOR(user.says("found every one"));
        user.find<QComboBox>("Import Call as")->setCurrentText("Coding: Privilege");
        WAIT_FOR(user.says("“Withhold” in row 2 is not a choice"));
        QComboBox* meaning = nullptr;
        WAIT_FOR((meaning = user.find<QComboBox>("In Privilege, “Withhold” means")));
        meaning->setCurrentIndex(meaning->findData("yes"));
        WAIT_FOR(user.says("found every one"));

        user.find<QLineEdit>("Source")->setFocus();
        user.press("Return");
        WAIT_FOR(user.says("Added 1 document"));
        WAIT_FOR(user.state().coding.choice(0, privilegeField) == "yes");
        QCOMPARE(matter.find("advice"), QStringList{"A1"});
    }
};

QTEST_MAIN(LoadFilePreviewTest)
#include "load_file_preview_test.moc"
