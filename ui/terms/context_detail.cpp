#include "ui/terms/detail.h"
#include "ui/widgets/painting.h"
#include "ui/widgets/text_table.h"
#include "ui/widgets/theme.h"

#include <QHeaderView>
#include <QScrollBar>

namespace winnow::ui {
namespace {

constexpr size_t pageSize = 100;

/// The keyword-in-context table: every occurrence on a line, with the hits in one column. It reads on as it scrolls.
class ContextDetail : public Detail {
public:
    ContextDetail()
    {
        m_table->horizontalHeader()->hide();
        m_table->setItemDelegate(new RowDelegate(this, [this](auto&&... arguments) { paintRow(arguments...); }));
        setContent(m_table);
        connect(m_table, &TextTable::rowOpened, this, [this](int row) {
            openDocuments({&m_lines[size_t(row)].document, 1}, "one occurrence");
            Q_EMIT revealWanted(m_lines[size_t(row)].range);
        });
        connect(m_table->verticalScrollBar(), &QScrollBar::valueChanged, this, [this](int value) {
            const QScrollBar* bar = m_table->verticalScrollBar();
            if (m_hasMore && !m_job.isRunning() && value > bar->maximum() - bar->pageStep())
                readOn();
        });
    }

private:
    struct Page {
        std::shared_ptr<const Matcher> matcher;
        ContextPlace place;
        std::vector<ContextLine> lines;
    };

    void refresh() override
    {
        m_hasMore = false;
        m_table->setRows({});
        m_lines.clear();
        m_last = {};
        if (line().occurrences() == 0)
            return present("There are no occurrences to show. Select a term that has hits.", false);
        readOn();
    }

    void readOn()
    {
        m_job.start(
            [line = line(), last = m_last](const Monitor& monitor) {
                Page page{last.matcher ? last.matcher : line.matcher(monitor.stop), last.place};
                page.lines = inContext(*line.run().state.snapshot, *page.matcher, line.documents(), page.place,
                                       pageSize, monitor.stop);
                return page;
            },
            [this](Page page) {
                m_hasMore = page.lines.size() == pageSize;
                m_last = {page.matcher, page.place};
                QList<QStringList> rows;
                for (ContextLine& one : page.lines) {
                    rows << QStringList{one.id + ": " + one.excerpt.before.right(120) + one.excerpt.hit +
                                        one.excerpt.after.left(120)};
                    m_lines.push_back(std::move(one));
                }
                m_table->addRows(rows);
                present("Each occurrence, in the order of import. Enter or a double click opens it.", true);
            });
    }

    void paintRow(QPainter& painter, const QRect& area, int row) const
    {
        const Excerpt& excerpt = m_lines[size_t(row)].excerpt;
        const QFont font = scaledFont(0.92);
        const QFont bold = scaledFont(0.92, QFont::DemiBold);
        const int hitWidth = std::min(QFontMetrics(bold).horizontalAdvance(excerpt.hit) + 1, area.width() / 2);
        const QRect before = area.adjusted(0, -3, -area.width() * 3 / 5, 3);
        const QRect hit(before.right() + 1, before.top(), hitWidth, before.height());
        const QRect after(hit.topRight() + QPoint(1, 0), QPoint(area.right(), hit.bottom()));
        painter.fillRect(hit.adjusted(0, 1, 0, -1),
                         line().row() && line().row()->term.colour ? termTint(line().row()->term.colour) : theme().hit);
        paintLine(painter, hit, excerpt.hit, bold, theme().text);
        painter.setFont(font);
        constexpr int whole = Qt::AlignVCenter | Qt::TextIncludeTrailingSpaces;
        painter.drawText(before, whole | Qt::AlignRight,
                         QFontMetrics(font).elidedText(excerpt.before, Qt::ElideLeft, before.width()));
        painter.drawText(after, whole, QFontMetrics(font).elidedText(excerpt.after, Qt::ElideRight, after.width()));
    }

    TextTable* m_table = new TextTable("In context", {"Occurrence"}, 0);
    std::vector<ContextLine> m_lines;
    Page m_last;
    bool m_hasMore = false;
};

} // namespace

Detail* contextDetail()
{
    return new ContextDetail;
}

} // namespace winnow::ui
