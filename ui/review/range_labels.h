#pragma once

#include "engine/store/labelled_range.h"

#include <QTextObjectInterface>

namespace winnow::ui {

class PageLayout;

/// Paints the label of a comment, a tracked change or the like, which stands in the text as one object character.
class LabelBadge : public QObject, public QTextObjectInterface {
    Q_OBJECT
    Q_INTERFACES(QTextObjectInterface)

public:
    using QObject::QObject;

    static constexpr int type = QTextFormat::UserObject + 1;
    static constexpr int textProperty = QTextFormat::UserProperty + 1;

    QSizeF intrinsicSize(QTextDocument* document, int position, const QTextFormat& format) override;
    void drawObject(QPainter* painter, const QRectF& area, QTextDocument* document, int position,
                    const QTextFormat& format) override;
};

/// A character that goes into the page and is no part of the document.
struct PageInsert {
    int position = 0;
    QChar character = QChar::ObjectReplacementCharacter;
    QTextCharFormat format;
};

/// Styles the labelled ranges that are on the page, and returns the labels to insert before them and before any Bcc.
std::vector<PageInsert> markLabelledRanges(const PageLayout& layout, const QString& text,
                                           const QList<LabelledRange>& ranges);

} // namespace winnow::ui
