#include "engine/text/office.h"

#include "engine/text/file.h"
#include "engine/text/workbook.h"

namespace winnow {

bool OfficeFile::recognises(const QString& path, const QByteArray& content)
{
    if (content.startsWith("\xD0\xCF\x11\xE0"))
        refuseFile(path, "old .xls and .doc files, and files with a password, are not read. Save it as .xlsx, .docx "
                         "or .csv, without a password");
    if (content.startsWith("%PDF-") || content.startsWith("{\\rtf"))
        refuseFile(path, "tables and lists are not read from PDF or RTF. Save it as .xlsx, .docx or .csv");
    return content.startsWith("PK\x03\x04");
}

OfficeFile::OfficeFile(QString path, const QByteArray& content) : OfficePackage(std::move(path), content)
{
    checkWhole();
    if (!(isWorkbook() || isDocument()) || !mainPart().endsWith(".xml"))
        refuseFile(this->path(), "it is neither an .xlsx nor a .docx file");
}

std::vector<std::vector<TableRow>> xlsxSheets(const OfficeFile& file)
{
    const Workbook workbook = readWorkbook(file, file.mainPart());
    std::vector<std::vector<TableRow>> sheets;
    for (const Workbook::Tab& tab : workbook.tabs) {
        if (tab.isHidden)
            continue;
        std::vector<TableRow>& rows = sheets.emplace_back();
        readCells(file, tab.part, workbook, [&](int number, int column, const std::optional<QString>& value) {
            if (!value)
                refuseFile(file.path(), QString("row %1 of the sheet \"%2\" has a formula with no result. Open the "
                                                "file in a spreadsheet and save it again")
                                            .arg(number)
                                            .arg(tab.name));
            const QString text = value->trimmed();
            if (text.isEmpty())
                return;
            if (rows.empty() || rows.back().number != number)
                rows.push_back({number, {}, tab.name});
            QStringList& cells = rows.back().cells;
            cells.resize(std::max<qsizetype>(cells.size(), column));
            cells[column - 1] = text;
        });
    }
    return sheets;
}

} // namespace winnow
