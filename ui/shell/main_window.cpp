#include "ui/shell/main_window.h"

#include "engine/workbench/check.h"
#include "engine/workbench/restore.h"
#include "engine/workbench/sample.h"
#include "engine/workbench/team.h"
#include "ui/expertise/expertise_page.h"
#include "ui/shell/commands.h"
#include "ui/shell/forms.h"
#include "ui/shell/safety_page.h"
#include "ui/shell/welcome_page.h"
#include "ui/team/server_forms.h"
#include "ui/widgets/keys.h"
#include "ui/widgets/text_size.h"
#include "ui/widgets/theme.h"

#include <QActionGroup>
#include <QApplication>
#include <QCloseEvent>
#include <QMenuBar>
#include <QSettings>

namespace winnow::ui {
namespace {

QStringList recentMatters()
{
    QStringList paths = QSettings().value("recent").toStringList();
    paths.removeIf([](const QString& path) { return !MatterFolder{path}.holdsMatter(); });
    return paths;
}

void remember(const QString& path)
{
    QStringList paths = QStringList{path} + recentMatters();
    paths.removeDuplicates();
    QSettings().setValue("recent", paths.mid(0, 6));
}

QString reviewerName()
{
    return QSettings().value("reviewer", defaultReviewer()).toString();
}

} // namespace

MainWindow::MainWindow() : m_layout(column({padded(row({m_failure}), 10, 0)}, 0))
{
    wearTheme(this);
    setCentralWidget(holding(m_layout));
    addMenus();
    if (!restoreGeometry(QSettings().value("geometry").toByteArray()))
        resize(QSize(1440, 900).boundedTo(screen()->availableSize() - QSize(0, 30)));
    connect(&m_making, &Job::failed, m_failure, &Notice::warn);
    showWelcome();
}

void MainWindow::addMenus()
{
    QMenu* file = menuBar()->addMenu("&File");
    file->addAction("&New matter…", QKeySequence::New, this, &MainWindow::newMatter);
    file->addAction("&Open matter…", QKeySequence::Open, this, &MainWindow::chooseMatter);
    file->addAction("&Join a team…", this, &MainWindow::joinMatter);
    file->addAction("Open the &sample", this, &MainWindow::openSample);
    file->addAction("Firm's &expertise", QKeySequence("Ctrl+Shift+E"), this, &MainWindow::openExpertise);
    file->addAction("&Close", QKeySequence("Ctrl+W"), this, &MainWindow::showWelcome);
    file->addSeparator();
    file->addAction("Check and &restore…", QKeySequence("Ctrl+Shift+B"), this, [this] {
        if (view())
            showSafety(view()->workbench().matter().folder().path);
        else
            chooseFolder(this, "Check a matter's folder", [this](const QString& path) { showSafety(path); });
    });
    file->addAction("&Your name…", this, &MainWindow::askReviewer);
    file->addAction("&Quit", QKeySequence("Ctrl+Q"), this, &QWidget::close);

    // It shows the workspace's keys without owning them, so that they do nothing in the others.
    m_actionsMenu = menuBar()->addMenu("&Actions");
    connect(m_actionsMenu, &QMenu::aboutToShow, this, [this] {
        m_actionsMenu->clear();
        for (QAction* each : actionsInView(*this))
            if (m_page->isAncestorOf(qobject_cast<QWidget*>(each->parent())))
                m_actionsMenu->addAction(each->text() + '\t' + keyText(*each), each, &QAction::trigger);
    });

    QMenu* look = menuBar()->addMenu("&View");
    QAction* dark = look->addAction("&Dark colours", QKeySequence("Ctrl+Shift+D"), this, [](bool on) {
        QSettings().setValue("dark", on);
        applyTheme(on);
    });
    dark->setCheckable(true);
    dark->setChecked(theme().isDark);

    look->addSeparator();
    auto* sizes = new QActionGroup(look);
    for (const int percent : {100, 115, 130, 150}) {
        QAction* size = sizes->addAction(look->addAction(QString("All text at %1%").arg(percent), this,
                                                         [percent] { setWindowTextScale(percent / 100.0); }));
        size->setCheckable(true);
        size->setChecked(qRound(windowTextScale() * 100) == percent);
    }

    QMenu* help = menuBar()->addMenu("&Help");
    help->addAction("&Keys", this, [this] { showKeys(this); })->setShortcuts(QKeySequence::listFromString("?; F1"));
    help->addAction("Find a &command…", QKeySequence("Ctrl+K"), this, [this] { searchCommands(this); });
    help->addAction("&About Winnow", this, [this] {
        openForm(this, "About Winnow",
                 column({title("Winnow " + QApplication::applicationVersion()),
                         label("Free software under the GNU General Public License, version 3 or later.")}));
    });
    for (const QMenu* menu : {file, look, help})
        for (QAction* each : menu->actions())
            if (!each->isSeparator())
                bindKeys(each, actionId(*menu, each->text()), each->shortcuts());
}

void MainWindow::setPage(QWidget* page)
{
    if (m_page) {
        m_page->hide();
        m_page->deleteLater(); // One of its buttons may be what brought us here.
    }
    m_page = page;
    m_layout->addWidget(page, 1);
    page->show();
    page->setFocus();
    m_failure->inform({});
    m_actionsMenu->setEnabled(!qobject_cast<WelcomePage*>(page));
    setWindowTitle(view() ? view()->workbench().matter().settings().name + " – Winnow" : "Winnow");
}

void MainWindow::showWelcome()
{
    if (view() && !view()->prepareToClose())
        return;
    auto* welcome = new WelcomePage(recentMatters(), m_making);
    connect(welcome, &WelcomePage::newWanted, this, &MainWindow::newMatter);
    connect(welcome, &WelcomePage::openWanted, this, &MainWindow::chooseMatter);
    connect(welcome, &WelcomePage::joinWanted, this, &MainWindow::joinMatter);
    connect(welcome, &WelcomePage::sampleWanted, this, &MainWindow::openSample);
    connect(welcome, &WelcomePage::expertiseWanted, this, &MainWindow::openExpertise);
    connect(welcome, &WelcomePage::recentWanted, this, &MainWindow::openMatter);
    setPage(welcome);
}

void MainWindow::openMatter(const QString& path)
{
    if (view() && !view()->prepareToClose())
        return;
    m_making.cancel();
    const bool isOpen = m_failure->attempt([&] {
        setPage(new MatterView(path, reviewerName()));
        connect(view(), &MatterView::leaveWanted, this, &MainWindow::leaveMatter);
        remember(view()->workbench().matter().folder().path);
    });
    if (const QString cause = m_failure->text(); !isOpen && needsRestore({path})) {
        showSafety(path);
        m_failure->warn("The matter could not be opened, and its work product needs restoring. " + cause);
    }
}

void MainWindow::showSafety(const QString& path)
{
    if (view() && !view()->prepareToClose())
        return;
    m_failure->attempt([&] {
        auto* safety = new SafetyPage(matterFolderAt(path), reviewerName());
        connect(safety, &SafetyPage::openWanted, this, &MainWindow::openMatter);
        connect(safety, &SafetyPage::restored, m_failure, [this] { m_failure->inform({}); });
        setPage(safety);
    });
}

void MainWindow::newMatter()
{
    askForNewMatter(this, [this](const QString& path) { openMatter(path); });
}

void MainWindow::chooseMatter()
{
    chooseFolder(this, "Open a matter's folder", [this](const QString& path) { openMatter(path); });
}

void MainWindow::joinMatter()
{
    askToJoin(this, Shared::Matter, [this](const QString& path) { openMatter(path); });
}

void MainWindow::leaveMatter()
{
    const MatterView* leaving = view();
    const QString path = view()->workbench().matter().folder().path;
    showWelcome();
    if (view())
        return;
    // Its files are in use until it has gone.
    connect(leaving, &QObject::destroyed, &m_making, [this, path] {
        m_making.start([path](const Monitor&) { return leaveTeam(path), path; },
                       [this](const QString& left) {
                           showWelcome();
                           m_failure->inform(
                               QString("The copy in %1 has been removed.").arg(QDir::toNativeSeparators(left)));
                       });
    });
}

void MainWindow::openSample()
{
    m_making.start(
        [path = userFolder() + "/Sample matter"](const Monitor& monitor) { return ensureSample(path, monitor), path; },
        [this](const QString& path) { openMatter(path); });
}

void MainWindow::openExpertise()
{
    if (view())
        return view()->showWorkspace(*view()->findChild<ExpertisePage*>());
    if (qobject_cast<ExpertisePage*>(m_page))
        return;
    auto* expertise = new ExpertisePage(reviewerName);
    connect(expertise, &ExpertisePage::closeWanted, this, &MainWindow::showWelcome);
    setPage(expertise);
}

void MainWindow::askReviewer()
{
    if (view() && view()->workbench().team())
        return m_failure->inform(QString("In a team's matter your decisions are logged under your login, %1.")
                                     .arg(view()->workbench().reviewer()));
    askText(this, "Your name", "Your decisions are logged under this name.", reviewerName(),
            [this](const QString& name) {
                QSettings().setValue("reviewer", name);
                if (view())
                    view()->workbench().setReviewer(name);
            });
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    QSettings().setValue("geometry", saveGeometry());
    QSettings().setValue("leftOpen", view() ? view()->workbench().matter().folder().path : QString());
    event->setAccepted(!view() || view()->prepareToClose());
}

} // namespace winnow::ui
