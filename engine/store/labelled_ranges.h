#pragma once

#include "engine/store/document.h"
#include "engine/store/labelled_range.h"

namespace winnow {

class Collection;

/// In the order of their starts, and outer before inner.
QList<LabelledRange> labelledRanges(const Collection& collection, DocumentNumber document);

/// In order, the documents that have comments, tracked changes, speaker notes, or hidden text, sheets or slides.
std::vector<DocumentNumber> documentsWithHiddenContent(const Collection& collection);

/// "comments, tracked changes and hidden content", or whichever of those the ranges hold; empty for none.
QString describeHiddenContent(const QList<LabelledRange>& ranges);

} // namespace winnow
