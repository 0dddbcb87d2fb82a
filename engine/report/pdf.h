#pragma once

#include "engine/report/chart.h"
#include "engine/text/spreadsheet.h"

#include <optional>

namespace winnow {

struct PdfStyle {
    bool isProse = false;           ///< Upright pages, on which one sheet follows another.
    std::optional<LineChart> chart; ///< Stands under the title.
    /// For a table with this many columns: each one's percentage of the page. Its cells may have several lines.
    std::vector<int> widths;
};

/// Saves the sheets as titled tables on numbered pages, each from a new page. The rows above a sheet's header are
/// paragraphs. Needs a QGuiApplication, for its fonts. Throws Error, leaving any earlier file as it was.
void writePdf(const QString& path, const QString& title, const std::vector<Sheet>& sheets, const PdfStyle& style = {});

} // namespace winnow
