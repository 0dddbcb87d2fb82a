#include "ui/widgets/text_table.h"

#include "ui/widgets/parts.h"
#include "ui/widgets/theme.h"

#include <QHeaderView>
#include <QKeyEvent>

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
            return isNumber(index.column()) ? QVariant() : plainTip(text);
        if (role == Qt::ForegroundRole) // A count with nothing to open must not draw the eye.
            return !isNumber(index.column())      ? theme().text
                   : text == u"0" || text == u"–" ? theme().muted
                                                  : theme().accent;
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

    void replace(QList<QStringList> replacement)
    {
        if (!rows.isEmpty() && replacement.size() == rows.size()) {
            rows = std::move(replacement);
            Q_EMIT dataChanged(index(0, 0), index(int(rows.size()) - 1, int(header.size()) - 1));
            return;
        }
        beginResetModel();
        rows = std::move(replacement);
        endResetModel();
    }

    void append(const QList<QStringList>& more)
    {
        if (more.isEmpty())
            return;
        beginInsertRows({}, int(rows.size()), int(rows.size() + more.size()) - 1);
        rows += more;
        endInsertRows();
    }

    bool isNumber(int column) const { return header.value(column).startsWith('#'); }
    QVariant alignment(int column) const
    {
        return int(Qt::AlignVCenter | (isNumber(column) ? Qt::AlignRight : Qt::AlignLeft));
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
    // Headings over nothing are noise: each page says in words why its table is empty.
    const auto showHeadings = [this] { horizontalHeader()->setHidden(m_model->rows.isEmpty()); };
    connect(m_model, &Model::modelReset, this, showHeadings);
    connect(m_model, &Model::rowsInserted, this, showHeadings);
    showHeadings();
    connect(this, &QTableView::clicked, this, [this](const QModelIndex& index) {
        if (m_model->isNumber(index.column()))
            activate(index);
    });
    connect(this, &QTableView::doubleClicked, this, [this](const QModelIndex& index) {
        if (!m_model->isNumber(index.column()))
            activate(index);
    });
}

void TextTable::activate(const QModelIndex& index)
{
    if (index.column() == m_actionColumn)
        Q_EMIT rowActedOn(index.row());
    else
        Q_EMIT rowOpened(index.row(), index.column());
}

void TextTable::keyPressEvent(QKeyEvent* event)
{
    if (currentIndex().isValid() && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter))
        activate(currentIndex());
    else if (currentIndex().isValid() && event->key() == Qt::Key_Space && m_actionColumn >= 0)
        Q_EMIT rowActedOn(currentIndex().row());
    else
        QTableView::keyPressEvent(event);
}

void TextTable::setHeader(const QStringList& header)
{
    m_model->header = header;
    Q_EMIT m_model->headerDataChanged(Qt::Horizontal, 0, int(header.size()) - 1);
}

void TextTable::addRows(const QList<QStringList>& rows)
{
    m_model->append(rows);
}

void TextTable::setRows(QList<QStringList> rows)
{
    constexpr int widest = 260;
    m_model->replace(std::move(rows));
    for (int column = 0; column < m_model->header.size(); ++column)
        if (column != m_stretchedColumn)
            setColumnWidth(column, std::min(widest, std::max(sizeHintForColumn(column) + 10,
                                                             horizontalHeader()->sectionSizeHint(column))));
}

const QStringList& TextTable::cells(int row) const
{
    return m_model->rows.at(row);
}

} // namespace winnow::ui
