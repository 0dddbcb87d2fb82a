#include "engine/report/report_file.h"

#include "engine/text/error.h"

#include <QFileInfo>

namespace winnow {

ReportFormat reportFormatOf(const QString& path)
{
    const qsizetype place = QStringList{"xlsx", "csv", "pdf"}.indexOf(QFileInfo(path).suffix().toLower());
    if (place < 0)
        throw InputError("The file's name must end in .xlsx, .csv or .pdf.");
    return ReportFormat(place);
}

void writeReport(const QString& path, const QString& title, const std::vector<Sheet>& sheets, const PdfStyle& style)
{
    if (const ReportFormat format = reportFormatOf(path); format == ReportFormat::Pdf)
        writePdf(path, title, sheets, style);
    else
        (format == ReportFormat::Csv ? writeCsv : writeXlsx)(path, sheets);
}

} // namespace winnow
