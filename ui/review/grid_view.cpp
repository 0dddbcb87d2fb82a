#include "ui/review/grid_view.h"

#include "ui/widgets/theme.h"

#include <QHeaderView>

namespace winnow::ui {
namespace {

std::pair<int, int> placeOf(const WorksheetCell& cell)
{
    return {cell.row, cell.column};
}

} // namespace

class GridView::Model : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void setSheet(const Worksheet& sheet)
    {
        constexpr QSize largest(16'384, 1'048'576);
        beginResetModel();
        m_sheet = sheet;
        m_comments.clear();
        m_size = {0, 0};
        for (const WorksheetCell& cell : sheet.cells + sheet.comments)
            m_size = m_size.expandedTo({cell.column, cell.row}).boundedTo(largest);
        for (const WorksheetCell& comment : sheet.comments)
            m_comments[placeOf(comment)] << comment.text.simplified();
        endResetModel();
    }

    QString textAt(const QModelIndex& index) const
    {
        const std::pair place(index.row() + 1, index.column() + 1);
        const auto cell = std::ranges::lower_bound(m_sheet.cells, place, {}, placeOf);
        return cell != m_sheet.cells.end() && placeOf(*cell) == place ? cell->text.left(2000).simplified() : QString();
    }

    QString commentAt(const QModelIndex& index) const
    {
        return m_comments.value({index.row() + 1, index.column() + 1}).join(u'\n');
    }

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : m_size.height(); }
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : m_size.width(); }

    QVariant data(const QModelIndex& index, int role) const override
    {
        const bool hidden = isHidden(Qt::Vertical, index.row()) || isHidden(Qt::Horizontal, index.column());
        const QString comment = commentAt(index);
        bool isNumber = false;
        switch (role) {
        case Qt::DisplayRole:
            return (comment.isEmpty() ? "" : "✎ ") + textAt(index);
        case Qt::ToolTipRole:
            return plainTip(comment);
        case Qt::TextAlignmentRole:
            textAt(index).toDouble(&isNumber);
            return int((isNumber ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
        case Qt::BackgroundRole:
            if (hidden || !comment.isEmpty())
                return blend(theme().paper, comment.isEmpty() ? theme().danger : theme().accent, 0.13);
        }
        return {};
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        if (role != Qt::DisplayRole)
            return {};
        return (orientation == Qt::Horizontal ? columnLetters(section + 1) : QString::number(section + 1)) +
               (isHidden(orientation, section) ? " (hidden)" : "");
    }

private:
    bool isHidden(Qt::Orientation orientation, int section) const
    {
        return std::ranges::binary_search(orientation == Qt::Horizontal ? m_sheet.hiddenColumns : m_sheet.hiddenRows,
                                          section + 1);
    }

    Worksheet m_sheet;
    QHash<std::pair<int, int>, QStringList> m_comments;
    QSize m_size{0, 0};
};

GridView::GridView() : m_model(new Model(this))
{
    m_tabs->setAccessibleName("Sheets");
    m_tabs->setExpanding(false);
    m_tabs->setDrawBase(false);
    m_tabs->setFocusPolicy(Qt::NoFocus);
    m_table->setAccessibleName("Grid");
    m_table->setModel(m_model);
    m_table->setWordWrap(false);
    m_table->setTabKeyNavigation(false);
    m_table->setCornerButtonEnabled(false);
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    m_table->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_table->horizontalHeader()->setResizeContentsPrecision(50);
    m_cell->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_cell->setAlignment(Qt::AlignTop);
    m_cell->setFixedHeight(3 * fontMetrics().lineSpacing() + 4);
    m_cell->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setLayout(padded(column({m_tabs, {m_table, 1}, m_cell}, 4), 12, 0));
    setFocusProxy(m_table);
    connect(m_tabs, &QTabBar::currentChanged, this, &GridView::showSheet);
    connect(m_table->selectionModel(), &QItemSelectionModel::currentChanged, this, &GridView::describe);
}

void GridView::display(const QList<Worksheet>& sheets)
{
    const QSignalBlocker blocker(m_tabs);
    m_sheets = sheets;
    while (m_tabs->count() > 0)
        m_tabs->removeTab(m_tabs->count() - 1);
    for (const Worksheet& sheet : sheets)
        m_tabs->addTab(withoutMnemonic(sheet.name.left(40).simplified()) + (sheet.isHidden ? " (hidden)" : ""));
    showSheet(0);
}

void GridView::stepSheet(int step)
{
    m_tabs->setCurrentIndex(m_tabs->currentIndex() + step);
}

void GridView::showSheet(int index)
{
    constexpr int measured = 40;
    m_model->setSheet(m_sheets.value(index));
    for (int column = 0; column < std::min(measured, m_model->columnCount()); ++column) {
        m_table->resizeColumnToContents(column);
        m_table->setColumnWidth(column, std::clamp(m_table->columnWidth(column) + 8, 48, 260));
    }
    m_cell->setText("This sheet has no cells.");
    m_table->setCurrentIndex(m_model->index(0, 0));
}

void GridView::describe(const QModelIndex& cell)
{
    if (!cell.isValid())
        return;
    const QString comment = m_model->commentAt(cell);
    m_cell->setText(columnLetters(cell.column() + 1) + QString::number(cell.row() + 1) + "   " + m_model->textAt(cell) +
                    (comment.isEmpty() ? "" : "\nComment: " + comment.left(2000)));
}

} // namespace winnow::ui
