#include "ui/review/review_page.h"

#include "engine/text/file.h"
#include "engine/workbench/queues.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/theme.h"

#include <QSplitter>

namespace winnow::ui {

ReviewPage::ReviewPage(Workbench& workbench)
    : m_workbench(workbench),
      m_query(new QueryEdit(
          "Search", "Search  ( / )",
          "For example:  privi* NOT W/10 \"intended recipient\"      from:smith AND date:2023-03..2023-06",
          [&workbench] { return workbench.fieldsForTyping(); })),
      m_list(new ListPane(workbench)), m_family(new FamilyPanel(workbench)),
      m_searches(new SearchMenu(workbench, *m_query)), m_viewer(new Viewer(workbench.state().zone)),
      m_coding(new CodingPanel(workbench.state().fields, this)), m_occurrences(new OccurrencePanel(workbench)),
      m_expertise(new ExpertisePanel(workbench))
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
    connect(m_list, &ListPane::found, this, [this] { open(m_current ? m_current : m_list->neighbour(0)), read(); });
    connect(m_family, &FamilyPanel::chosen, this, &ReviewPage::open);
    connect(m_coding, &CodingPanel::chosen, this,
            [this] { Q_EMIT reported(m_coding->unsaved().isEmpty() ? "" : "Not saved yet: Enter saves", ""); });
    connect(m_occurrences, &OccurrencePanel::selected, this, [this](const Occurrence& occurrence, bool jump) {
        m_viewer->markWindow(occurrence);
        if (jump)
            m_viewer->reveal(occurrence.range);
    });
    connect(m_occurrences, &OccurrencePanel::fieldChanged, this, &ReviewPage::read);
    connect(m_occurrences, &OccurrencePanel::marked, this, [this](const OccurrenceMark& mark) {
        if (m_problems->attempt(
                [&] { m_workbench.change([&](Database& work) { storeMark(work, mark, m_workbench.reviewer()); }); }))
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
    QPushButton* next = button("Save and next  ⏎", [this] { saveAndNext(); }, "primary");
    QPushButton* back = button("Undo", [this] { undo(); });
    for (QPushButton* each : {next, back})
        each->setFocusPolicy(Qt::NoFocus);

    QWidget* left = holding(column({{m_list, 1}, m_family}));
    QWidget* middle = card(padded(
        column({padded(column({row({m_id, Stretch(), m_hits}), m_problems}, 6), 17, 0), {m_viewer, 1}}, 0), 1, 9));
    QWidget* right = holding(column({card(padded(column({m_coding, row({{next, 1}, back}, 6)}, 10), 12, 10)),
                                     {card(padded(row({m_occurrences}), 0, 7)), 6},
                                     {card(padded(row({m_expertise}), 0, 7)), 5}}));
    const int unit = fontMetrics().horizontalAdvance('n');
    left->setMinimumWidth(38 * unit);
    right->setMinimumWidth(40 * unit);
    auto* panes = new QSplitter;
    for (QWidget* pane : {left, middle, right})
        panes->addWidget(pane);
    panes->setHandleWidth(8);
    panes->setChildrenCollapsible(false);
    panes->setSizes({2500, 5200, 2300});
    return padded(column({m_query, {panes, 1}}, 6), 10, 2);
}

void ReviewPage::addKeys()
{
    const auto key = [this](const QString& text, const QString& keys, const std::function<void()>& run) {
        return action(this, text, QKeySequence::listFromString(keys), run);
    };
    const auto step = [this](int by) {
        if (const auto document = m_list->neighbour(by))
            open(document);
    };
    key("Save and next", "Return; Enter", [this] { saveAndNext(); })->setAutoRepeat(false);
    key("Undo", "Ctrl+Z; U", [this] { undo(); })->setAutoRepeat(false);
    key("Search", "/; Ctrl+F", [this] { m_query->begin(); });
    key("Saved and recent searches", "S", [this] { m_searches->showMenu(); });
    key("Sort the results", "O", [this] { m_list->chooseOrder(); });
    key("Return to the queue", "Esc",
        [this] { m_list->isQueue() ? (m_query->setText({}), m_list->setFocus()) : search({}); });
    key("Next in the list", "J", [step] { step(1); });
    key("Previous in the list", "K", [step] { step(-1); });
    key("Back to the document before", "B; Alt+Left", [this] { goBack(); });
    key("Next in the family", "F", [this] { m_family->step(); });
    key("Next occurrence", "N", [this] { m_occurrences->step(1); });
    key("Previous occurrence", "Shift+N", [this] { m_occurrences->step(-1); });
    key("Mark this occurrence: yes", "Y", [this] { m_occurrences->mark(true); });
    key("Mark this occurrence: no", "X", [this] { m_occurrences->mark(false); });
    key("Switch between fields' terms", "T", [this] { m_occurrences->nextField(); });
    key("Next search hit", "H; F3", [this] { m_viewer->stepHit(1); });
    key("Previous search hit", "Shift+H; Shift+F3", [this] { m_viewer->stepHit(-1); });
    key("Read on", "Space; PgDown", [this] { m_viewer->turnPage(1); });
    key("Read back", "Shift+Space; PgUp", [this] { m_viewer->turnPage(-1); });
    key("Show or hide all recipients", "R", [this] { m_viewer->toggleWholeHeader(); });
    key("Save a copy of the original…", "Ctrl+Shift+S", [this] { saveOriginal(); });
}

void ReviewPage::followWorkbench()
{
    connect(&m_workbench, &Workbench::documentsChanged, m_list, &ListPane::refresh);
    connect(&m_workbench, &Workbench::scoresChanged, this, &ReviewPage::read);
    connect(&m_workbench, &Workbench::highlightsChanged, this, &ReviewPage::read);
    connect(&m_workbench, &Workbench::codingChanged, this, [this] {
        if (m_reading && m_reading->document.number == m_current)
            m_coding->display(m_current, m_workbench.state().coding);
    });
    connect(&m_workbench, &Workbench::queueChanged, this, [this] {
        if (m_list->isQueue())
            openQueue();
        m_history.clear();
    });
    connect(&m_workbench, &Workbench::rankingChanged, this, [this] {
        if (m_list->isQueue())
            m_current ? m_list->showQueue(m_current) : openQueue();
    });
}

void ReviewPage::search(const QString& query)
{
    const auto find = [query](const MatterState& state, Order order, const std::stop_token& stop) {
        return findDocuments(state, query, order, stop);
    };
    showFound(query.isEmpty() ? Finder() : find, {});
    m_query->setText(query);
}

void ReviewPage::showFound(const Finder& finder, const QString& about)
{
    if (!saveChoices())
        return;
    m_query->setText({});
    m_list->setFocus();
    m_wantedHit.reset();
    if (!finder)
        return openQueue();
    if (m_workbench.isBlind())
        m_workbench.useQueue(mainQueue);
    open(std::nullopt);
    m_list->showFound(finder, about);
}

void ReviewPage::workQueue(const QString& id)
{
    if (!saveChoices())
        return;
    m_workbench.useQueue(id);
    search({});
}

void ReviewPage::openQueue()
{
    m_list->showQueue(std::nullopt);
    open(m_list->neighbour(0));
    read();
}

void ReviewPage::open(std::optional<DocumentNumber> document)
{
    if (document != m_current && saveChoices()) {
        if (m_current)
            m_history << *m_current;
        m_current = document;
        m_coding->display(std::nullopt, {}); // No key may code a document that is not on screen yet.
        read();
    }
    m_list->markCurrent(m_current);
}

void ReviewPage::read()
{
    m_opening.cancel();
    if (!m_current)
        return display(nullptr);
    m_opening.start(
        [state = m_workbench.state(), document = *m_current, field = m_occurrences->field(),
         matcher = m_list->matcher()](const Monitor& monitor) {
            return std::make_shared<const Reading>(readDocument(state, document, field, matcher.get(), monitor.stop));
        },
        [this](std::shared_ptr<const Reading> reading) { display(std::move(reading)); });
}

void ReviewPage::display(std::shared_ptr<const Reading> reading)
{
    m_reading = std::move(reading);
    QStringList problems;
    for (const Problem& problem : m_reading ? m_reading->provenance.problems : QList<Problem>())
        problems << QString("Exception (%1): %2").arg(problem.reason, problem.detail);
    m_problems->warn(problems.join('\n'));
    m_id->setText(m_reading ? m_reading->document.id : "No document is open.");
    m_hits->setText(m_reading && !m_reading->hits.empty()
                        ? counted(std::ssize(m_reading->hits), "search hit") + ": H goes to each"
                        : "");
    m_viewer->display(m_reading);
    if (m_reading && m_wantedHit)
        m_viewer->showHit(*std::exchange(m_wantedHit, {}));
    m_coding->display(m_reading ? m_current : std::nullopt, m_workbench.state().coding);
    m_occurrences->display(m_reading);
    m_family->display(m_reading);
    m_expertise->display(m_reading);
}

bool ReviewPage::saveChoices()
{
    QList<Decision> decisions = m_coding->unsaved();
    if (decisions.isEmpty())
        return true;
    for (Decision& decision : decisions)
        decision.queue = m_list->isQueue() ? m_workbench.queue().id : "";
    try {
        m_workbench.save(decisions);
    } catch (const Error& error) {
        Q_EMIT reported("Not saved", "error");
        Q_EMIT failed("Your decision was not saved. " + error.message() + " Enter tries again; Undo drops it.");
        return false;
    }
    const QString coding = codingLabel(m_workbench.state(), *m_current);
    Q_EMIT reported(QString("Saved %1: %2").arg(m_reading->document.id, coding.isEmpty() ? "blank" : coding), "good");
    return true;
}

void ReviewPage::saveAndNext()
{
    if (!m_reading || m_reading->document.number != m_current)
        return;
    if (m_coding->unsaved().isEmpty())
        Q_EMIT reported(QString("Passed %1 with no change").arg(m_reading->document.id), "");
    if (!saveChoices())
        return;
    if (m_list->isQueue()) {
        if (!isDone(m_workbench.state(), m_workbench.queue(), *m_current))
            m_workbench.skip(*m_current);
        m_list->showQueue(m_current);
        open(m_list->neighbour(1));
        m_list->showQueue(m_current);
    } else if (const auto next = m_list->neighbour(1)) {
        open(next);
    } else {
        m_problems->inform("This is the last document in the list. Esc returns to the queue.");
    }
}

void ReviewPage::undo()
{
    if (!m_coding->unsaved().isEmpty()) {
        m_coding->discard();
        Q_EMIT reported("Dropped the choices that were not saved", "");
        return;
    }
    try {
        const QList<Decision> undone = m_workbench.undo();
        Q_EMIT reported(undone.isEmpty() ? "There is nothing of yours to undo" : "Undid your last save", "");
        if (undone.isEmpty() || !m_workbench.state().snapshot ||
            undone.first().document >= m_workbench.state().snapshot->size())
            return;
        open(undone.first().document);
        if (m_list->isQueue())
            m_list->showQueue(m_current);
    } catch (const Error& error) {
        Q_EMIT failed("Nothing was undone. " + error.message());
    }
}

void ReviewPage::goBack()
{
    if (m_history.isEmpty())
        return;
    const QList<DocumentNumber> earlier = m_history.first(m_history.size() - 1);
    open(m_history.last());
    m_history = earlier;
    if (m_list->isQueue())
        m_list->showQueue(m_current);
}

void ReviewPage::saveOriginal()
{
    if (!m_reading)
        return;
    const Document& document = m_reading->document;
    chooseNewFile(this, document.id + ' ' + document.metadata.fileName, {}, [this, document](const QString& path) {
        m_exporting.start(
            [=, snapshot = m_workbench.state().snapshot](const Monitor&) {
                return saveFile(path, snapshot->collection().original(document)), path;
            },
            [this](const QString& saved) { Q_EMIT reported("Copied the original to " + saved, "good"); });
    });
}

} // namespace winnow::ui
