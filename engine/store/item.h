#pragma once

#include "engine/store/document.h"
#include "engine/store/labelled_range.h"

namespace winnow {

/// A file, attachment or load-file row that has been read and is ready to store.
struct Item {
    QString id;      ///< Empty to have one assigned.
    int parent = -1; ///< Its parent's place among the items added with it, which is before its own.
    Metadata metadata;
    QString text;
    QByteArray original;    ///< Empty for a load file's row, or a file that could not be read.
    QByteArray fingerprint; ///< Equal for exact duplicates; empty if the item must never be merged.
    QList<Property> properties;
    QList<Problem> problems;
    QList<LabelledRange> ranges; ///< Of `text`, in the order of their starts.
};

} // namespace winnow
