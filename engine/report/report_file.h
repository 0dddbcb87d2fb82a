#pragma once

#include "engine/report/pdf.h"

#include <cstdint>

namespace winnow {

enum class ReportFormat : std::uint8_t { Xlsx, Csv, Pdf };

/// By the path's suffix. Throws InputError if it is none of them.
ReportFormat reportFormatOf(const QString& path);

/// Saves the sheets in the path's format. Only a PDF has the title and the style.
void writeReport(const QString& path, const QString& title, const std::vector<Sheet>& sheets,
                 const PdfStyle& style = {});

} // namespace winnow
