#include "ui/shell/matter_view.h"

#include "engine/workbench/team.h"
#include "engine/workbench/team_desk.h"
#include "ui/expertise/expertise_page.h"
#include "ui/matter/clawback_page.h"
#include "ui/matter/matter_page.h"
#include "ui/progress/progress_page.h"
#include "ui/team/sharing_page.h"
#include "ui/terms/terms_page.h"
#include "ui/widgets/theme.h"

#include <QTabBar>

namespace winnow::ui {
namespace {

/// Otherwise every label that changes has Qt wrap the text of every page of every workspace again.
class Workspaces : public QTabWidget {
public:
    bool hasHeightForWidth() const override { return false; }
};

} // namespace

MatterView::MatterView(const QString& path, const QString& reviewer)
    : m_workbench(path, reviewer), m_workspaces(new Workspaces), m_review(new ReviewPage(m_workbench))
{
    auto* matter = new MatterPage(m_workbench);
    addWorkspace(m_review, "Review");
    auto* terms = new TermsPage(m_workbench);
    addWorkspace(terms, "Terms");
    auto* progress = new ProgressPage(m_workbench);
    addWorkspace(progress, "Progress");
    auto* expertise = new ExpertisePage(m_workbench.firm());
    addWorkspace(expertise, "Expertise");
    addWorkspace(matter, "Matter");
    showWorkspace(m_workbench.matter().collection().size() > 0 ? *m_review : static_cast<QWidget&>(*matter));
    connect(&m_adding, &QTimer::timeout, this, &MatterView::addNextTab);
    m_adding.start(0);
    m_workspaces->tabBar()->setDrawBase(false);
    m_workspaces->tabBar()->setFont(scaledFont(1.05, QFont::Medium));
    m_workspaces->setFocusPolicy(Qt::NoFocus);
    setFocusProxy(m_workspaces->currentWidget());

    const MatterSettings& settings = m_workbench.matter().settings();
    QLayout* name = row({title(fontMetrics().elidedText(settings.name, Qt::ElideRight, 420), 1),
                         caption(settings.isSample ? "Fictional sample, model-labelled" : "", "muted")},
                        12);
    m_workspaces->setCornerWidget(holding(padded(name, 12, 8)));
    m_lastAction->setAccessibleName("Last action");
    m_lastAction->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_lastAction->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    for (QLabel* status : {m_coded, m_learning, m_connection, m_lastAction})
        status->setFont(scaledFont(0.92));
    auto* clawback = new ClawbackAlert(m_workbench);
    connect(clawback, &ClawbackAlert::pageWanted, this, [this, matter] {
        showWorkspace(*matter);
        matter->showPage("Clawback");
    });
    setLayout(
        column({padded(column({m_failure, clawback, new ProgressStrip(m_workbench.loadJob())}), 10, 0),
                {m_workspaces, 1},
                padded(row({m_coded, m_learning, m_connection, {m_lastAction, 1}, caption("? for keys", "muted")}, 28),
                       14, 5)},
               0));

    connect(&m_workbench, &Workbench::failed, m_failure, &Notice::warn);
    connect(&m_workbench, &Workbench::queueChanged, m_lastAction, &QLabel::clear); // It may name a call.
    connect(&m_workbench, &Workbench::failed, this, &MatterView::showStatus);
    connect(m_review, &ReviewPage::failed, m_failure, &Notice::warn);
    connect(m_review, &ReviewPage::reported, this, [this](const QString& text, const char* role) {
        if (m_lastAction->property("role") == "error")
            m_failure->inform({});
        m_lastAction->setText(text);
        setRole(m_lastAction, role);
    });
    const auto showFound = [this](const Finder& finder, const QString& about) {
        showWorkspace(*m_review);
        m_review->showFound(finder, about);
    };
    for (PagedWorkspace* pages : std::initializer_list<PagedWorkspace*>{progress, matter}) {
        connect(pages, &PagedWorkspace::documentsWanted, this, showFound);
        connect(pages, &PagedWorkspace::failed, m_failure, &Notice::warn);
    }
    connect(terms, &TermsPage::documentsWanted, this, showFound);
    connect(terms, &TermsPage::searchWanted, this, [this](const QString& query) {
        showWorkspace(*m_review);
        m_review->search(query);
    });
    auto* advice = m_review->findChild<ExpertisePanel*>();
    action(m_review, "Open an attorney's profile…", {QKeySequence("Ctrl+Shift+A")},
           [advice] { advice->chooseAttorney(); });
    connect(advice, &ExpertisePanel::attorneyWanted, this, [this, expertise](const QString& id) {
        showWorkspace(*expertise);
        expertise->showAttorney(id);
    });
    connect(terms, &TermsPage::orderWanted, m_review, &ReviewPage::orderBy);
    connect(terms, &TermsPage::revealWanted, m_review, &ReviewPage::revealNext);
    connect(m_workspaces, &QTabWidget::currentChanged, this, [this] {
        m_review->saveChoices();
        if (m_workbench.isBlind() && m_workspaces->currentWidget() != m_review)
            m_workbench.useQueue(mainQueue);
        m_workspaces->currentWidget()->setFocus();
    });
    for (const auto change : {&Workbench::documentsChanged, &Workbench::codingChanged, &Workbench::rankingChanged,
                              &Workbench::scoresChanged})
        connect(&m_workbench, change, this, &MatterView::showStatus);

    m_connection->setAccessibleName("Connection");
    connect(&m_workbench, &Workbench::teamChanged, this, &MatterView::showConnection);
    connect(matter->findChild<SharingPage*>(), &SharingPage::leaveWanted, this, &MatterView::leaveWanted);
    showConnection();
    m_failure->warn(networkFolderWarning(path));
}

MatterView::~MatterView()
{
    // The pages use the workbench, so they go first.
    m_workspaces->disconnect(this);
    delete m_workspaces;
    qDeleteAll(m_withoutTabs);
}

void MatterView::addWorkspace(QWidget* page, const QString& name)
{
    page->setWindowTitle(name);
    m_withoutTabs << page;
    action(this, name + " workspace", {QKeySequence(QString("Ctrl+%1").arg(m_withoutTabs.size()))},
           [this, page] { showWorkspace(*page); });
}

void MatterView::addNextTab()
{
    if (m_withoutTabs.isEmpty())
        return m_adding.stop();
    QWidget* page = m_withoutTabs.takeFirst();
    m_workspaces->addTab(page, page->windowTitle());
}

void MatterView::showWorkspace(QWidget& page)
{
    while (m_withoutTabs.contains(&page))
        addNextTab();
    m_workspaces->setCurrentWidget(&page);
}

void MatterView::showConnection()
{
    const TeamDesk* team = m_workbench.team();
    m_connection->setVisible(team != nullptr);
    if (!team)
        return;
    const bool isInStep = team->failure().isEmpty();
    const QString status = isInStep ? team->status() + " as " + m_workbench.reviewer() : team->status();
    m_connection->setToolTip(isInStep ? QString() : plainTip(team->failure()));
    if (status != m_connection->text()) {
        m_connection->setText(status);
        setRole(m_connection, isInStep ? "muted" : "error");
    }
}

void MatterView::showStatus()
{
    const MatterState& state = m_workbench.state();
    if (!state.snapshot)
        return;
    const QHash<QString, int> responsive = state.coding.counts(responsiveField);
    const QHash<QString, int> privilege = state.coding.counts(privilegeField);
    m_coded->setHidden(m_workbench.isBlind());
    m_learning->setHidden(m_workbench.isBlind());
    m_coded->setText(QString("%1 of %2 coded  ·  %3 responsive  ·  %4 privileged")
                         .arg(grouped(responsive["yes"] + responsive["no"]), grouped(state.snapshot->count()),
                              grouped(responsive["yes"]), grouped(privilege["yes"] + privilege["partly"])));
    const auto ranking = state.rankings.value(responsiveField);
    const bool ranked = ranking && !ranking->scores.empty();
    m_learning->setText(m_workbench.isRanking()           ? "Updating the ranking…"
                        : !m_workbench.isRankingCurrent() ? "The ranking is out of date"
                        : ranked                          ? "The ranking includes your last decision"
                                                          : "Ranking starts with the first responsive document");
}

} // namespace winnow::ui
