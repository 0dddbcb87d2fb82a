#pragma once

#include "engine/workbench/state.h"

namespace winnow {

enum class Order : std::uint8_t { Relevance, Responsive, Privileged, Newest, Oldest, Title, Sender, Imported };

/// Documents in order, and what found them.
struct Results {
    std::vector<DocumentNumber> documents;
    std::shared_ptr<const Matcher> matcher; ///< Its queries give the highlights. Null if no search was made.
    int withFamilies = 0;                   ///< How many they are with the rest of their families.
    QString check;                          ///< The queue of quality control that they are, if they are one,
    QHash<DocumentNumber, QString> reasons; ///< and why each is in it.
};

/// Throws QueryError if the query is faulty.
Results findDocuments(const MatterState& state, const QString& query, Order order, const std::stop_token& stop = {});

/// Puts a set of documents in order. Ties, and documents with nothing to sort by, stay in the order of import.
Results inOrder(const MatterState& state, const DocumentSet& documents, std::shared_ptr<const Matcher> matcher,
                Order order, const std::stop_token& stop = {});

/// Finds some documents, in the background.
using Finder = std::function<Results(const MatterState& state, Order order, const std::stop_token& stop)>;

/// Finds documents that are already known. `matcher`, if given, makes what highlights them.
Finder finderOf(const DocumentSet& documents,
                const std::function<std::shared_ptr<const Matcher>(const std::stop_token&)>& matcher = {});

} // namespace winnow
