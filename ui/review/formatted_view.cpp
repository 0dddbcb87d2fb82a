#include "ui/review/formatted_view.h"

#include "ui/review/page_view.h"
#include "ui/widgets/text_size.h"
#include "ui/widgets/theme.h"

namespace winnow::ui {

FormattedView::FormattedView()
{
    setAccessibleName("Formatted");
    setReadOnly(true);
    setUndoRedoEnabled(false);
    setTextInteractionFlags(Qt::TextSelectableByMouse);
    setFocusPolicy(Qt::NoFocus);
    setStyleSheet("QTextEdit { background: white; color: black; }");
    document()->setDocumentMargin(16);
}

void FormattedView::display(const Rendition& rendition)
{
    document()->clear(); // It keeps pictures by their names, which every rendition uses anew.
    document()->setDefaultFont(scaledFont(1.1 * documentTextScale()));
    m_pictures = rendition.pictures;
    setHtml(rendition.html);
}

QVariant FormattedView::loadResource(int type, const QUrl& name)
{
    // Qt would try the disk for whatever this leaves null.
    if (type != QTextDocument::ImageResource)
        return QString(" ");
    QImage picture = imageOf(name.scheme() == u"picture" ? m_pictures.value(name.path().toInt()) : RawPicture());
    if (picture.isNull()) {
        picture = QImage(1, 1, QImage::Format_RGB32);
        picture.fill(Qt::white);
    }
    const int room = std::max(200, viewport()->width() - 48);
    return picture.width() > room ? picture.scaledToWidth(room, Qt::SmoothTransformation) : picture;
}

} // namespace winnow::ui
