#pragma once

#include "engine/search/query.h"
#include "ui/widgets/parts.h"

#include <QCompleter>
#include <QStandardItemModel>

namespace winnow::ui {

/// A line for a query. As it is typed, it shows how it is read or underlines what is wrong, and completes field names.
class QueryEdit : public QWidget {
    Q_OBJECT

public:
    /// `hint` stands under it while it is empty.
    QueryEdit(const QString& name, const QString& placeholder, QString hint,
              std::function<QList<SearchField>()> fields);

    QString text() const;
    void setText(const QString& text);
    /// Takes the focus, with its text selected.
    void begin();
    /// Adds a widget at the end of the line.
    void addBeside(QWidget* widget) { m_top->addWidget(widget); }

Q_SIGNALS:
    /// Enter was pressed on a sound query, or on nothing.
    void submitted(const QString& text);

private:
    class Line;

    bool check();
    void submit();
    void offerCompletions();
    void complete(const QString& completion);

    std::function<QList<SearchField>()> m_fields;
    QString m_hint;
    Line* m_line;
    QBoxLayout* m_top;
    QLabel* m_reading = label();
    std::array<QPushButton*, 2> m_readings{};
    QStandardItemModel m_completions;
    QCompleter m_completer{&m_completions};
};

} // namespace winnow::ui
