#include "ui/widgets/text_table.h"

#include "ui/widgets/parts.h"

#include <QHeaderView>

namespace winnow::ui {

class TextTable::Model : public QAbstractTableModel {
public:
    Model(QObject* parent, QStringList names) : QAbstractTableModel(parent), header(std::move(names)) {}

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : int(rows.size()); }
    int columnCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : int(header.size()); }

    QVariant data(const QModelIndex& index, int role) const override
    {
        const QString text = rows[index.row()].value(index.column());
        if (role == Qt::ToolTipRole)
            return plainTip(text);
        return role == Qt::DisplayRole ? text : role == Qt::TextAlignmentRole ? alignment(index.column()) : QVariant();
    }

    QVariant headerData(int column, Qt::Orientation orientation, int role) const override
    {
        if (orientation == Qt::Vertical)
            return {};
        return role == Qt::DisplayRole         ? header.value(column).remove('#')
               : role == Qt::TextAlignmentRole ? alignment(column)
                                               : QVariant();
    }

    void reset(QList<QStringList> replacement)
    {
        beginResetModel();
        rows = std::move(replacement);
        endResetModel();
    }

    QVariant alignment(int column) const
    {
        return int(Qt::AlignVCenter | (header.value(column).startsWith('#') ? Qt::AlignRight : Qt::AlignLeft));
    }

    QStringList header;
    QList<QStringList> rows;
};

void styleTable(QTableView* table, const QString& name)
{
    table->setAccessibleName(name);
    table->setSelectionBehavior(QAbstractItemView::SelectRows);
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    table->setTabKeyNavigation(false);
    table->setShowGrid(false);
    table->setWordWrap(false);
    table->horizontalHeader()->setHighlightSections(false);
    table->horizontalHeader()->setResizeContentsPrecision(50);
    table->verticalHeader()->hide();
    table->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    table->verticalHeader()->setDefaultSectionSize(table->fontMetrics().height() + 10);
}

TextTable::TextTable(const QString& name, const QStringList& header, int stretchedColumn)
    : m_model(new Model(this, header)), m_stretchedColumn(stretchedColumn)
{
    setModel(m_model);
    styleTable(this, name);
    horizontalHeader()->setSectionResizeMode(stretchedColumn, QHeaderView::Stretch);
    connect(this, &QTableView::activated, this, [this](const QModelIndex& index) { Q_EMIT rowOpened(index.row()); });
}

void TextTable::setRows(QList<QStringList> rows)
{
    constexpr int widest = 260;
    m_model->reset(std::move(rows));
    for (int column = 0; column < m_model->header.size(); ++column)
        if (column != m_stretchedColumn)
            setColumnWidth(column, std::min(widest, std::max(sizeHintForColumn(column) + 14,
                                                             horizontalHeader()->sectionSizeHint(column))));
}

const QStringList& TextTable::cells(int row) const
{
    return m_model->rows.at(row);
}

} // namespace winnow::ui
