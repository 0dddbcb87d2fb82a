#pragma once

#include "engine/intake/worksheet.h"
#include "ui/widgets/parts.h"

#include <QTabBar>
#include <QTableView>

namespace winnow::ui {

/// A spreadsheet's sheets, with what was hidden shown and named so, and the current cell in full below them.
class GridView : public QWidget {
    Q_OBJECT

public:
    GridView();

    void display(const QList<Worksheet>& sheets);
    /// Goes to the next or previous sheet.
    void stepSheet(int step);
    QTableView* table() const { return m_table; }

private:
    class Model;

    void showSheet(int index);
    void describe(const QModelIndex& cell);

    QList<Worksheet> m_sheets;
    Model* m_model;
    QTabBar* m_tabs = new QTabBar;
    QTableView* m_table = new QTableView;
    QLabel* m_cell = label();
};

} // namespace winnow::ui
