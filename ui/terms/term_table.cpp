#include "ui/terms/term_table.h"

#include "engine/terms/list_file.h"
#include "engine/text/parallel.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/text_table.h"
#include "ui/widgets/theme.h"

#include <QHeaderView>
#include <QKeyEvent>

namespace winnow::ui {

std::vector<TermModel::Figures> TermModel::figuresOf(const std::shared_ptr<const TermRun>& run)
{
    std::vector<Figures> figures(size_t(run->list.terms.size() - ReportLine::anyTerm));
    shareOut(figures.size(), [&](Tickets& tickets) {
        while (const auto place = tickets.next()) {
            const ReportLine line(run, int(*place) + ReportLine::anyTerm);
            Figures& row = figures[*place];
            for (const Column column : {Documents, WithFamily, Unique, Coded})
                row.counts[column] = documentsOf(line, column).count(true);
            row.counts[Occurrences] = line.occurrences();
            row.positive = (line.documents() & run->judged.positive).count(true);
        }
    });
    return figures;
}

DocumentSet TermModel::documentsOf(const ReportLine& line, int column)
{
    return column == WithFamily ? line.withFamilies()
           : column == Unique   ? line.unique()
           : column == Coded    ? line.documents() & line.run().judged.coded()
                                : line.documents();
}

void TermModel::setRun(std::shared_ptr<const TermRun> run, std::vector<Figures> figures)
{
    const bool sameRows = !figures.empty() && figures.size() == m_figures.size();
    if (!sameRows)
        beginResetModel();
    m_run = std::move(run);
    m_figures = std::move(figures);
    if (!sameRows)
        return endResetModel();
    Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, ColumnCount - 1));
    Q_EMIT headerDataChanged(Qt::Horizontal, Coded, Coded);
}

bool TermModel::hasNumber(const QModelIndex& index) const
{
    if (!index.isValid() || index.column() < Documents)
        return false;
    const ReportLine line = lineAt(index.row());
    return line.row()
               ? !line.row()->hasFailed()
               : line.place() == ReportLine::anyTerm || (index.column() != Unique && index.column() != Occurrences);
}

QString TermModel::textAt(const QModelIndex& index) const
{
    const ReportLine line = lineAt(index.row());
    const Figures& figures = m_figures[size_t(index.row())];
    const qint64 count = figures.counts[size_t(index.column())];
    if (index.column() == Label)
        return line.row() ? termNumber(m_run->list.terms, line.place()) : QString();
    if (index.column() == Text)
        return line.name().left(300);
    if (!hasNumber(index))
        return line.row() && index.column() == Documents
                   ? "Not run. " + line.row()->hits.error.section("”: ", line.row()->query ? 0 : 1)
                   : QString();
    if (index.column() == Coded)
        return count == 0 ? "–" : grouped(figures.positive) + " of " + grouped(count);
    return grouped(count);
}

QVariant TermModel::data(const QModelIndex& index, int role) const
{
    const TermRow* row = lineAt(index.row()).row();
    switch (role) {
    case Qt::DisplayRole:
        return textAt(index);
    case Qt::ToolTipRole:
        return row && !hasNumber(index) ? plainTip(row->hasFailed() ? row->hits.error : row->term.text) : QString();
    case Qt::CheckStateRole:
        return row && index.column() == Label ? QVariant(row->term.enabled ? Qt::Checked : Qt::Unchecked) : QVariant();
    case Qt::DecorationRole:
        return row && index.column() == Text ? QVariant(termTint(row->term.colour)) : QVariant();
    case Qt::TextAlignmentRole:
        return int(Qt::AlignVCenter | (hasNumber(index) ? Qt::AlignRight : Qt::AlignLeft));
    case Qt::FontRole:
        return scaledFont(1, row ? QFont::Normal : QFont::DemiBold);
    case Qt::ForegroundRole:
        return row && !row->term.enabled ? blend(theme().muted, theme().paper, 0.25)
               : row && row->hasFailed() ? theme().danger
               : hasNumber(index)        ? theme().accent
                                         : theme().text;
    default:
        return {};
    }
}

