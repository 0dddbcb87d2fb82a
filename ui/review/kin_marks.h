#pragma once

#include "ui/review/page_layout.h"

class QPainter;

/// What the viewer adds to a page about its people and its quoted text.
namespace winnow::ui {

/// Whether anyone on the document has a role that gets a badge.
bool hasBadges(const Reading& reading);

/// Names each of them beside a badge that says their role in words. Unless `isWhole`, a long list is cut short.
void writeBadges(QTextCursor& cursor, const Reading& reading, bool isWhole);

/// Indents the quoted messages, and makes their headers recede.
void setQuotationsApart(const PageLayout& layout, const Reading& reading);

/// Draws a bar beside each quoted message that crosses `visible`, which is in the page's coordinates.
void paintQuotations(QPainter& painter, const QTextDocument& page, const QRectF& visible);

} // namespace winnow::ui
