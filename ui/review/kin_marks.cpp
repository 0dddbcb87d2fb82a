#include "ui/review/kin_marks.h"

#include "engine/workbench/kinship.h"
#include "ui/widgets/theme.h"

#include <QAbstractTextDocumentLayout>
#include <QPainter>
#include <QTextBlock>

namespace winnow::ui {
namespace {

constexpr int quotedProperty = QTextFormat::UserProperty + 20;
constexpr qreal quotedIndent = 14;
constexpr qsizetype mostNamed = 4;
constexpr std::array badged{PrivilegeRole::Conferring, PrivilegeRole::Breaking, PrivilegeRole::Preserving};

/// Each person with the role, and where they are on the document.
QStringList namesWith(const Kinship& kin, PrivilegeRole role)
{
    QStringList names;
    QSet<PersonNumber> seen;
    const auto add = [&](const Participants& some, const QString& where) {
        for (const Participant& one : some.with(role))
            if (!seen.contains(one.person)) {
                seen << one.person;
                const char* field = std::array{"from", "to", "cc", "bcc"}[size_t(one.field) - size_t(Field::From)];
                names << QString("%1 (%2)").arg(one.name, where.isEmpty() ? field : where);
            }
    };
    add({kin.participants.own}, {});
    add(kin.carriers, "on its email");
    add(kin.participants, "quoted");
    return names;
}

} // namespace

bool hasBadges(const Reading& reading)
{
    return std::ranges::any_of(badged, [&](PrivilegeRole role) { return !namesWith(*reading.kin, role).isEmpty(); });
}

void writeBadges(QTextCursor& cursor, const Reading& reading, bool isWhole)
{
    QTextCharFormat plain;
    plain.setFont(scaledFont(0.95));
    plain.setForeground(theme().text);
    QString separator;
    for (const PrivilegeRole role : badged) {
        const QStringList names = namesWith(*reading.kin, role);
        if (names.isEmpty())
            continue;
        const QColor colour = role == PrivilegeRole::Conferring ? theme().privilege
                              : role == PrivilegeRole::Breaking ? theme().danger
                                                                : theme().accent;
        QTextCharFormat badge = plain;
        badge.setFont(scaledFont(0.85, QFont::DemiBold));
        badge.setBackground(blend(theme().paper, colour, 0.28));
        cursor.insertText(std::exchange(separator, QChar(QChar::LineSeparator)), plain);
        cursor.insertText(QString(' ' + roleBadge(role) + ' ').replace(' ', QChar::Nbsp), badge);
        const qsizetype shown = isWhole ? names.size() : std::min(names.size(), mostNamed);
        cursor.insertText(' ' + names.first(shown).join(", ") +
                              (shown < names.size() ? " and " + grouped(names.size() - shown) + " more" : QString()),
                          plain);
    }
}

void setQuotationsApart(const PageLayout& layout, const Reading& reading)
{
    QTextBlockFormat indented;
    indented.setLeftMargin(quotedIndent);
    indented.setProperty(quotedProperty, true);
    QTextCharFormat receding;
    receding.setForeground(theme().muted);
    for (const QuotedMessage& quoted : reading.kin->quotations) {
        // Blank lines at the end are left out, so that each message has a bar of its own.
        const QStringView text = QStringView(reading.document.text).first(quoted.end).sliced(quoted.begin).trimmed();
        const qsizetype end = text.end() - QStringView(reading.document.text).begin();
        if (QTextCursor lines = layout.select({Field::Body, quoted.begin, end}); lines.hasSelection())
            lines.mergeBlockFormat(indented);
        if (QTextCursor header = layout.select({Field::Body, quoted.begin, quoted.body}); header.hasSelection())
            header.mergeCharFormat(receding);
    }
}

void paintQuotations(QPainter& painter, const QTextDocument& page, const QRectF& visible)
{
    const QAbstractTextDocumentLayout& layout = *page.documentLayout();
    for (QTextBlock block = page.findBlock(std::max(layout.hitTest(visible.topLeft(), Qt::FuzzyHit), 0));
         block.isValid(); block = block.next()) {
        const QRectF area = layout.blockBoundingRect(block);
        if (area.top() > visible.bottom())
            break;
        if (!block.blockFormat().boolProperty(quotedProperty))
            continue;
        const bool goesOn = block.next().isValid() && block.next().blockFormat().boolProperty(quotedProperty);
        const qreal bottom = goesOn ? layout.blockBoundingRect(block.next()).top() : area.bottom();
        painter.fillRect(QRectF(QPointF(page.documentMargin(), area.top()), QPointF(page.documentMargin() + 3, bottom))
                             .toAlignedRect(),
                         blend(theme().paper, theme().muted, 0.4));
    }
}

} // namespace winnow::ui
