#include "ui/terms/terms_page.h"

#include "ui/terms/list_forms.h"
#include "ui/widgets/theme.h"

#include <QSplitter>
#include <QTabBar>

namespace winnow::ui {
namespace {

QString quoted(const QString& term)
{
    return "“" + term.left(60) + (term.size() > 60 ? "…”" : "”");
}

} // namespace

TermsPage::TermsPage(Workbench& workbench)
    : m_workbench(workbench), m_bar(new ListBar(workbench, m_notice)),
      m_editor(new QueryEdit("Term", "Add a term", "Type a term and press Enter.",
                             [&workbench] { return workbench.fieldsForTyping(); }))
{
    QPushButton* first = button("New term list…", [this] { m_bar->newList(); }, "primary");
    m_start = card(column(
        {Stretch(), row({Stretch(), title("Count and tune a list of search terms"), Stretch()}),
         row({Stretch(), caption("Paste the terms, or open the Word, Excel or text file that they came in.", "muted"),
              Stretch()}),
         row({Stretch(), first, button("Start from the usual privilege terms", [this] { m_bar->newPrivilegeList(); }),
              Stretch()}),
         Stretch()},
        12));
    m_start->setFocusProxy(first);
    m_report = reportView();
    setLayout(padded(column({m_bar, m_notice, {m_start, 1}, {m_report, 1}}), 10, 2));
    addDetails();
    addKeys();

    connect(m_bar, &ListBar::changed, this, &TermsPage::count);
    connect(m_bar, &ListBar::exportWanted, this, &TermsPage::exportReport);
    for (const auto change : {&Workbench::documentsChanged, &Workbench::codingChanged})
        connect(&workbench, change, this, &TermsPage::count);
    connect(&workbench, &Workbench::scoresChanged, this, [this] { m_scores->setLine(m_table->line()); });
    connect(m_table, &TermTable::lineChanged, this, &TermsPage::showLine);
    connect(m_table, &TermTable::opened, this, &TermsPage::open);
    connect(m_table, &TermTable::editWanted, m_editor, &QueryEdit::begin);
    connect(&m_table->terms(), &TermModel::switched, this, [this](int place, bool on) {
        edit(place, (on ? "Switched on " : "Switched off ") + quoted(m_run->list.terms[place].text),
             [&](QList<Term>& terms) { terms[place].enabled = on; });
    });
    connect(m_editor, &QueryEdit::submitted, this, [this](const QString& text) {
        m_table->setFocus();
        if (m_editing >= 0 && (!m_run || m_run->list.terms.value(m_editing).text != m_edited))
            return m_notice->warn("The list changed while you were typing, so nothing was stored. You typed: " + text);
        setTerm(m_editing, text);
    });
    connect(&m_exporting, &Job::failed, m_notice, &Notice::warn);
    connect(&m_counting, &Job::failed, this, [this](const QString& message) {
        m_table->display(m_run = nullptr, {}, m_place);
        m_summary->setText("Not counted.");
        m_notice->warn(message);
    });
    count();
}

QWidget* TermsPage::reportView()
{
    m_summary->setFont(scaledFont(0.92));
    m_summary->setAccessibleName("Summary");
    QLabel* footnote =
        label("* Of the documents coded so far. They were not chosen at random, so this is no estimate.", "muted");
    footnote->setFont(scaledFont(0.85));
    const auto startAdding = [this] {
        m_editing = ReportLine::anyTerm;
        m_editor->setText({});
        m_editor->begin();
    };
    action(this, "Add a term", {Qt::Key_Insert, Qt::Key_A}, startAdding);
    m_editor->addBeside(button("New", startAdding));
    for (QPushButton* each : {button("Colour", [this] { recolour(); }), button("Remove", [this] { removeTerm(); })}) {
        m_editor->addBeside(each);
        connect(m_table, &TermTable::lineChanged, each, [=, this] {
            const std::optional<ReportLine> line = m_table->line();
            each->setEnabled(line && line->row());
        });
    }

    auto* panes = new QSplitter;
    panes->addWidget(card(padded(column({m_summary, {m_table, 1}, footnote, m_editor}, 6), 12, 10)));
    panes->addWidget(card(padded(row({m_details}), 1, 4)));
    panes->setHandleWidth(8);
    panes->setChildrenCollapsible(false);
    panes->setSizes({5700, 4300});
    panes->setFocusProxy(m_table);
    return panes;
}

void TermsPage::addDetails()
{
    m_details->setAccessibleName("Evidence");
    m_details->tabBar()->setDrawBase(false);
    m_details->tabBar()->setStyleSheet("QTabBar::tab { padding: 7px 6px; }");
    for (const auto& [detail, name] : {std::pair{contextDetail(m_workbench), "Context"},
                                       {wordsDetail(), "Words"},
                                       {timelineDetail(), "Dates"},
                                       {custodianDetail(), "Custodians"},
                                       {sampleDetail(m_workbench), "Sample"},
                                       {suggestionDetail(), "Suggestions"},
                                       {m_scores = scoresDetail(m_workbench), "Scores"},
                                       {versionsDetail(m_workbench), "Versions"}}) {
        const int number = m_details->addTab(detail, name) + 1;
        action(this, name, {QKeySequence(QString::number(number))},
               [this, number] { m_details->setCurrentIndex(number - 1); });
        connect(detail, &Detail::opened, this, &TermsPage::open);
        connect(detail, &Detail::revealWanted, this, &TermsPage::revealWanted);
        connect(detail, &Detail::orderWanted, this, &TermsPage::orderWanted);
        connect(detail, &Detail::searchWanted, this, &TermsPage::searchWanted);
        connect(detail, &Detail::termWanted, this, &TermsPage::setTerm);
    }
}

void TermsPage::addKeys()
{
    action(this, "Edit the term", {Qt::Key_F2, Qt::Key_E}, [this] { m_editor->begin(); });
    action(this, "Change its colour", {Qt::Key_C}, [this] { recolour(); });
    action(this, "Remove the term", {Qt::Key_Delete}, [this] { removeTerm(); });
    action(this, "Go to the evidence", {Qt::Key_D}, [this] { m_details->currentWidget()->setFocus(); });
    action(this, "Back to the terms, or stop counting", {Qt::Key_Escape}, [this] {
        if (isCounting())
            m_summary->setText("Stopped. The figures below, if any, are from before your last change.");
        m_counting.cancel();
        m_table->setFocus();
        fillEditor();
    });
    action(this, "New term list…", {QKeySequence("Ctrl+L")}, [this] { m_bar->newList(); });
    action(this, "Export the report…", {QKeySequence("Ctrl+E")}, [this] { exportReport(); });
}

void TermsPage::showEvent(QShowEvent*)
{
    count();
}

void TermsPage::count()
{
    const std::optional<TermList> list = m_bar->list();
    const bool hadFocus = m_start->isAncestorOf(focusWidget());
    m_start->setVisible(!list);
    m_bar->setVisible(list.has_value());
    m_report->setVisible(list.has_value());
    setFocusProxy(list ? m_report : m_start);
    if (hadFocus)
        setFocus();
    if (m_run && (!list || list->id != m_run->list.id))
        m_table->display(m_run = nullptr, {}, m_place = ReportLine::anyTerm);
    if (!list || !m_workbench.state().snapshot || !isVisible())
        return;

    m_summary->setText("Counting…  Esc stops.");
    m_counting.start(
        [state = m_workbench.state(), list = *list, scope = m_bar->scope(), earlier = m_run](const Monitor& monitor) {
            const auto run = std::make_shared<const TermRun>(runList(state, list, scope, earlier.get(), monitor.stop));
            return std::pair(run, TermModel::figuresOf(run));
        },
        [this](auto result) {
            m_run = result.first;
            const auto failed = std::ranges::count_if(m_run->report.rows, &TermRow::hasFailed);
            m_summary->setText(
                QString("Version %1: %2 in %3.")
                    .arg(QString::number(m_run->list.version), counted(m_run->list.terms.size(), "term"),
                         counted(m_run->report.population.documents.count(true), "document")) +
                (failed ? ' ' + counted(failed, "line") + " could not be run." : " Every number opens its documents."));
            setRole(m_summary, failed ? "error" : "muted");
            m_table->display(m_run, std::move(result.second), m_place);
        });
}

void TermsPage::showLine()
{
    const std::optional<ReportLine> line = m_table->line();
    if (line)
        m_place = line->place();
    if (!m_editor->isAncestorOf(focusWidget())) // A recount must not take away what is being typed.
        fillEditor();
    for (Detail* detail : m_details->findChildren<Detail*>())
        detail->setLine(line);
}

void TermsPage::fillEditor()
{
    const std::optional<ReportLine> line = m_table->line();
    m_editing = line ? line->place() : ReportLine::anyTerm;
    m_edited = line && line->row() ? line->name() : QString();
    m_editor->setText(m_edited);
}

void TermsPage::open(const ReportLine& line, const DocumentSet& documents, const QString& about)
{
    Q_EMIT documentsWanted(finderOf(documents, [line](const std::stop_token& stop) { return line.matcher(stop); }),
                           "From Terms: " + about + '.');
}

void TermsPage::exportReport()
{
    if (!m_run)
        return;
    askForExport(this, m_run->list.name, [this](Audience audience, const QString& path) {
        m_notice->inform("Exporting…");
        // It is counted afresh, since what is on screen may have been stopped or overtaken.
        m_exporting.start(
            [=, state = m_workbench.state(), list = *m_bar->list(), scope = m_bar->scope(), earlier = m_run,
             matter = m_workbench.matter().settings().name](const Monitor& monitor) {
                const auto run =
                    std::make_shared<const TermRun>(runList(state, list, scope, earlier.get(), monitor.stop));
                return winnow::exportReport(run, matter, audience, path), path;
            },
            [this](const QString& saved) { m_notice->inform("Saved " + saved); });
    });
}

void TermsPage::edit(int place, const QString& note, const std::function<void(QList<Term>&)>& change)
{
    // A place in the table means the same in the stored list only while the same term stands there.
    TermList list = *m_bar->list();
    const bool adds = place < 0;
    if (!adds && (place >= list.terms.size() || list.terms[place].text != m_run->list.terms.value(place).text))
        return m_notice->warn("The list is still being counted after a change. Try again when it is done.");
    change(list.terms);
    m_place = adds ? int(list.terms.size()) - 1 : place;
    m_notice->inform({});
    m_notice->attempt(
        [&] { m_workbench.change([&](Database& work) { storeVersion(work, list, note, m_workbench.reviewer()); }); });
}

void TermsPage::setTerm(int place, const QString& text)
{
    if (!m_run || text.isEmpty())
        return;
    if (place < 0)
        edit(place, "Added " + quoted(text), [&](QList<Term>& terms) { addTerms(terms, {{text}}); });
    else if (const QString old = m_run->list.terms.value(place).text; old != text)
        edit(place, "Changed " + quoted(old) + " to " + quoted(text),
             [&](QList<Term>& terms) { terms[place].text = text; });
}

void TermsPage::removeTerm()
{
    if (const auto line = m_table->line(); line && line->row())
        edit(line->place(), "Removed " + quoted(line->name()),
             [&](QList<Term>& terms) { terms.removeAt(line->place()); });
}

void TermsPage::recolour()
{
    if (const auto line = m_table->line(); line && line->row())
        edit(line->place(), "Changed the colour of " + quoted(line->name()), [&](QList<Term>& terms) {
            int& colour = terms[line->place()].colour;
            colour = (colour + 1) % (termColours + 1);
        });
}

} // namespace winnow::ui
