#include "engine/formats/pdf_file.h"
#include "engine/text/error.h"
#include "engine/text/missing_lines.h"

#include <QScopeGuard>
#include <poppler.h>

namespace winnow {
namespace {

QString taken(gchar* text)
{
    const QString copy = QString::fromUtf8(text);
    g_free(text);
    return copy;
}

/// Visits the items of one of Poppler's lists, and frees it.
template <typename Item, typename Visit>
void visitList(GList* list, void (*free)(GList*), Visit visit)
{
    const auto freeing = qScopeGuard([=] { free(list); });
    for (const GList* link = list; link; link = link->next)
        visit(static_cast<Item*>(link->data));
}

void attach(PopplerAttachment* attachment, Extract& extract)
{
    Content file{{}, attachment->name};
    const auto keep = [](const gchar* bytes, gsize size, gpointer into, GError**) -> gboolean {
        constexpr qsizetype limit = qsizetype(1) << 30;
        return static_cast<QByteArray*>(into)->append(bytes, qsizetype(size)).size() <= limit;
    };
    if (poppler_attachment_save_to_callback(attachment, keep, &file.bytes, nullptr))
        extract.attachments << file;
    else
        extract.note("over-limit",
                     QString("Its attachment “%1” is larger than 1 GB, or cannot be got out.").arg(file.name));
}

/// Whether a page's text is what its fonts' private codes give, rather than words.
bool isGibberish(const QString& text)
{
    const auto letters = std::ranges::count_if(text, [](QChar c) { return c.isLetterOrNumber() || c.isSurrogate(); });
    const auto codes = std::ranges::count_if(text, [](QChar c) {
        return c == QChar::ReplacementCharacter || c.category() == QChar::Other_PrivateUse ||
               (c < u' ' && !c.isSpace());
    });
    return letters == 0 || codes * 4 > letters;
}

double areaOf(const QSizeF& size)
{
    return size.width() * size.height();
}

/// The images on a page that no text covers, as a scan's hidden text layer would. None if together they are smaller
/// than a square inch.
QList<QRectF> unreadImages(const PdfFile::Page& page)
{
    constexpr double pointsToALetter = 1500; // A page of prose has one in about 150.
    QList<QRectF> images;
    double area = 0;
    visitList<PopplerImageMapping>(
        poppler_page_get_image_mapping(page.get()), poppler_page_free_image_mapping, [&](PopplerImageMapping* image) {
            images << QRectF(QPointF(image->area.x1, image->area.y1), QPointF(image->area.x2, image->area.y2))
                          .normalized();
        });
    if (images.isEmpty())
        return {};
    PopplerRectangle* letters = nullptr;
    guint count = 0;
    poppler_page_get_text_layout(page.get(), &letters, &count);
    images.removeIf([&](const QRectF& image) {
        const auto within = std::count_if(letters, letters + count, [&](const PopplerRectangle& letter) {
            return image.contains(letter.x1, letter.y1);
        });
        const bool covered = within > 20 && double(within) * pointsToALetter > areaOf(image.size());
        area += covered ? 0 : areaOf(image.size());
        return covered;
    });
    g_free(letters);
    if (area > areaOf(PdfFile::sizeOf(page)) / 2)
        return {{{}, PdfFile::sizeOf(page)}};
    return area < 72 * 72 ? QList<QRectF>() : images;
}

void readAnnotation(PopplerAnnot* annotation, Prose& prose, Extract& extract)
{
    const PopplerAnnotType type = poppler_annot_get_annot_type(annotation);
    if (type == POPPLER_ANNOT_FILE_ATTACHMENT) {
        if (auto* file = poppler_annot_file_attachment_get_attachment(POPPLER_ANNOT_FILE_ATTACHMENT(annotation))) {
            attach(file, extract);
            g_object_unref(file);
        } else {
            extract.note("corrupt", "A file that is attached to one of its pages cannot be got out.");
        }
    }
    if (type == POPPLER_ANNOT_POPUP || type == POPPLER_ANNOT_LINK || type == POPPLER_ANNOT_WIDGET)
        return;
    const QString author = POPPLER_IS_ANNOT_MARKUP(annotation)
                               ? taken(poppler_annot_markup_get_label(POPPLER_ANNOT_MARKUP(annotation)))
                               : "";
    prose.addComment(author, Prose(taken(poppler_annot_get_contents(annotation))));
}

QString valueOf(PopplerFormField* field)
{
    switch (poppler_form_field_get_field_type(field)) {
    case POPPLER_FORM_FIELD_TEXT:
        return taken(poppler_form_field_text_get_text(field));
    case POPPLER_FORM_FIELD_BUTTON:
        return poppler_form_field_button_get_state(field) ? "checked" : "";
    case POPPLER_FORM_FIELD_CHOICE: {
        QStringList chosen{taken(poppler_form_field_choice_get_text(field))};
        for (int i = 0; i < poppler_form_field_choice_get_n_items(field); ++i)
            if (poppler_form_field_choice_is_item_selected(field, i))
                chosen << taken(poppler_form_field_choice_get_item(field, i));
        return chosen.join(u' ').trimmed();
    }
    default:
        return {};
    }
}

void readOverlays(PopplerPage* page, Prose& prose, Extract& extract)
{
    visitList<PopplerFormFieldMapping>(
        poppler_page_get_form_field_mapping(page), poppler_page_free_form_field_mapping,
        [&](PopplerFormFieldMapping* one) {
            const QString value = valueOf(one->field);
            if (!value.isEmpty() && !prose.text().contains(value))
                prose.addBlock(Prose(taken(poppler_form_field_get_partial_name(one->field)) + ": " + value));
        });
    visitList<PopplerAnnotMapping>(poppler_page_get_annot_mapping(page), poppler_page_free_annot_mapping,
                                   [&](PopplerAnnotMapping* one) { readAnnotation(one->annot, prose, extract); });
    visitList<PopplerLinkMapping>(poppler_page_get_link_mapping(page), poppler_page_free_link_mapping,
                                  [&](PopplerLinkMapping* one) {
                                      if (one->action && one->action->type == POPPLER_ACTION_URI)
                                          extract.links << one->action->uri.uri;
                                  });
}

void readPage(const PdfFile::Page& page, int number, bool mayHoldImages, Extract& extract)
{
    constexpr double scale = 300.0 / 72;
    const QString text = taken(poppler_page_get_text(page.get()));
    const bool isScan = isGibberish(text);
    const QList<QRectF> images = isScan || !mayHoldImages ? QList<QRectF>() : unreadImages(page);
    Prose prose(text);
    Recognised read;
    if (isScan || !images.isEmpty())
        extract.attempt([&] { read = recognise(PdfFile::render(page, scale, images)); });
    if (read.isDoubtful && (isScan || images.first().size() == PdfFile::sizeOf(page)))
        noteDoubtfulPage(number, extract);
    if (isScan)
        prose.addBlock(Prose(read.text));
    else if (!read.text.isEmpty())
        prose.addBlock(Prose(linesMissingFrom(text, read.text)), LabelledRange::Page, "Images, read by OCR");
    readOverlays(page.get(), prose, extract);
    extract.prose.addBlock(std::move(prose), LabelledRange::Page,
                           QString(isScan ? "Page %1, read by OCR" : "Page %1").arg(number));
}

void readBookmarks(PopplerIndexIter* bookmark, Prose& prose, int depth)
{
    const auto freeing = qScopeGuard([=] { poppler_index_iter_free(bookmark); });
    for (bool more = bookmark && depth < nestingLimit; more; more = poppler_index_iter_next(bookmark)) {
        if (PopplerAction* action = poppler_index_iter_get_action(bookmark)) {
            prose.add(QString::fromUtf8(action->any.title) + u'\n');
            poppler_action_free(action);
        }
        readBookmarks(poppler_index_iter_get_child(bookmark), prose, depth + 1);
    }
}

QDateTime dateOf(GDateTime* date)
{
    if (!date)
        return {};
    const auto freeing = qScopeGuard([=] { g_date_time_unref(date); });
    return QDateTime::fromSecsSinceEpoch(g_date_time_to_unix(date), Qt::OffsetFromUTC,
                                         int(g_date_time_get_utc_offset(date) / G_TIME_SPAN_SECOND));
}

} // namespace

void readPdf(const QByteArray& bytes, const QStringList& passwords, Extract& extract)
{
    extract.type = "pdf";
    const std::optional<PdfFile> file = PdfFile::open(bytes, passwords);
    if (!file)
        return extract.noteEncrypted(passwords);
    PopplerDocument* document = file->document();
    extract.describe({taken(poppler_document_get_author(document)),
                      {},
                      taken(poppler_document_get_title(document)),
                      taken(poppler_document_get_subject(document)),
                      taken(poppler_document_get_keywords(document)),
                      {},
                      dateOf(poppler_document_get_creation_date_time(document)),
                      dateOf(poppler_document_get_modification_date_time(document))});
    visitList<PopplerAttachment>(
        poppler_document_get_attachments(document), [](GList* list) { g_list_free_full(list, g_object_unref); },
        [&](PopplerAttachment* attachment) { attach(attachment, extract); });

    // Looking for images takes a second pass over each page. An image's dictionary is never compressed or encrypted.
    const bool mayHoldImages = bytes.contains("/Width");
    for (int number = 1; number <= file->pageCount(); ++number)
        extract.attemptAlone(QString("Page %1").arg(number),
                             [&] { readPage(file->page(number - 1), number, mayHoldImages, extract); });
    if (bytes.contains("/XFA") || taken(poppler_document_get_creator(document)).contains("Designer"))
        readXfaForm(bytes, extract);
    Prose bookmarks;
    readBookmarks(poppler_index_iter_new(document), bookmarks, 0);
    if (bookmarks.size() > 0)
        extract.prose.addBlock(Prose(linesMissingFrom(extract.prose.text(), bookmarks.text())), LabelledRange::Page,
                               "Bookmarks");
    if (!bytes.contains("%%EOF") || file->pageCount() == 0)
        extract.note("corrupt", "The PDF is cut short, so some of it may be missing.");
}

} // namespace winnow
