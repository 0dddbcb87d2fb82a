#include "engine/store/page_images.h"

namespace winnow {

void storePageImages(Database& collection, DocumentNumber document, const QByteArrayList& images)
{
    collection.run("DELETE FROM page_images WHERE document = ?", document);
    for (int position = 0; const QByteArray& image : images)
        collection.run("INSERT INTO page_images (document, position, image) VALUES (?, ?, ?)", document, position++,
                       image);
}

QByteArrayList pageImagesOf(const Database& collection, DocumentNumber document)
{
    QByteArrayList images;
    for (Statement row = collection.run("SELECT image FROM page_images WHERE document = ? ORDER BY position", document);
         row.next();)
        images << row.bytes(0);
    return images;
}

bool hasPageImages(const Database& collection, DocumentNumber document)
{
    return collection.run("SELECT 1 FROM page_images WHERE document = ? AND position = 0", document)
        .single<int>()
        .has_value();
}

} // namespace winnow