QVariant TermModel::headerData(int column, Qt::Orientation orientation, int role) const
{
    const QString word = m_run ? m_run->judged.word : QString();
    const std::array<std::pair<QString, QString>, ColumnCount> headers{
        {{"On", "A term that is switched off is in no total."},
         {"Term", {}},
         {"Documents", "Documents with a hit"},
         {"With family", "Those, and the rest of their families"},
         {"Unique", "Documents that no other term hits"},
         {"Occurrences", "The words and phrases that make up the hits"},
         {word.left(1).toUpper() + word.mid(1) + '*',
          "How many are " + word + ", of those coded so far. They were not chosen at random."}}};
    if (orientation == Qt::Vertical || column < 0 || column >= ColumnCount)
        return {};
    if (role == Qt::TextAlignmentRole)
        return int(Qt::AlignVCenter | (column < Documents ? Qt::AlignLeft : Qt::AlignRight));
    return role == Qt::DisplayRole   ? headers[size_t(column)].first
           : role == Qt::ToolTipRole ? headers[size_t(column)].second
                                     : QVariant();
}

Qt::ItemFlags TermModel::flags(const QModelIndex& index) const
{
    const bool checkable = index.isValid() && index.column() == Label && lineAt(index.row()).row();
    return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsUserCheckable, checkable);
}

bool TermModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (role != Qt::CheckStateRole || !flags(index).testFlag(Qt::ItemIsUserCheckable))
        return false;
    Q_EMIT switched(lineAt(index.row()).place(), value == Qt::Checked);
    return true;
}

TermTable::TermTable()
{
    setModel(&m_model);
    styleTable(this, "Terms");
    setMouseTracking(true);
    setIconSize({9, 9});
    horizontalHeader()->setSectionResizeMode(TermModel::Text, QHeaderView::Stretch);
    connect(this, &QTableView::clicked, this, &TermTable::open);
    connect(this, &QTableView::doubleClicked, this, [this](const QModelIndex& index) {
        if (index.column() == TermModel::Text)
            Q_EMIT editWanted();
    });
    connect(selectionModel(), &QItemSelectionModel::currentRowChanged, this, &TermTable::lineChanged);
}

void TermTable::display(std::shared_ptr<const TermRun> run, std::vector<TermModel::Figures> figures, int place)
{
    const int column = std::max<int>(currentIndex().column(), TermModel::Text);
    m_model.setRun(std::move(run), std::move(figures));
    clearSpans();
    for (int row = 0; row < m_model.rowCount(); ++row)
        if (!m_model.hasNumber(m_model.index(row, TermModel::Documents)))
            setSpan(row, TermModel::Documents, 1, TermModel::ColumnCount - TermModel::Documents);
    // The totals are the longest numbers of their columns.
    for (int each = TermModel::Documents; each < TermModel::ColumnCount; ++each)
        setColumnWidth(each, std::max(horizontalHeader()->sectionSizeHint(each),
                                      sizeHintForIndex(m_model.index(0, each)).width() + 4));
    setColumnWidth(TermModel::Label, fontMetrics().horizontalAdvance("000") + 46);

    const int before = currentIndex().row();
    setCurrentIndex(m_model.index(std::min(place - ReportLine::anyTerm, m_model.rowCount() - 1), column));
    if (currentIndex().row() == before)
        Q_EMIT lineChanged();
}

std::optional<ReportLine> TermTable::line() const
{
    return currentIndex().isValid() ? std::optional(m_model.lineAt(currentIndex().row())) : std::nullopt;
}

void TermTable::open(const QModelIndex& index)
{
    if (!m_model.hasNumber(index))
        return;
    static const QHash<int, QString> kinds{{TermModel::WithFamily, ", by family"},
                                           {TermModel::Unique, ", unique hits"},
                                           {TermModel::Coded, ", coded so far"}};
    const ReportLine chosen = m_model.lineAt(index.row());
    Q_EMIT opened(chosen, TermModel::documentsOf(chosen, index.column()),
                  chosen.name().left(120) + kinds.value(index.column()));
}

void TermTable::keyPressEvent(QKeyEvent* event)
{
    const auto chosen = line();
    if (event->key() == Qt::Key_Space && chosen && chosen->row())
        Q_EMIT m_model.switched(chosen->place(), !chosen->row()->term.enabled);
    else if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)
        QTableView::keyPressEvent(event);
    else if (m_model.hasNumber(currentIndex()))
        open(currentIndex());
    else
        Q_EMIT editWanted();
}

void TermTable::mouseMoveEvent(QMouseEvent* event)
{
    viewport()->setCursor(m_model.hasNumber(indexAt(event->pos())) ? Qt::PointingHandCursor : Qt::ArrowCursor);
    QTableView::mouseMoveEvent(event);
}

} // namespace winnow::ui
