#include "ui/review/document_list.h"

#include "ui/widgets/painting.h"
#include "ui/widgets/text_table.h"
#include "ui/widgets/theme.h"

#include <QHeaderView>
#include <QScopedValueRollback>

namespace winnow::ui {
namespace {

/// "Dana Whitlock <dana@example.com>" is listed as "Dana Whitlock".
QString senderOf(const Summary& summary)
{
    const QString& from = summary.metadata.from;
    const QString name = from.section('<', 0, 0).remove('"').trimmed();
    return from.isEmpty() ? (summary.isAttachment ? "Attachment" : summary.id) : name.isEmpty() ? from : name;
}

} // namespace

DocumentModel::DocumentModel(const Workbench& workbench) : m_workbench(workbench)
{
    m_soon.setSingleShot(true);
    connect(&m_soon, &QTimer::timeout, this, &DocumentModel::fetch);
    connect(&m_fetching, &Job::failed, this, &DocumentModel::failed);
}

void DocumentModel::setResults(Results results)
{
    beginResetModel();
    if (results.matcher != m_results.matcher) {
        m_fetching.cancel();
        m_summaries.clear();
    }
    m_results = std::move(results);
    endResetModel();
}

const Summary* DocumentModel::summary(int row) const
{
    const DocumentNumber document = m_results.documents[size_t(row)];
    const Summary* known = m_summaries.object(document);
    if (!known && !m_wanted.contains(document)) {
        constexpr int screenful = 40; // Rows that were scrolled past are no longer wanted.
        m_wanted = m_wanted.mid(std::max<qsizetype>(0, m_wanted.size() - screenful)) << document;
        m_soon.start();
    }
    return known;
}

void DocumentModel::fetch()
{
    m_wanted.removeIf([this](DocumentNumber document) { return m_summaries.contains(document); });
    if (m_fetching.isRunning() || m_wanted.isEmpty())
        return;
    m_fetching.start([state = m_workbench.state(), wanted = std::exchange(m_wanted, {}), matcher = m_results.matcher](
                         const Monitor& monitor) { return summarize(state, wanted, matcher.get(), monitor.stop); },
                     [this](const std::vector<Summary>& summaries) {
                         for (const Summary& summary : summaries)
                             m_summaries.insert(summary.number, new Summary(summary));
                         if (rowCount() > 0)
                             Q_EMIT dataChanged(index(0), index(rowCount() - 1));
                         fetch();
                     });
}

int DocumentModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_results.documents.size());
}

QVariant DocumentModel::data(const QModelIndex& index, int role) const
{
    const Summary* known = role == Qt::DisplayRole ? summary(index.row()) : nullptr;
    return known ? known->metadata.title() : QVariant();
}

DocumentList::DocumentList(const Workbench& workbench) : m_workbench(workbench), m_model(workbench)
{
    setModel(&m_model);
    styleTable(this, "Documents");
    setItemDelegate(new RowDelegate(this, [this](auto&&... arguments) { paintRow(arguments...); }));
    horizontalHeader()->hide();
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    verticalHeader()->setDefaultSectionSize(3 * (fontMetrics().height() + 3) + 12);
    for (const auto change : {&Workbench::codingChanged, &Workbench::rankingChanged, &Workbench::scoresChanged})
        connect(&workbench, change, viewport(), qOverload<>(&QWidget::update));
    // The current row can be out of step with the viewer, which may be showing a relative.
    connect(this, &QTableView::clicked, this, [this](const QModelIndex& index) { currentChanged(index, index); });
}

void DocumentList::markCurrent(std::optional<DocumentNumber> document)
{
    const QScopedValueRollback marking(m_isMarking, true);
    const std::vector<DocumentNumber>& documents = m_model.results().documents;
    const auto found = std::ranges::find_if(documents, [=](DocumentNumber listed) { return listed == document; });
    if (found == documents.end())
        clearSelection();
    else
        selectionModel()->setCurrentIndex(m_model.index(int(found - documents.begin())),
                                          QItemSelectionModel::ClearAndSelect);
    if (found != documents.end() && currentIndex().row() + 1 < m_model.rowCount()) // What comes next stays in view.
        scrollTo(m_model.index(currentIndex().row() + 1));
}

void DocumentList::currentChanged(const QModelIndex& current, const QModelIndex& previous)
{
    QTableView::currentChanged(current, previous);
    if (current.isValid() && !m_isMarking)
        Q_EMIT chosen(m_model.results().documents[size_t(current.row())]);
}

void DocumentList::paintRow(QPainter& painter, QRect area, int row) const
{
    const Summary* summary = m_model.summary(row);
    if (!summary)
        return;
    const MatterState& state = m_workbench.state();
    const QString coding = codingLabel(state, summary->number);
    const QFont small = scaledFont(0.92);
    area.setHeight(area.height() / 3);

    QRect title = area;
    const auto scoreIn = [&](const auto& learned) {
        return learned ? shownScore(learned->scores, summary->number) : std::nullopt;
    };
    if (const auto score =
            m_showsPrivilege ? scoreIn(state.scores.value(privilegeField)) : scoreIn(state.rankings.value(m_ranked))) {
        title.setRight(area.right() - scoreSize().width() - 6);
        paintScore(painter, QStyle::alignedRect(Qt::LeftToRight, Qt::AlignRight | Qt::AlignVCenter, scoreSize(), area),
                   score, m_showsPrivilege ? theme().privilege : theme().accent);
    }
    const QString name = summary->metadata.title();
    paintLine(painter, title, (summary->isAttachment ? "↳ " : "") + (name.isEmpty() ? "(no subject)" : name),
              scaledFont(1, coding.isEmpty() ? QFont::DemiBold : QFont::Normal), theme().text);

    area.translate(0, area.height());
    const QString date = summary->metadata.date.toTimeZone(state.zone).toString("MMM d, yyyy");
    const int taken = coding.isEmpty()
                          ? paintLine(painter, area, date, small, theme().muted, Qt::AlignRight)
                          : paintLine(painter, area, "✓ " + coding, scaledFont(0.85), theme().good, Qt::AlignRight);
    paintLine(painter, area.adjusted(0, 0, -taken - 8, 0), senderOf(*summary), small, theme().text);
    paintExcerpt(painter, area.translated(0, area.height()), summary->snippet, theme().hit);
}

QString codingLabel(const MatterState& state, DocumentNumber document)
{
    QStringList labels;
    for (const CodingField& field : state.fields)
        if (const Choice* choice = field.choice(state.coding.choice(document, field.name)))
            labels << choice->label;
    return labels.join(" · ");
}

} // namespace winnow::ui
