#include "ui/expertise/expertise_page.h"

#include "engine/workbench/matter.h"
#include "ui/expertise/depth_page.h"
#include "ui/expertise/directory_page.h"
#include "ui/expertise/firm_import_page.h"
#include "ui/expertise/methods_page.h"
#include "ui/expertise/tag_queue_page.h"
#include "ui/expertise/team_page.h"
#include "ui/team/sharing_page.h"

#include <QSettings>
#include <QTabBar>
#include <QTabWidget>

namespace winnow::ui {

ExpertisePage::ExpertisePage(FirmDesk& desk) : m_desk(&desk)
{
    arrange();
}

ExpertisePage::ExpertisePage(const std::function<QString()>& author)
    : m_desk(new FirmDesk(QSettings().value("directory", userFolder() + "/firm.db").toString(), nullptr, author, this))
{
    arrange();
    connect(m_desk, &FirmDesk::changed, this, [this] { QSettings().setValue("directory", m_desk->path()); });
}

ExpertisePage::~ExpertisePage()
{
    // The pages use the desk, so they go first.
    m_desk->disconnect(this);
    m_pages->disconnect(this);
    delete m_pages;
}

void ExpertisePage::arrange()
{
    m_pages = new QTabWidget;
    m_failure = new Notice(Notice::Dismissal::ByButton);
    m_summary = caption({}, "muted");
    const FirmContext context{*m_desk, *m_failure,
                              [this](EntryKind kind, const QString& id) {
                                  m_pages->setCurrentWidget(m_directory);
                                  m_directory->showEntry(kind, id);
                              },
                              [this](const QString& practice) {
                                  m_pages->setCurrentWidget(m_directory);
                                  m_directory->showPractice(practice);
                              }};
    m_directory = new DirectoryPage(context);
    auto* sharing = new SharingPage(
        Shared::Directory, [this] { return m_desk->path(); }, [this] { return m_desk->serverFailure(); });
    connect(sharing, &SharingPage::shared, this,
            [this, sharing](const QString& place) { sharing->attempt([&] { m_desk->useDirectory(place); }); });
    connect(sharing, &SharingPage::leaveWanted, this, [this, sharing] { sharing->attempt([&] { m_desk->leave(); }); });
    for (const auto change : {&FirmDesk::changed, &FirmDesk::exchanged})
        connect(m_desk, change, sharing, &SharingPage::refresh);
    const std::initializer_list<std::pair<QWidget*, QString>> pages{{m_directory, "Directory"},
                                                                    {new TeamPage(context), "Staffing"},
                                                                    {new TagQueuePage(context), "Tags to check"},
                                                                    {new DepthPage(context), "Depth"},
                                                                    {new MethodsPage(context), "Methods"},
                                                                    {new FirmImportPage(context), "Import"},
                                                                    {sharing, "Sharing"}};
    for (const auto& [page, name] : pages) {
        const int number = m_pages->addTab(page, name);
        action(this, name, {QKeySequence(QString("Alt+%1").arg(number + 1))}, [this, number] {
            if (m_pages->isTabEnabled(number))
                m_pages->setCurrentIndex(number);
        });
    }
    m_pages->tabBar()->setDrawBase(false);
    m_pages->setFocusPolicy(Qt::NoFocus);
    QBoxLayout* corner = row({m_summary}, 14);
    if (!m_desk->hasMatter())
        corner->addWidget(button("Close", [this] { Q_EMIT closeWanted(); }, "link"));
    m_pages->setCornerWidget(holding(padded(corner, 4, 5)));
    setLayout(padded(column({m_failure, {m_pages, 1}}, 4), 10, m_desk->hasMatter() ? 2 : 8));

    connect(m_pages, &QTabWidget::currentChanged, this, [this] { turnTo(m_pages->currentWidget()); });
    connect(m_desk, &FirmDesk::changed, this, &ExpertisePage::showState);
    connect(m_desk, &FirmDesk::learningChanged, this, &ExpertisePage::showState);
    connect(m_desk, &FirmDesk::exchanged, this, &ExpertisePage::showState);
    showState();
    turnTo(m_pages->currentWidget());
}

void ExpertisePage::turnTo(QWidget* page)
{
    setFocusProxy(page);
    if (isVisible())
        page->setFocus();
}

void ExpertisePage::showState()
{
    const Advisor* advisor = m_desk->advisor().get();
    const int import = m_pages->count() - 2; // It and Sharing are the ways to get a directory.
    const bool hasFirm = advisor || m_desk->isLearning();
    if (!hasFirm && m_pages->currentIndex() < import)
        m_pages->setCurrentIndex(import);
    for (int page = 0; page < import; ++page)
        m_pages->setTabEnabled(page, hasFirm);
    if (!m_desk->failure().isEmpty())
        m_failure->warn(m_desk->failure());

    QStringList facts;
    if (m_desk->isLearning())
        facts << (advisor ? "Learning…" : "Reading the directory…");
    if (!m_desk->serverFailure().isEmpty())
        facts << "Offline";
    if (advisor) {
        const Firm& firm = advisor->firm;
        facts << counted(firm.attorneys.size(), "attorney") << counted(firm.matters.size(), "past matter")
              << (firm.usesStarterList ? "starter list of practice areas"
                                       : counted(firm.practices.size(), "practice area"));
    }
    m_summary->setText(facts.join("  ·  "));
}

void ExpertisePage::showAttorney(const QString& id)
{
    m_pages->setCurrentWidget(m_directory);
    m_directory->showEntry(EntryKind::Attorney, id);
}

void ExpertisePage::showEvent(QShowEvent*)
{
    m_desk->keepAudited();
}

} // namespace winnow::ui
