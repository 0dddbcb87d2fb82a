#pragma once

#include "ui/review/marked_scroll_bar.h"
#include "ui/review/page_layout.h"

#include <QTextBrowser>

namespace winnow::ui {

/// Shows one document, with its search hits and its scored occurrences.
class Viewer : public QTextBrowser {
    Q_OBJECT

public:
    explicit Viewer(const QTimeZone& zone);

    /// Null shows nothing. A document opens at its top; the one that is already shown keeps its place.
    void display(std::shared_ptr<const Reading> reading);
    /// Shades the words that an occurrence's score comes from, and underlines those that drove it.
    void markWindow(const Occurrence& occurrence);
    /// Brings a range into view, if it is not.
    void reveal(const TextRange& range);
    /// Goes to the next or previous search hit.
    void stepHit(int step);
    /// Brings one search hit into view, and rings it.
    void showHit(const TextRange& range);
    /// Scrolls by a screen, and on into the next or previous part of a long text.
    void turnPage(int step);
    void toggleWholeHeader();
    /// See stepDocumentText().
    void stepTextSize(int steps);

    // In viewer_passages.cpp.
    const Reading* reading() const { return m_reading.get(); }
    /// What is selected of the subject, the other fields and the text.
    QList<TextRange> passages() const;
    /// Selects from the start of one range to the end of another, and brings that end into view.
    void selectPassage(const TextRange& from, const TextRange& to);
    void dropSelection();
    /// Each is an empty range, at the document's own next character.
    TextRange cursorPlace() const { return placeAt(textCursor().position()); }
    TextRange topOfView() const { return placeAt(cursorForPosition({0, 0}).position()); }
    void scrollToTop(const TextRange& place);
    /// Tints ranges, in place of what the layer had, until another document is shown.
    void shade(const QString& layer, const QList<TextRange>& ranges, const std::function<QColor()>& colour);

Q_SIGNALS:
    /// Something in the text has been brought into view, so the text should be what is shown.
    void revealed();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    QMimeData* createMimeDataFromSelection() const override;

private:
    void layOut(Portion portion);
    QList<MarkedScrollBar::Tick> ticks() const;
    void fitMargins();
    TextRange placeAt(int position) const;
    QTextCursor cursorOver(const TextRange& from, const TextRange& to) const;
    void showShades();

    QTimeZone m_zone;
    std::shared_ptr<const Reading> m_reading;
    Portion m_portion;
    std::optional<PageLayout> m_layout;
    ScoreBadge m_badge;
    Occurrence m_marked;
    std::optional<size_t> m_hit;
    QMap<QString, std::pair<QList<TextRange>, std::function<QColor()>>> m_shades;
};

} // namespace winnow::ui
