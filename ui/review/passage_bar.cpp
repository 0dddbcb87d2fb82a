#include "ui/review/passage_bar.h"

#include "engine/workbench/passages.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/keys.h"
#include "ui/widgets/theme.h"

namespace winnow::ui {
namespace {

QString quoted(const Document& document, const TextRange& passage, qsizetype longest)
{
    const QString words = textOf(document, passage.field).mid(passage.begin, passage.end - passage.begin).simplified();
    return "“" + (words.size() > longest ? words.left(longest) + "…" : words) + "”";
}

} // namespace

PassageBar::PassageBar(Workbench& workbench, Viewer& viewer, QWidget* page)
    : m_workbench(workbench), m_viewer(viewer), m_page(page), m_picker(new PassagePicker(viewer))
{
    m_list->setAccessibleName("Notes on passages");
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->hide();
    setLayout(padded(column({m_list, m_hint}, 4), 14, 0));
    action(page, "Select a passage", {Qt::Key_V},
           [this] { m_picker->isPicking() ? m_picker->end() : m_picker->begin(); });
    offer(action(page, "Write a note on the passage…", {Qt::Key_A}, [this] { write(); }), "writes a note on it");
    action(page, "Next note on a passage", {QKeySequence("Shift+A")}, [this] {
        if (!m_notes.isEmpty())
            goToNote((m_list->currentRow() + 1) % m_list->count());
    });
    connect(m_list, &QListWidget::itemClicked, this, [this] { goToNote(m_list->currentRow()); });
    connect(m_picker, &PassagePicker::changed, this, &PassageBar::showHint);
    connect(&workbench, &Workbench::listsChanged, this, &PassageBar::refresh);
}

void PassageBar::refresh()
{
    const Reading* reading = m_viewer.reading();
    const auto document = reading ? std::optional(reading->document.number) : std::nullopt;
    const bool isSame = document == std::exchange(m_document, document);
    if (!isSame)
        m_picker->end();
    m_notes.clear();
    if (reading && !m_workbench.isBlind())
        m_hint->attempt(
            [&] { m_notes = standingNotes(passageNoteLog(m_workbench.matter().work().database(), document)); });

    const int row = isSame ? m_list->currentRow() : -1;
    m_list->clear();
    m_passages.clear();
    for (const PassageNote& note : std::as_const(m_notes)) {
        m_passages << passageIn(reading->document, note.part, note.begin, note.end);
        auto* item = new QListWidgetItem(
            QString("✎ %1  %2: %3")
                .arg(quoted(reading->document, m_passages.last(), 30), note.reviewer, note.text.simplified()),
            m_list);
        item->setToolTip(plainTip(note.text));
    }
    m_list->setCurrentRow(row);
    m_list->setVisible(!m_notes.isEmpty());
    if (!m_notes.isEmpty())
        m_list->setFixedHeight(m_list->sizeHintForRow(0) * std::min(m_list->count(), 3) + 2);
    m_viewer.shade("notes", m_passages, [] { return blend(theme().paper, theme().good, 0.18); });
}

void PassageBar::showHint()
{
    const bool isPicking = m_picker->isPicking();
    if (std::exchange(m_wasPicking, isPicking) && !isPicking && m_viewer.hasFocus())
        m_page->setFocus();
    QStringList hints;
    if (isPicking)
        hints << "↑ ↓ go by sentences; Shift takes in more.";
    for (const auto& [offered, effect] : std::as_const(m_offers))
        hints << QString("%1 %2.").arg(keyText(*offered), effect);
    m_hint->inform(isPicking || m_viewer.textCursor().hasSelection() ? hints.join(' ') + " Esc ends." : QString());
}

void PassageBar::goToNote(int row)
{
    m_list->setCurrentRow(row);
    m_viewer.selectPassage(m_passages[row], m_passages[row]);
    m_picker->begin();
}

void PassageBar::write()
{
    const QList<TextRange> selected = m_viewer.passages();
    if (m_workbench.isBlind())
        return m_hint->inform("Notes are hidden while you code a validation sample.");
    if (selected.isEmpty())
        return m_picker->begin();
    const TextRange passage = std::ranges::max(selected, {}, [](const TextRange& one) { return one.end - one.begin; });
    const Document& document = m_viewer.reading()->document;
    QLineEdit* text = lineEdit("Note on the passage");
    for (qsizetype place = 0; place < m_notes.size(); ++place)
        if (m_passages[place] == passage && m_notes[place].reviewer == m_workbench.reviewer())
            text->setText(m_notes[place].text);
    QBoxLayout* form = column({label(quoted(document, passage, 300), "muted"), text});
    if (!text->text().isEmpty())
        form->addWidget(label("Saving it empty takes your note back.", "muted"));
    openForm(this, "Note on a passage", form, "Save", [=, this, before = text->text(), number = document.number] {
        if (text->text().trimmed() != before)
            m_workbench.change([&](Database& work) {
                storePassageNote(work, noteOn(number, passage, text->text(), m_workbench.reviewer()));
            });
        m_picker->end();
    });
    text->setFocus();
}

} // namespace winnow::ui
