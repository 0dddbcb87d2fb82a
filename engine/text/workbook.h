#pragma once

#include "engine/text/package.h"

#include <optional>

namespace winnow {

/// What a cell's style says about its number.
struct NumberFormat {
    bool date = false;
    qsizetype digits = 0; ///< The width to which zeros pad it, as in a Bates number.
};

/// `code` is empty for the formats that Excel knows by their ids.
NumberFormat numberFormatOf(int id, QString code);

/// What the cells of an Excel workbook, of any age, refer to.
struct Workbook {
    struct Tab {
        QString name;
        QString part;
        bool isHidden = false;
    };

    QList<Tab> tabs;
    QStringList strings;
    QList<NumberFormat> formats;
    bool from1904 = false;

    /// A number in full, or as ISO 8601 text if its style makes it a date.
    QString numberText(double number, qsizetype style) const;
};

Workbook readWorkbook(const OfficePackage& file, const QString& main);

/// The text of the plain or rich string that `xml` is at, without its phonetic guide.
QString readRichString(QXmlStreamReader& xml);

/// The column, from 1, of a reference such as "AB12"; 0 if it names none.
int columnOfReference(const QString& reference);

/// Rows and columns count from 1. There is no text for a formula that has never been calculated.
using CellVisitor = std::function<void(int row, int column, const std::optional<QString>& text)>;

/// Visits a sheet's cells. `other` sees the start of every other element, with the row that the sheet has reached.
void readCells(const OfficePackage& file, const QString& part, const Workbook& workbook, const CellVisitor& visit,
               const std::function<void(QXmlStreamReader&, int row)>& other = {});

} // namespace winnow
