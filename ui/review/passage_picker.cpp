#include "ui/review/passage_picker.h"

#include "engine/workbench/passages.h"

#include <QKeyEvent>

namespace winnow::ui {
namespace {

/// The first sentence that ends after a place; else the last.
qsizetype sentenceAt(const std::vector<TextRange>& sentences, Field field, qsizetype offset)
{
    const auto found = std::ranges::upper_bound(sentences, std::pair(field, offset), {},
                                                [](const TextRange& one) { return std::pair(one.field, one.end); });
    return std::min(found - sentences.begin(), std::ssize(sentences) - 1);
}

} // namespace

PassagePicker::PassagePicker(Viewer& viewer) : QObject(&viewer), m_viewer(viewer)
{
    viewer.installEventFilter(this);
    connect(&viewer, &QTextEdit::selectionChanged, this, &PassagePicker::changed);
}

void PassagePicker::begin()
{
    if (!m_viewer.reading())
        return;
    const Document& document = m_viewer.reading()->document;
    m_sentences = sentencesOf(document);
    if (!document.parent && !document.metadata.subject.isEmpty()) // The page does not show a message's file name.
        std::erase_if(m_sentences, [](const TextRange& one) { return one.field == Field::FileName; });
    if (m_sentences.empty())
        return;
    m_viewer.setTextInteractionFlags(m_viewer.textInteractionFlags() | Qt::TextSelectableByKeyboard);
    m_viewer.setFocus();
    if (const TextRange top = m_viewer.topOfView(); m_viewer.passages().isEmpty()) {
        const TextRange& first = m_sentences[size_t(sentenceAt(m_sentences, top.field, top.begin))];
        m_viewer.selectPassage(first, first);
    }
    Q_EMIT changed();
}

void PassagePicker::end()
{
    if (!isPicking() && !m_viewer.textCursor().hasSelection())
        return;
    m_viewer.setTextInteractionFlags(m_viewer.textInteractionFlags() & ~Qt::TextSelectableByKeyboard);
    m_viewer.dropSelection();
    Q_EMIT changed();
}

void PassagePicker::step(int by, bool extends)
{
    const QList<TextRange> selected = m_viewer.passages();
    const TextRange from = selected.value(0, m_viewer.cursorPlace());
    const TextRange to = selected.isEmpty() ? from : selected.last();
    const qsizetype first = sentenceAt(m_sentences, from.field, from.begin);
    const qsizetype last = std::max(first, sentenceAt(m_sentences, to.field, to.end - 1));
    const auto sentence = [this](qsizetype place) {
        return m_sentences[size_t(std::clamp<qsizetype>(place, 0, std::ssize(m_sentences) - 1))];
    };
    if (!extends)
        m_viewer.selectPassage(sentence(by > 0 ? last + 1 : first - 1), sentence(by > 0 ? last + 1 : first - 1));
    else if (by > 0 || last > first)
        m_viewer.selectPassage(from, sentence(last + by));
    else
        m_viewer.selectPassage(sentence(first - 1), to);
}

bool PassagePicker::eventFilter(QObject*, QEvent* event)
{
    if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress)
        return false;
    const auto* press = static_cast<QKeyEvent*>(event);
    const bool ends = press->key() == Qt::Key_Escape && (isPicking() || m_viewer.textCursor().hasSelection());
    const bool steps = isPicking() && (press->key() == Qt::Key_Down || press->key() == Qt::Key_Up);
    if (!ends && !steps)
        return false;
    event->accept();
    if (event->type() == QEvent::KeyPress)
        ends ? end() : step(press->key() == Qt::Key_Down ? 1 : -1, press->modifiers().testFlag(Qt::ShiftModifier));
    return true;
}

} // namespace winnow::ui
