#include "engine/workbench/term_scores.h"
#include "ui/terms/detail.h"
#include "ui/widgets/painting.h"
#include "ui/widgets/text_table.h"
#include "ui/widgets/theme.h"

#include <QCheckBox>
#include <QHeaderView>
#include <QScrollBar>

namespace winnow::ui {
namespace {

constexpr size_t pageSize = 100;

/// How far the table has been read, in either order, and the lines that were read last.
struct Page {
    std::shared_ptr<const Matcher> matcher;
    ContextPlace place;
    std::shared_ptr<const std::vector<ScoredSpan>> byScore;
    std::vector<ContextLine> lines;
};

Page nextPage(Page page, const ReportLine& line, const FieldScores* scores, const std::stop_token& stop)
{
    const Snapshot& snapshot = *line.run().state.snapshot;
    if (!scores) {
        page.matcher = page.matcher ? page.matcher : line.matcher(stop);
        page.lines = inContext(snapshot, *page.matcher, line.documents(), page.place, pageSize, stop);
        return page;
    }
    if (!page.byScore)
        page.byScore = std::make_shared<std::vector<ScoredSpan>>(occurrencesByScore(line, *scores->model, stop));
    const std::span rest = std::span(*page.byScore).subspan(page.place.occurrence);
    page.lines = inContext(snapshot, rest.first(std::min(pageSize, rest.size())));
    page.place.occurrence += page.lines.size();
    return page;
}

/// The keyword-in-context table: every occurrence on a line, with the hits in one column. It reads on as it scrolls.
class ContextDetail : public Detail {
public:
    explicit ContextDetail(const Workbench& workbench) : m_workbench(workbench)
    {
        m_table->horizontalHeader()->hide();
        m_table->setItemDelegate(new RowDelegate(this, [this](auto&&... arguments) { paintRow(arguments...); }));
        QWidget* content = holding(column({m_sorted, {m_table, 1}}, 4));
        content->setFocusProxy(m_table);
        setContent(content);
        connect(m_sorted, &QCheckBox::clicked, this, [this] { restart(); });
        connect(m_table, &TextTable::rowOpened, this, [this](int row) {
            const ContextLine chosen = m_lines[size_t(row)];
            openDocuments({&chosen.document, 1}, "one occurrence");
            Q_EMIT revealWanted(chosen.range);
        });
        connect(m_table->verticalScrollBar(), &QScrollBar::valueChanged, this, [this](int value) {
            const QScrollBar* bar = m_table->verticalScrollBar();
            if (m_last.lines.size() == pageSize && !m_job.isRunning() && value > bar->maximum() - bar->pageStep())
                readOn();
        });
    }

private:
    void refresh() override
    {
        m_last = {};
        m_table->setRows({});
        m_lines.clear();
        m_scores = m_workbench.state().scores.value(line().run().list.field);
        m_sorted->setVisible(m_scores && m_scores->model);
        m_sorted->setText("Likeliest " + line().run().judged.word + " first");
        m_tint = line().row() ? line().row()->term.colour : 0;
        if (!m_sorted->isChecked() || m_sorted->isHidden())
            m_scores = nullptr;
        if (line().occurrences() == 0)
            return present("There are no occurrences to show. Select a term that has hits.", false);
        readOn();
    }

    void readOn()
    {
        m_job.start(
            [line = line(), last = m_last, scores = m_scores](const Monitor& monitor) {
                return nextPage(last, line, scores.get(), monitor.stop);
            },
            [this](Page page) {
                m_last = std::move(page);
                QList<QStringList> rows;
                for (const ContextLine& one : m_last.lines) {
                    const auto& [before, hit, after] = m_lines.emplace_back(one).excerpt;
                    rows << QStringList{one.id + ": " + before.right(120) + hit + after.left(120)};
                }
                m_table->addRows(rows);
                const bool isCut = m_last.byScore && m_last.byScore->size() == listedByScore;
                present((isCut ? "The best " + grouped(listedByScore) + " occurrences" : QString("Every occurrence")) +
                            (m_scores ? ", scored by " + m_scores->name : QString()) +
                            ". Enter or a double click opens one.",
                        true);
            });
    }

    void paintRow(QPainter& painter, QRect area, int row) const
    {
        const auto& [document, id, range, excerpt, score] = m_lines[size_t(row)];
        if (score) {
            paintScore(painter, QStyle::alignedRect(Qt::LeftToRight, Qt::AlignVCenter, scoreSize(), area), score,
                       scoreColour(m_scores->field));
            area.setLeft(area.left() + scoreSize().width() + 6);
        }
        const QFont font = scaledFont(0.92);
        const QFont bold = scaledFont(0.92, QFont::DemiBold);
        const int hitWidth = std::min(QFontMetrics(bold).horizontalAdvance(excerpt.hit) + 1, area.width() / 2);
        const QRect before = area.adjusted(0, -3, -area.width() * 3 / 5, 3);
        const QRect hit(before.right() + 1, before.top(), hitWidth, before.height());
        const QRect after(hit.topRight() + QPoint(1, 0), QPoint(area.right(), hit.bottom()));
        painter.fillRect(hit.adjusted(0, 1, 0, -1), m_tint ? termTint(m_tint) : theme().hit);
        paintLine(painter, hit, excerpt.hit, bold, theme().text);
        painter.setFont(font);
        constexpr int whole = Qt::AlignVCenter | Qt::TextIncludeTrailingSpaces;
        painter.drawText(before, whole | Qt::AlignRight,
                         QFontMetrics(font).elidedText(excerpt.before, Qt::ElideLeft, before.width()));
        painter.drawText(after, whole, QFontMetrics(font).elidedText(excerpt.after, Qt::ElideRight, after.width()));
    }

    const Workbench& m_workbench;
    QCheckBox* m_sorted = new QCheckBox;
    TextTable* m_table = new TextTable("In context", {"Occurrence"}, 0);
    std::shared_ptr<const FieldScores> m_scores; ///< Null in the order of import.
    std::vector<ContextLine> m_lines;
    Page m_last;
    int m_tint = 0;
};

} // namespace

Detail* contextDetail(const Workbench& workbench)
{
    return new ContextDetail(workbench);
}

} // namespace winnow::ui
