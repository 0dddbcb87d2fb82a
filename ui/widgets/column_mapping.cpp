#include "ui/widgets/column_mapping.h"

#include "ui/widgets/parts.h"
#include "ui/widgets/text_table.h"
#include "ui/widgets/theme.h"

#include <QComboBox>
#include <QHeaderView>

namespace winnow::ui {
namespace {

enum Column { Heading, Target, Values };

QString firstValues(const QList<QStringList>& rows, int column)
{
    constexpr int mostValues = 3;
    constexpr int longestValue = 120;
    QStringList values;
    for (const QStringList& cells : rows)
        if (const QString value = cells.value(column).left(longestValue).simplified(); !value.isEmpty())
            values << value;
    return values.mid(0, mostValues).join("  ·  ");
}

} // namespace

ColumnMapping::ColumnMapping(QString unmapped) : QTableWidget(0, 3), m_unmapped(std::move(unmapped))
{
    styleTable(this, "Columns");
    setSelectionMode(NoSelection);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalHeaderLabels({"Column in the file", "Import as", "First values"});
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    horizontalHeader()->setDefaultSectionSize(fontMetrics().averageCharWidth() * 26);
    horizontalHeader()->setStretchLastSection(true);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 18);
}

void ColumnMapping::display(const QStringList& header, const QList<QStringList>& firstRows, const QStringList& targets,
                            const QStringList& mapping)
{
    m_choices.clear();
    setRowCount(0);
    setRowCount(int(header.size()));
    for (int column = 0; column < header.size(); ++column) {
        auto* choice = new QComboBox;
        choice->setAccessibleName("Import " + header[column] + " as");
        choice->setFocusPolicy(Qt::StrongFocus);
        choice->addItems(QStringList{m_unmapped} + targets);
        choice->setCurrentIndex(int(targets.indexOf(mapping.value(column))) + 1);
        connect(choice, &QComboBox::currentIndexChanged, this, [this, choice] { takeFromOthers(choice); });
        setCellWidget(column, Target, choice);
        setTabOrder(m_choices.isEmpty() ? static_cast<QWidget*>(this) : m_choices.last(), choice);
        m_choices << choice;

        auto* values = new QTableWidgetItem(firstValues(firstRows, column));
        values->setForeground(theme().muted);
        values->setToolTip(plainTip(values->text()));
        setItem(column, Heading, new QTableWidgetItem(header[column]));
        setItem(column, Values, values);
    }
}

QStringList ColumnMapping::mapping() const
{
    QStringList targets;
    for (const QComboBox* choice : m_choices)
        targets << (choice->currentIndex() > 0 ? choice->currentText() : QString());
    return targets;
}

void ColumnMapping::takeFromOthers(const QComboBox* chosen)
{
    for (QComboBox* other : m_choices) {
        const QSignalBlocker quiet(other);
        if (other != chosen && other->currentIndex() == chosen->currentIndex())
            other->setCurrentIndex(0);
    }
    Q_EMIT changed();
}

} // namespace winnow::ui
