#pragma once

#include "engine/formats/extract.h"
#include "engine/text/workbook.h"

/// What Excel's three formats share.
namespace winnow {

/// A header or footer without its codes for fonts, alignment and page numbers.
QString textOfExcelMargin(QString coded);

/// The number that Excel has packed into 32 bits.
double unpackedExcelNumber(qint64 packed);

/// Notes that the columns from `first` to `last`, which count from 1, are hidden.
void hideColumns(Worksheet& sheet, qint64 first, qint64 last);

/// The parts of an XLSB file.
Workbook readBinaryWorkbook(const OfficePackage& package, const QString& main);
void readBinarySheet(const QByteArray& part, const Workbook& workbook, Worksheet& sheet, Prose& margins);
void readBinaryComments(const QByteArray& part, Worksheet& sheet);

/// The "Workbook" stream of an XLS file, or the whole of one from before Excel 5.
void readXls(QByteArray stream, const QStringList& passwords, Extract& extract);
bool isBareXls(QByteArrayView bytes);

} // namespace winnow
