#pragma once

#include <QAbstractTableModel>
#include <QTableView>

namespace winnow::ui {

/// Sets up a table as all of Winnow's are: whole rows, no grid, read-only, and quick at any length.
void styleTable(QTableView* table, const QString& name);

/// A read-only table of text. Columns whose name starts with "#" hold numbers, and the "#" is not shown.
class TextTable : public QTableView {
    Q_OBJECT

public:
    TextTable(const QString& name, const QStringList& header, int stretchedColumn);

    void setRows(QList<QStringList> rows);
    const QStringList& cells(int row) const;

Q_SIGNALS:
    /// By a double click or Enter.
    void rowOpened(int row);

private:
    class Model;

    Model* m_model;
    int m_stretchedColumn;
};

} // namespace winnow::ui
