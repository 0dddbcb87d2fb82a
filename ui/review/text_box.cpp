#include "ui/review/text_box.h"

#include "ui/widgets/parts.h"

#include <QAbstractTextDocumentLayout>
#include <QCompleter>
#include <QKeyEvent>
#include <QScopedValueRollback>

namespace winnow::ui {

TextBox::TextBox(const CodingField& field)
{
    QWidget* editor = nullptr;
    if (field.name == notesField) {
        editor = m_lines = new QPlainTextEdit;
        m_lines->setTabChangesFocus(true);
        m_lines->document()->setDocumentMargin(1);
        const auto fit = [this](QSizeF lines) {
            m_lines->setFixedHeight(std::clamp(int(lines.height()), 1, 4) * fontMetrics().lineSpacing() + 15);
        };
        connect(m_lines->document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this, fit);
        connect(m_lines, &QPlainTextEdit::textChanged, this, &TextBox::takeEdit);
        fit({});
    } else {
        editor = m_line = new QLineEdit;
        auto* completer = new QCompleter(&m_completions, this);
        completer->setCompletionMode(QCompleter::InlineCompletion);
        completer->setCaseSensitivity(Qt::CaseInsensitive);
        m_line->setCompleter(completer);
        connect(m_line, &QLineEdit::textChanged, this, &TextBox::takeEdit);
    }
    editor->setAccessibleName(field.label);
    editor->setProperty("role", "compact");
    editor->installEventFilter(this);
    setFocusProxy(editor);
    setLayout(row({editor}));
}

void TextBox::setText(const QString& text)
{
    if (text == this->text())
        return;
    const QScopedValueRollback setting(m_isSetting, true);
    m_line ? (m_line->setText(text), m_line->setCursorPosition(0)) : m_lines->setPlainText(text);
}

void TextBox::setPlaceholder(const QString& text)
{
    m_line ? m_line->setPlaceholderText(text) : m_lines->setPlaceholderText(text);
}

void TextBox::begin()
{
    setFocus();
    m_line ? m_line->selectAll() : m_lines->moveCursor(QTextCursor::End);
}

void TextBox::takeEdit()
{
    if (m_isSetting)
        return;
    const QScopedValueRollback setting(m_isSetting, true);
    Q_EMIT edited(text());
}

bool TextBox::eventFilter(QObject*, QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride) {
        event->accept();
        return true;
    }
    if (event->type() == QEvent::FocusIn && m_line && m_values)
        m_completions.setStringList(m_values());
    if (event->type() != QEvent::KeyPress)
        return false;
    const auto* press = static_cast<QKeyEvent*>(event);
    const bool isEnter = press->key() == Qt::Key_Return || press->key() == Qt::Key_Enter;
    if (isEnter && m_lines && press->modifiers().testFlag(Qt::ShiftModifier)) {
        m_lines->insertPlainText("\n");
        return true;
    }
    if (!isEnter && press->key() != Qt::Key_Escape)
        return false;
    for (const QString& used : m_completions.stringList()) // So that one subject has one spelling.
        if (used.compare(text().trimmed(), Qt::CaseInsensitive) == 0 && m_line->hasSelectedText())
            m_line->setText(used);
    if (!press->isAutoRepeat())
        Q_EMIT finished(isEnter);
    return true;
}

} // namespace winnow::ui
