#include "engine/text/privacy.h"
#include "ui/shell/main_window.h"
#include "ui/widgets/theme.h"

#include <QApplication>
#include <QIcon>
#include <QSettings>

int main(int argc, char** argv)
{
    winnow::keepFilesPrivate();
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("winnow");
    QApplication::setApplicationName("winnow");
    QApplication::setApplicationVersion(WINNOW_VERSION);
    QApplication::setDesktopFileName("winnow");
    QApplication::setWindowIcon(QIcon(":/winnow.svg"));
    const bool desktopIsDark = QApplication::palette().window().color().lightness() < 128;
    winnow::ui::applyTheme(QSettings().value("dark", desktopIsDark).toBool());

    winnow::ui::MainWindow window;
    window.show();
    if (const QString matter = QApplication::arguments().value(1); !matter.isEmpty())
        window.openMatter(matter);
    else if (const QString last = QSettings().value("leftOpen").toString(); winnow::MatterFolder{last}.holdsMatter())
        window.openMatter(last);
    return QApplication::exec();
}
