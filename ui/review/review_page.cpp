#include "ui/review/review_page.h"

#include "ui/review/redaction_bar.h"
#include "ui/widgets/theme.h"

#include <QScrollArea>

namespace winnow::ui {

ReviewPage::ReviewPage(Workbench& workbench)
    : m_workbench(workbench),
      m_query(new QueryEdit(
          "Search", "Search  ( / )",
          "For example:  privi* NOT W/10 \"intended recipient\"      from:smith AND date:2023-03..2023-06",
          [&workbench] { return workbench.fieldsForTyping(); })),
      m_list(new ListPane(workbench)), m_family(new FamilyPanel(workbench)),
      m_searches(new SearchMenu(workbench, *m_query)), m_viewer(new Viewer(workbench.state().zone)),
      m_pane(new DocumentPane(workbench, m_viewer, this)), m_coding(new CodingDesk(workbench, *m_list, this)),
      m_passages(new PassageBar(workbench, *m_viewer, this)),
      m_redactions(new RedactionBar(workbench, *m_viewer, *m_passages, this)),
      m_occurrences(new OccurrencePanel(workbench)), m_expertise(new ExpertisePanel(workbench))
{
    setLayout(arrange());
    setFocusProxy(m_list);
    addKeys();
    followWorkbench();

    connect(m_query, &QueryEdit::submitted, this, [this](const QString& query) {
        search(query);
        if (!query.isEmpty())
            m_problems->attempt([&] { m_workbench.addToHistory(query); });
    });
    connect(m_searches, &SearchMenu::chosen, this, &ReviewPage::search);
    connect(m_searches, &SearchMenu::failed, this, &ReviewPage::failed);
    connect(m_list, &ListPane::chosen, this, &ReviewPage::open);
    connect(m_list, &ListPane::queueChosen, this, &ReviewPage::workQueue);
    // The Enter that picks an order reaches this page too, and must find no document to pass.
    connect(m_list, &ListPane::reordering, this, [this] { open(std::nullopt); });
    connect(m_list, &ListPane::found, this, &ReviewPage::openFound);
    connect(m_family, &FamilyPanel::chosen, this, [this](DocumentNumber document) {
        const Families& families = m_workbench.state().snapshot->families();
        const bool isServed = m_current && families.top(document) == families.top(*m_current);
        open(document);
        if (!isServed && m_current == document)
            m_coding->noteUnserved(document);
    });
    connect(m_coding, &CodingDesk::nextWanted, this, &ReviewPage::next);
    connect(m_coding, &CodingDesk::revisited, this, &ReviewPage::revisit);
    connect(m_coding, &CodingDesk::reported, this, &ReviewPage::reported);
    connect(m_coding, &CodingDesk::failed, this, &ReviewPage::failed);
    m_placeTimer.setSingleShot(true);
    connect(&m_placeTimer, &QTimer::timeout, this, &ReviewPage::keepPlace);
    connect(m_occurrences, &OccurrencePanel::selected, this, [this](const Occurrence& occurrence, bool jump) {
        m_viewer->markWindow(occurrence);
        if (jump)
            m_viewer->reveal(occurrence.range);
    });
    connect(m_occurrences, &OccurrencePanel::fieldChanged, this, &ReviewPage::read);
    connect(m_occurrences, &OccurrencePanel::marked, this, [this](const OccurrenceMark& mark) {
        if (m_workbench.isBlind())
            Q_EMIT reported("Occurrences cannot be marked while you code a validation sample", "");
        else if (m_problems->attempt([&] {
                     m_workbench.change([&](Database& work) { storeMark(work, mark, m_workbench.reviewer()); });
                 }))
            Q_EMIT reported(mark.positive ? "Marked the occurrence. That teaches the model, and codes nothing"
                                          : "Took the mark back",
                            "");
    });
    connect(m_list, &ListPane::failed, this, &ReviewPage::failed);
    connect(&m_exporting, &Job::failed, this, &ReviewPage::failed);
    connect(&m_opening, &Job::failed, this, [this](const QString& message) {
        display(nullptr);
        m_problems->warn("This document cannot be shown. " + message);
    });
    openQueue();
}

QLayout* ReviewPage::arrange()
{
    m_id->setAccessibleName("Document id");
    m_id->setFont(scaledFont(0.92));
    m_hits->setFont(scaledFont(0.92));
    m_query->addBeside(m_searches);
    m_id->setTextInteractionFlags(Qt::TextSelectableByMouse);

    QWidget* left = holding(column({{m_list, 1}, m_family}));
    QWidget* middle = card(padded(column({padded(column({row({m_id, Stretch(), m_hits, m_pane->switches()}), m_reason,
                                                         m_problems, m_coding->thirdPartyNotice()},
                                                        6),
                                                 17, 0),
                                          {m_pane, 1},
                                          m_redactions,
                                          m_passages},
                                         0),
                                  1, 9));
    // The coding comes first: when its details open, what is under it scrolls.
    m_expertise->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    m_expertise->setMinimumHeight(4 * fontMetrics().height());
    m_occurrences->setMinimumHeight(15 * fontMetrics().height() / 2);
    auto* aids = new QScrollArea;
    aids->setWidget(
        holding(column({{card(padded(row({m_occurrences}), 0, 7)), 6}, {card(padded(row({m_expertise}), 0, 7)), 5}})));
    aids->setWidgetResizable(true);
    aids->setFocusPolicy(Qt::NoFocus);
    aids->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    aids->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    QWidget* right = holding(column({m_coding, {aids, 1}}));
    const int unit = fontMetrics().horizontalAdvance('n');
    left->setMinimumWidth(38 * unit);
    right->setMinimumWidth(42 * unit);
    for (QWidget* pane : {left, middle, right})
        m_panes->addWidget(pane);
    m_panes->setHandleWidth(8);
    m_panes->setChildrenCollapsible(false);
    m_panes->setSizes({2500, 5200, 2300});
    return padded(column({m_query, {m_panes, 1}}, 6), 10, 2);
}

void ReviewPage::followWorkbench()
{
    connect(&m_workbench, &Workbench::documentsChanged, m_list, &ListPane::refresh);
    connect(&m_workbench, &Workbench::scoresChanged, this, [this] {
        const auto ahead = m_ahead; // Older scores are better than a wait, in which keys would do nothing.
        read();
        m_ahead = ahead;
    });
    connect(&m_workbench, &Workbench::highlightsChanged, this, &ReviewPage::read);
    connect(&m_workbench, &Workbench::documentsChanged, this, &ReviewPage::returnToPlace);
    connect(&m_workbench, &Workbench::queueChanged, this, [this] {
        m_ahead.reset();
        m_occurrences->parentWidget()->setHidden(m_workbench.isBlind());
        if (m_list->isQueue())
            openQueue();
        m_history.clear();
        m_future.clear();
    });
    connect(&m_workbench, &Workbench::rankingChanged, this, [this] {
        if (m_list->isQueue())
            m_current ? (m_list->showQueue(m_current), readAhead()) : openQueue();
    });
}

void ReviewPage::startReading(Job& job, DocumentNumber document,
                              const std::function<void(std::shared_ptr<const Reading>)>& done)
{
    job.start(
        [state = m_workbench.state(), document, field = m_occurrences->field(),
         matcher = m_list->matcher()](const Monitor& monitor) {
            return std::make_shared<const Reading>(readDocument(state, document, field, matcher.get(), monitor.stop));
        },
        done);
}

void ReviewPage::read()
{
    m_opening.cancel();
    m_readingAhead.cancel();
    m_ahead.reset();
    if (!m_current)
        return display(nullptr);
    startReading(m_opening, *m_current,
                 [this](std::shared_ptr<const Reading> reading) { display(std::move(reading)); });
}

bool ReviewPage::isStale(const Reading& reading) const
{
    return reading.scores != m_workbench.state().scores.value(reading.field);
}

void ReviewPage::readAhead()
{
    const std::optional<DocumentNumber> following = m_reading ? m_list->neighbour(1) : std::nullopt;
    if (following && !m_opening.isRunning() && (!m_ahead || m_ahead->document.number != following || isStale(*m_ahead)))
        startReading(m_readingAhead, *following,
                     [this](std::shared_ptr<const Reading> reading) { m_ahead = std::move(reading); });
}

void ReviewPage::display(std::shared_ptr<const Reading> reading)
{
    m_reading = std::move(reading);
    QStringList problems;
    for (const Problem& problem : m_reading ? m_reading->provenance.problems : QList<Problem>())
        problems << QString("Exception (%1): %2").arg(problem.reason, problem.detail);
    m_problems->warn(problems.join('\n'));
    m_id->setText(m_reading ? m_reading->document.id : m_opening.isRunning() ? "Opening…" : "No document is open.");
    m_hits->setText(m_reading && !m_reading->hits.empty()
                        ? counted(std::ssize(m_reading->hits), "search hit") + ": H goes to each"
                        : "");
    m_pane->display(m_reading);
    if (m_reading && m_wantedHit)
        m_viewer->showHit(*std::exchange(m_wantedHit, {}));
    if (m_reading && m_wantedTop)
        m_viewer->scrollToTop(*std::exchange(m_wantedTop, {}));
    m_reason->inform(m_reading ? m_list->results().reasons.value(m_reading->document.number) : QString());
    m_passages->refresh();
    m_redactions->refresh();
    m_coding->display(m_wantedRow ? nullptr : m_reading);
    m_occurrences->display(m_reading);
    m_family->display(m_reading);
    m_expertise->display(m_reading);
    m_placeTimer.start(std::chrono::seconds(3));
    QTimer::singleShot(0, this, &ReviewPage::readAhead); // By then the list has moved on too.
}

} // namespace winnow::ui
