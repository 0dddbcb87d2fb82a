#include "ui/review/range_labels.h"

#include "ui/review/page_layout.h"
#include "ui/widgets/text_size.h"
#include "ui/widgets/theme.h"

#include <QPainter>

namespace winnow::ui {
namespace {

QFont labelFont()
{
    return scaledFont(0.85 * documentTextScale(), QFont::DemiBold);
}

QColor colourOf(LabelledRange::Kind kind)
{
    switch (kind) {
    case LabelledRange::Comment:
    case LabelledRange::Note:
        return theme().accent;
    case LabelledRange::Inserted:
        return theme().good;
    case LabelledRange::Deleted:
    case LabelledRange::Hidden:
        return theme().danger;
    default:
        return theme().muted;
    }
}

PageInsert badge(int position, const QString& text, const QColor& colour)
{
    PageInsert insert{position};
    insert.format.setObjectType(LabelBadge::type);
    insert.format.setForeground(colour);
    insert.format.setProperty(LabelBadge::textProperty,
                              QFontMetrics(labelFont()).elidedText(text.simplified(), Qt::ElideRight, 420));
    return insert;
}

QTextCharFormat styleOf(const LabelledRange& range)
{
    QTextCharFormat format;
    format.setBackground(blend(theme().paper, colourOf(range.kind), 0.09));
    if (range.kind == LabelledRange::Deleted)
        format.setFontStrikeOut(true);
    if (range.kind == LabelledRange::Inserted)
        format.setFontUnderline(true);
    return format;
}

} // namespace

QSizeF LabelBadge::intrinsicSize(QTextDocument*, int, const QTextFormat& format)
{
    const QFontMetricsF metrics(labelFont());
    return {metrics.horizontalAdvance(format.stringProperty(textProperty)) + 17, metrics.height()};
}

void LabelBadge::drawObject(QPainter* painter, const QRectF& area, QTextDocument*, int, const QTextFormat& format)
{
    const QColor colour = format.foreground().color();
    const QRectF pill = area.adjusted(0, 1, -5, 3);
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(Qt::NoPen);
    painter->setBrush(blend(theme().paper, colour, 0.16));
    painter->drawRoundedRect(pill, 4, 4);
    painter->setPen(blend(colour, theme().text, 0.25));
    painter->setFont(labelFont());
    painter->drawText(pill, Qt::AlignCenter, format.stringProperty(textProperty));
    painter->restore();
}

std::vector<PageInsert> markLabelledRanges(const PageLayout& layout, const QString& text,
                                           const QList<LabelledRange>& ranges)
{
    // A hidden column has a range in every row. Past this many, the tint alone marks them.
    constexpr int mostAlike = 100;
    std::vector<PageInsert> inserts;
    if (const QTextCursor bcc = layout.select({Field::Bcc, 0, 1}); bcc.hasSelection())
        inserts.push_back(badge(bcc.selectionStart(), "Hidden from the other recipients", theme().danger));

    QHash<QString, int> shown;
    for (const LabelledRange& range : ranges) {
        QTextCursor words = layout.select({Field::Body, range.start, range.start + range.length});
        if (!words.hasSelection())
            continue;
        if (range.isHiddenContent())
            words.mergeCharFormat(styleOf(range));
        if (++shown[range.label] > mostAlike)
            continue;
        inserts.push_back(badge(words.selectionStart(), range.label, colourOf(range.kind)));
        const bool opensParagraph = range.start == 0 || QStringView(text).left(range.start).endsWith(u"\n\n");
        if (opensParagraph && range.kind != LabelledRange::Inserted)
            inserts.push_back({words.selectionStart(), QChar::LineSeparator});
    }
    return inserts;
}

} // namespace winnow::ui
