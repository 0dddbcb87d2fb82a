#include "ui/review/page_layout.h"

#include "engine/store/labelled_ranges.h"
#include "ui/review/kin_marks.h"
#include "ui/review/range_labels.h"
#include "ui/widgets/painting.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/text_size.h"
#include "ui/widgets/theme.h"

#include <QAbstractTextDocumentLayout>
#include <QTextBlock>

namespace winnow::ui {
namespace {

constexpr qsizetype partLength = 40'000;
constexpr qsizetype shortHeader = 170;

QTextCharFormat styled(double scale, const QColor& colour, QFont::Weight weight = QFont::Normal)
{
    QTextCharFormat format;
    format.setFont(scaledFont(scale * documentTextScale(), weight));
    format.setForeground(colour);
    return format;
}

void writeLink(QTextCursor& cursor, const QString& text, const QString& target)
{
    QTextCharFormat format = styled(1, theme().accent, QFont::DemiBold);
    format.setAnchor(true);
    format.setAnchorHref(target);
    cursor.insertText(text, format);
}

void startRow(QTextCursor& cursor, const QString& name)
{
    const qreal labelWidth = QFontMetricsF(scaledFont(documentTextScale())).height() * 5.2;
    QTextBlockFormat hanging;
    hanging.setLeftMargin(labelWidth);
    hanging.setTextIndent(-labelWidth);
    hanging.setTabPositions({{labelWidth, QTextOption::LeftTab}});
    hanging.setTopMargin(2);
    cursor.insertBlock(hanging);
    cursor.insertText(name + " \t", styled(0.95, theme().muted));
}

} // namespace

QList<qsizetype> partsOf(const QString& text)
{
    QList<qsizetype> starts{0};
    while (text.size() - starts.last() > partLength) {
        const QStringView part = QStringView(text).sliced(starts.last(), partLength);
        const qsizetype line = part.lastIndexOf(u'\n');
        const qsizetype cut = line > partLength / 2 ? line : part.lastIndexOf(u' ');
        starts << starts.last() + (cut > partLength / 2 ? cut + 1 : partLength);
    }
    return starts << text.size();
}

QSizeF ScoreBadge::intrinsicSize(QTextDocument*, int, const QTextFormat&)
{
    return scoreSize() + QSize(4, -4);
}

void ScoreBadge::drawObject(QPainter* painter, const QRectF& area, QTextDocument*, int, const QTextFormat& format)
{
    painter->save();
    paintScore(*painter, {area.topLeft() + QPointF(3, 0.5), QSizeF(scoreSize()) - QSizeF(0, 2)},
               format.intProperty(scoreProperty), format.foreground().color());
    painter->restore();
}

PageLayout::PageLayout(QTextDocument* page, const Reading& reading, const QTimeZone& zone, Portion portion)
    : m_page(page)
{
    page->clear();
    QTextCursor cursor(page);
    cursor.beginEditBlock();
    writeHeader(cursor, reading, zone, portion);
    writeBody(cursor, reading, portion);
    setQuotationsApart(*this, reading);
    highlight(reading);
    cursor.endEditBlock();
}

void PageLayout::writeField(QTextCursor& cursor, const Document& document, Field field, qsizetype begin, qsizetype end,
                            const QTextCharFormat& format)
{
    const QString text = textOf(document, field).mid(begin, end - begin);
    m_fields[size_t(field)] = {begin, begin + text.size(), cursor.position()};
    cursor.insertText(QString(text).replace('\r', ' '), format);
}

void PageLayout::writeHeader(QTextCursor& cursor, const Reading& reading, const QTimeZone& zone, Portion portion)
{
    const Document& document = reading.document;
    const Metadata& about = document.metadata;
    const QTextCharFormat plain = styled(0.95, theme().text);
    const Field titleField = about.subject.isEmpty() && about.type != "email" ? Field::FileName : Field::Subject;
    QTextBlockFormat spaced;
    spaced.setBottomMargin(8);
    cursor.setBlockFormat(spaced);
    writeField(cursor, document, titleField, 0, partLength, styled(1.35, theme().text, QFont::DemiBold));
    if (textOf(document, titleField).isEmpty())
        cursor.insertText("(no subject)", styled(1.35, theme().muted));

    const auto isMarked = [&](Field field) {
        return std::ranges::count(reading.hits, field, &TextRange::field) > 0 ||
               std::ranges::count(reading.occurrences, field, [](const Occurrence& one) { return one.range.field; }) >
                   0;
    };
    for (const auto& [field, name] :
         {std::pair{Field::From, about.type == "email" || !about.to.isEmpty() ? "From" : "Author"},
          {Field::To, "To"},
          {Field::Cc, "Cc"},
          {Field::Bcc, "Bcc"},
          {Field::FileName, "File"}}) {
        const QString& text = textOf(document, field);
        if (text.isEmpty() || field == titleField || (field == Field::FileName && !document.parent && !isMarked(field)))
            continue;
        const bool whole = portion.wholeHeader || text.size() <= shortHeader * 3 / 2;
        const qsizetype end = whole ? text.size() : std::max(text.lastIndexOf(',', shortHeader), shortHeader / 2);
        startRow(cursor, name);
        writeField(cursor, document, field, 0, end, plain);
        if (const qsizetype more = QStringView(text).sliced(end).count(u'@'); !whole)
            writeLink(cursor, more > 0 ? "  and " + grouped(more) + " more" : "  and more", "header");
    }

    if (hasBadges(reading)) {
        startRow(cursor, "Roles");
        writeBadges(cursor, reading, portion.wholeHeader);
    }

    QList<Property> rows{{"Date", about.date.toTimeZone(zone).toString("ddd, MMM d, yyyy, h:mm AP t")},
                         {"Custodian", reading.provenance.custodians().join(", ")},
                         {"Holds", describeHiddenContent(reading.labels)}};
    const qsizetype shownColumns = portion.wholeHeader ? reading.provenance.properties.size() : 3;
    for (const auto& [name, value] : rows + reading.provenance.properties.mid(0, shownColumns)) {
        if (value.isEmpty())
            continue;
        startRow(cursor, name);
        cursor.insertText(value.left(partLength / 10).simplified(), plain);
    }
    if (const qsizetype more = reading.provenance.properties.size() - shownColumns; more > 0)
        writeLink(cursor, "  and " + counted(more, "more column"), "header");
}

void PageLayout::writeBody(QTextCursor& cursor, const Reading& reading, Portion portion)
{
    QTextBlockFormat rule;
    rule.setBackground(theme().line);
    rule.setLineHeight(1, QTextBlockFormat::FixedHeight);
    rule.setTopMargin(12);
    rule.setBottomMargin(12);
    cursor.insertBlock(rule, styled(0.1, theme().line));

    QTextBlockFormat airy;
    airy.setLineHeight(122, QTextBlockFormat::ProportionalHeight);
    const QTextCharFormat body = styled(1.1, theme().text);
    cursor.insertBlock(airy, body);
    const QList<qsizetype> parts = partsOf(reading.document.text);
    const qsizetype count = parts.size() - 1;
    const auto writePartLinks = [&] {
        cursor.insertText(QString("This long text is in %1 parts. This is part %2.").arg(count).arg(portion.part + 1),
                          styled(1, theme().text, QFont::DemiBold));
        if (portion.part > 0)
            writeLink(cursor, "   ‹ Previous part", QString("part:%1").arg(portion.part - 1));
        if (portion.part + 1 < count)
            writeLink(cursor, "   Next part ›", QString("part:%1").arg(portion.part + 1));
    };
    if (count > 1) {
        writePartLinks();
        cursor.insertText("\n\n", body);
    }
    writeField(cursor, reading.document, Field::Body, parts[portion.part], parts[portion.part + 1], body);
    if (QStringView(reading.document.text).trimmed().isEmpty())
        cursor.insertText("This document has no text.", styled(1, theme().muted));
    if (count > 1) {
        cursor.insertText("\n\n", body);
        writePartLinks();
    }
}

void PageLayout::highlight(const Reading& reading)
{
    std::vector<PageInsert> inserts = markLabelledRanges(*this, reading.document.text, reading.labels);
    QTextCharFormat dimmed;
    dimmed.setForeground(blend(theme().muted, theme().paper, 0.15));
    dimmed.setFontPointSize(scaledFont(0.95 * documentTextScale()).pointSizeF());
    for (TextRange range : reading.boilerplate) {
        const QString& text = reading.document.text;
        while (range.end < text.size() && text[range.end].isPunct())
            ++range.end;
        if (QTextCursor words = select(range); words.hasSelection())
            words.mergeCharFormat(dimmed);
    }
    for (const auto& [range, term] : reading.marks) {
        QTextCharFormat format;
        format.setBackground(termTint(term.colour));
        format.setUnderlineStyle(QTextCharFormat::SingleUnderline);
        format.setUnderlineColor(theme().muted);
        format.setToolTip(plainTip("Term: " + term.text));
        if (QTextCursor words = select(range); words.hasSelection())
            words.mergeCharFormat(format);
    }
    for (const Occurrence& occurrence : reading.occurrences) {
        QTextCursor words = select(occurrence.range);
        QTextCharFormat format;
        if (!words.charFormat().hasProperty(QTextFormat::TextToolTip)) // A term's own colour comes first.
            format.setBackground(occurrenceTint(occurrence.score, scoreColour(reading.field)));
        if (!occurrence.score)
            format.setUnderlineStyle(QTextCharFormat::DotLine);
        else if (*occurrence.score < 25)
            format.setForeground(theme().muted);
        if (words.hasSelection())
            words.mergeCharFormat(format);
        if (words.hasSelection() && occurrence.score) {
            QTextCharFormat& badge = inserts.emplace_back(PageInsert{words.selectionEnd()}).format;
            badge.setObjectType(ScoreBadge::type);
            badge.setForeground(scoreColour(reading.field));
            badge.setProperty(ScoreBadge::scoreProperty, *occurrence.score);
        }
    }
    QTextCharFormat hit;
    hit.setBackground(theme().hit);
    hit.setForeground(theme().text);
    hit.setFontWeight(QFont::DemiBold);
    for (const TextRange& range : reading.hits)
        if (QTextCursor words = select(range); words.hasSelection())
            words.mergeCharFormat(hit);

    std::ranges::stable_sort(inserts, {}, &PageInsert::position);
    QTextCursor cursor(m_page);
    for (const auto& [position, character, format] : inserts) {
        cursor.setPosition(position + int(m_badges.size()));
        cursor.insertText(QString(character), format);
        m_badges.push_back(position);
    }
}

QTextCursor PageLayout::select(const TextRange& range) const
{
    const Placed& placed = m_fields[size_t(range.field)];
    if (range.end <= placed.begin || range.begin >= placed.end)
        return {};
    const auto positionOf = [&](qsizetype offset) {
        const int plain = placed.position + int(std::clamp(offset, placed.begin, placed.end) - placed.begin);
        return plain + int(std::ranges::upper_bound(m_badges, plain) - m_badges.begin());
    };
    QTextCursor cursor(m_page);
    cursor.setPosition(positionOf(range.begin));
    cursor.setPosition(positionOf(range.end), QTextCursor::KeepAnchor);
    return cursor;
}

QList<TextRange> PageLayout::rangesBetween(int begin, int end) const
{
    const auto withoutBadges = [this](int position) {
        for (const int badge : m_badges)
            position -= badge < position ? 1 : 0;
        return qsizetype(position);
    };
    QMap<int, TextRange> ranges;
    for (const Field field : allFields) {
        const Placed& placed = m_fields[size_t(field)];
        const auto offsetOf = [&](int position) {
            return std::clamp(placed.begin + withoutBadges(position) - placed.position, placed.begin, placed.end);
        };
        if (offsetOf(begin) < offsetOf(end))
            ranges[placed.position] = {field, offsetOf(begin), offsetOf(end)};
    }
    return ranges.values();
}

std::optional<double> PageLayout::placeOf(const TextRange& range) const
{
    const QTextCursor words = select(range);
    const QTextBlock block = words.block();
    const QTextLine line = block.isValid() ? block.layout()->lineForTextPosition(words.positionInBlock()) : QTextLine();
    return line.isValid() ? std::optional(block.layout()->position().y() + line.y()) : std::nullopt;
}

QList<QRectF> PageLayout::lines(const TextRange& range) const
{
    QList<QRectF> areas;
    const QTextCursor words = select(range);
    if (!words.hasSelection())
        return areas;
    for (QTextBlock block = m_page->findBlock(words.selectionStart());
         block.isValid() && block.position() < words.selectionEnd(); block = block.next()) {
        m_page->documentLayout()->blockBoundingRect(block); // Lays it out, if that is still to do.
        for (int i = 0; i < block.layout()->lineCount(); ++i) {
            const QTextLine line = block.layout()->lineAt(i);
            const int begin = std::max(line.textStart(), words.selectionStart() - block.position());
            const int end = std::min(line.textStart() + line.textLength(), words.selectionEnd() - block.position());
            if (begin < end)
                areas << QRectF(QPointF(line.cursorToX(begin), line.y()),
                                QPointF(line.cursorToX(end), line.rect().bottom()))
                             .translated(block.layout()->position());
        }
    }
    return areas;
}

} // namespace winnow::ui
