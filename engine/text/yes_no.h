#pragma once

#include <QString>
#include <optional>

namespace winnow {

/// What a cell says, as people and spreadsheets write it: Y, yes, true, x, 1 or 1.0, or their opposites. Nothing if it
/// is blank or says anything else.
std::optional<bool> yesOrNo(const QString& cell);

} // namespace winnow
