#pragma once

#include "engine/store/coding.h"

#include <QLineEdit>
#include <QPlainTextEdit>
#include <QStringListModel>

namespace winnow::ui {

/// Where a text field is typed. While it has the focus every key is its own, so typing never fires a shortcut.
/// Notes take several lines; any other field takes one, and completes what has been used in it before.
class TextBox : public QWidget {
    Q_OBJECT

public:
    explicit TextBox(const CodingField& field);

    /// Leaves the cursor alone if this is the text already.
    void setText(const QString& text);
    void setPlaceholder(const QString& text);
    /// Asked for when the box gets the focus; the most used comes first.
    void completeFrom(std::function<QStringList()> values) { m_values = std::move(values); }
    /// Takes the focus, ready to add to a note or to type over a line.
    void begin();

Q_SIGNALS:
    void edited(const QString& text);
    /// By Enter, or by Esc, which keeps the text too.
    void finished(bool byEnter);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QString text() const { return m_line ? m_line->text() : m_lines->toPlainText(); }
    void takeEdit();

    QLineEdit* m_line = nullptr;
    QPlainTextEdit* m_lines = nullptr;
    QStringListModel m_completions;
    std::function<QStringList()> m_values;
    bool m_isSetting = false;
};

} // namespace winnow::ui
