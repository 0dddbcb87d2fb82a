#pragma once

#include "engine/intake/content.h"
#include "engine/intake/linked_files.h"
#include "engine/intake/load_file.h"

#include <functional>

namespace winnow {

/// A row with the files that it names.
struct RowFiles {
    Item item; ///< With its text file's text, and a problem for each file that cannot be had.
    std::optional<Content> native;
    QList<Content> images;

    /// Those that finishRow() is sure to have read, in its order.
    QList<Content> toRead() const;
    qint64 size() const;
};

RowFiles fetchRowFiles(const LoadFileRow& row, LinkedFiles& files);

/// A row that is ready to store.
struct RowContent {
    Item item;
    QByteArrayList images; ///< For storePageImages().
};

/// Reads a file of any kind: the item, followed by its attachments.
using FileReader = std::function<QList<Item>(const Content&)>;

/// The row's own text is followed by any line of its native that has a word which that lacks. Only if that comes to
/// nothing are its page images read. What the row leaves blank is filled in from the native.
RowContent finishRow(const LoadFileRow& row, const RowFiles& files, const FileReader& read);

/// Whether the text is only the row's columns, which stand in for files that gave none.
bool isStandInText(const QString& text, const QList<Property>& columns);

/// A stored row, once its original has been read again as `family`; nothing if that changes nothing. `item` is the row
/// as it was stored.
std::optional<Item> rowAfterRetry(Item item, bool hasAttachments, const QList<Item>& family);

} // namespace winnow
