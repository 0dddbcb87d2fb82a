#pragma once

#include "engine/workbench/matter.h"
#include "engine/workbench/results.h"

namespace winnow::ui {

/// Where a reviewer is in the Review workspace. It is kept in the matter's folder, since a search is work product.
struct ReviewPlace {
    QString queue;
    QString query; ///< If the list is a search's.
    QString check; ///< If the list is a queue of quality control.
    Order order = Order::Relevance;
    std::optional<DocumentNumber> document;
    TextRange top;    ///< The first words in view.
    QByteArray panes; ///< The splitter's state.
};

ReviewPlace storedPlace(const MatterFolder& folder, const QString& reviewer);
void storePlace(const MatterFolder& folder, const QString& reviewer, const ReviewPlace& place);

} // namespace winnow::ui
