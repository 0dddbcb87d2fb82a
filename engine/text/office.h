#pragma once

#include "engine/text/package.h"
#include "engine/text/table.h"

namespace winnow {

/// An XLSX or DOCX file that holds a table or a list.
class OfficeFile : public OfficePackage {
public:
    /// Whether the content is a ZIP. Throws for formats that would otherwise be mistaken for text, such as old .xls.
    static bool recognises(const QString& path, const QByteArray& content);

    OfficeFile(QString path, const QByteArray& content);

    bool isWorkbook() const { return mainPart().startsWith("xl/"); }
    bool isDocument() const { return mainPart().startsWith("word/"); }
};

/// For each visible sheet, the rows that hold any text, with trimmed cells. Dates become ISO 8601 text.
std::vector<std::vector<TableRow>> xlsxSheets(const OfficeFile& file);

/// The body's lines and table rows that hold any text, as they stand once tracked changes are accepted.
std::vector<TableRow> docxRows(const OfficeFile& file);

} // namespace winnow
