#include "ui/review/viewer.h"

#include <QAbstractTextDocumentLayout>
#include <QScrollBar>

namespace winnow::ui {

QList<TextRange> Viewer::passages() const
{
    return m_layout ? m_layout->rangesBetween(textCursor().selectionStart(), textCursor().selectionEnd())
                    : QList<TextRange>();
}

TextRange Viewer::placeAt(int position) const
{
    const TextRange rest =
        m_layout ? m_layout->rangesBetween(position, document()->characterCount()).value(0) : TextRange();
    return {rest.field, rest.begin, rest.begin};
}

/// As much of that as is on the page.
QTextCursor Viewer::cursorOver(const TextRange& from, const TextRange& to) const
{
    const QTextCursor start = m_layout->select(from);
    const QTextCursor end = m_layout->select(to);
    QTextCursor cursor(document());
    if (!start.isNull() || !end.isNull()) {
        cursor.setPosition((start.isNull() ? end : start).selectionStart());
        cursor.setPosition((end.isNull() ? start : end).selectionEnd(), QTextCursor::KeepAnchor);
    }
    return cursor;
}

void Viewer::selectPassage(const TextRange& from, const TextRange& to)
{
    reveal(to);
    setTextCursor(cursorOver(from, to));
}

void Viewer::dropSelection()
{
    const int scrolled = verticalScrollBar()->value();
    if (textCursor().hasSelection())
        setTextCursor(QTextCursor(document()));
    verticalScrollBar()->setValue(scrolled);
}

void Viewer::scrollToTop(const TextRange& place)
{
    const TextRange character{place.field, place.begin, place.begin + 1};
    if (!m_layout || place.field != Field::Body || place.begin == 0 || character.end > m_reading->document.text.size())
        return verticalScrollBar()->setValue(0);
    reveal(character);
    verticalScrollBar()->setValue(int(m_layout->placeOf(character).value_or(0)));
}

void Viewer::shade(const QString& layer, const QList<TextRange>& ranges, const std::function<QColor()>& colour)
{
    m_shades[layer] = {ranges, colour};
    showShades();
}

void Viewer::showShades()
{
    QList<ExtraSelection> shaded;
    for (const auto& [ranges, colour] : std::as_const(m_shades))
        for (const TextRange& range : ranges)
            if (const QTextCursor words = m_layout ? m_layout->select(range) : QTextCursor(); words.hasSelection())
                shaded.emplaceBack(ExtraSelection{words, {}}).format.setBackground(colour());
    setExtraSelections(shaded);
}

} // namespace winnow::ui
