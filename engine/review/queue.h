#pragma once

#include "engine/index/families.h"

namespace winnow {

/// The order in which to review the pending documents: the best first, then the rest of its family, then the best of
/// those left. With no scores, the order in which they were imported.
std::vector<DocumentNumber> prioritize(DocumentSet pending, std::span<const float> scores, const Families& families);

} // namespace winnow
