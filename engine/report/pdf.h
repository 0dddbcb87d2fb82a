#pragma once

#include "engine/text/spreadsheet.h"

namespace winnow {

/// Saves the sheets as titled tables on numbered pages, each from a new page. The rows above a sheet's header are
/// paragraphs. Needs a QGuiApplication, for its fonts. Throws Error, leaving any earlier file as it was.
void writePdf(const QString& path, const QString& title, const std::vector<Sheet>& sheets);

} // namespace winnow
