#pragma once

#include "engine/index/families.h"

#include <functional>

namespace winnow {

/// How soon a document should be served: the highest goes first, and equals go in the order of import.
using Priority = std::function<double(DocumentNumber)>;

/// The highest score first. With no scores, all are equal.
Priority bestScoreFirst(std::span<const float> scores);
/// The score nearest to a half first.
Priority leastCertainFirst(std::span<const float> scores);
/// A shuffle that the seed fixes, and that documents imported later join at random places.
Priority shuffledBy(quint32 seed);

/// Puts the highest priority first, and leaves equals in their order. It takes time in proportion to their number.
void sortByPriority(std::vector<DocumentNumber>& documents, const Priority& priority);

/// The order in which to review the pending documents: the first by priority, then the rest of its family, then the
/// first of those left.
std::vector<DocumentNumber> prioritize(DocumentSet pending, const Priority& priority, const Families& families);

} // namespace winnow
