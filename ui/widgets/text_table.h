#pragma once

#include <QTableView>

namespace winnow::ui {

/// Sets up a table as all of Winnow's are: whole rows, no grid, read-only, and quick at any length.
void styleTable(QTableView* table, const QString& name);

/// A read-only table of text. Columns whose name starts with "#" hold numbers, each of which opens its documents;
/// the "#" is not shown.
class TextTable : public QTableView {
    Q_OBJECT

public:
    TextTable(const QString& name, const QStringList& header, int stretchedColumn);

    /// Renames the columns.
    void setHeader(const QStringList& header);
    /// Makes a column's text a command: a click on it, or Space on its row, emits rowActedOn().
    void setActionColumn(int column) { m_actionColumn = column; }
    /// The same number of rows as before keeps the place in them.
    void setRows(QList<QStringList> rows);
    void addRows(const QList<QStringList>& rows);
    const QStringList& cells(int row) const;

Q_SIGNALS:
    /// By Enter, a double click, or a click on a number.
    void rowOpened(int row, int column);
    void rowActedOn(int row);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    class Model;

    void activate(const QModelIndex& index);

    Model* m_model;
    int m_stretchedColumn;
    int m_actionColumn = -1;
};

} // namespace winnow::ui
