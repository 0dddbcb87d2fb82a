#pragma once

#include "engine/workbench/reading.h"

#include <QTextCursor>
#include <QTextObjectInterface>

namespace winnow::ui {

/// How much of a document the viewer shows at once.
struct Portion {
    bool wholeHeader = false;
    qsizetype part = 0; ///< Of a long text, which is shown a part at a time so that laying it out never stalls.

    bool operator==(const Portion&) const = default;
};

/// Where each part of a text starts, and last where the text ends. Parts end at a line where they can.
QList<qsizetype> partsOf(const QString& text);

/// Paints an occurrence's score, which stands in the text as one object character.
class ScoreBadge : public QObject, public QTextObjectInterface {
    Q_OBJECT
    Q_INTERFACES(QTextObjectInterface)

public:
    static constexpr int type = QTextFormat::UserObject;
    static constexpr int scoreProperty = QTextFormat::UserProperty;

    QSizeF intrinsicSize(QTextDocument* document, int position, const QTextFormat& format) override;
    void drawObject(QPainter* painter, const QRectF& area, QTextDocument* document, int position,
                    const QTextFormat& format) override;
};

/// Writes a document's header, text and highlights onto a page, and remembers where everything went.
/// Its links are "header" and "part:N".
class PageLayout {
public:
    PageLayout(QTextDocument* page, const Reading& reading, const QTimeZone& zone, Portion portion);

    /// Selects as much of the range as is on the page, which may be nothing.
    QTextCursor select(const TextRange& range) const;
    /// The document's own characters between two positions on the page, field by field in the order of the page.
    QList<TextRange> rangesBetween(int begin, int end) const;
    /// How far down the page it is; none if it is not there, or is not laid out yet.
    std::optional<double> placeOf(const TextRange& range) const;
    /// What that covers of each line, in the page's coordinates.
    QList<QRectF> lines(const TextRange& range) const;

private:
    /// The characters of a field that are on the page, and the position of the first before any badge was added.
    struct Placed {
        qsizetype begin = 0;
        qsizetype end = 0;
        int position = 0;
    };

    void writeHeader(QTextCursor& cursor, const Reading& reading, const QTimeZone& zone, Portion portion);
    void writeBody(QTextCursor& cursor, const Reading& reading, Portion portion);
    void writeField(QTextCursor& cursor, const Document& document, Field field, qsizetype begin, qsizetype end,
                    const QTextCharFormat& format);
    void highlight(const Reading& reading);

    QTextDocument* m_page;
    std::array<Placed, allFields.size()> m_fields{};
    std::vector<int> m_badges; ///< Their positions before any was added, in order.
};

} // namespace winnow::ui
