#include "engine/formats/binary.h"
#include "engine/formats/excel.h"

namespace winnow {
namespace {

using namespace binary;

enum RecordType {
    RowHeader = 0,
    BlankCell = 1,
    PackedCell = 2,
    BooleanCell = 4,
    RealCell = 5,
    StringCell = 6,
    SharedCell = 7,
    StringFormula = 8,
    RealFormula = 9,
    BooleanFormula = 10,
    FirstShortCell = 12, ///< From here to 18 come the cells from 1 to 7 again, for the next column and so without one.
    LastShortCell = 18,
    SharedString = 19,
    Format = 44,
    Style = 47,
    Columns = 60,
    RichCell = 62,
    Settings = 153,
    Tab = 156,
    Margins = 479,
    CellStyles = 617,
    CommentAuthor = 632,
    CommentPlace = 635,
    CommentText = 637,
};

void visitRecords(QByteArrayView bytes, const std::function<void(int type, QByteArrayView data)>& visit)
{
    qint64 at = 0;
    const auto takeNumber = [&] {
        int value = 0;
        for (int shift = 0, byte = 0x80; byte & 0x80 && shift < 28; shift += 7)
            value |= ((byte = u8(bytes, at++)) & 0x7F) << shift;
        return value;
    };
    while (at < bytes.size()) {
        const int type = takeNumber();
        const int size = takeNumber();
        visit(type, slice(bytes, at, size));
        at += size;
    }
}

QString takeString(QByteArrayView data, qint64& at)
{
    const qint64 count = u32(data, at) == 0xFFFFFFFF ? 0 : u32(data, at);
    return utf16(data, std::exchange(at, at + 4 + count * 2) + 4, count);
}

QString stringAt(QByteArrayView data, qint64 at)
{
    return takeString(data, at);
}

/// A row or a column, which the file counts from 0.
int placeAt(QByteArrayView data, qint64 at)
{
    return int(u32(data, at) & 0xFFFFFF) + 1;
}

QString textOfCell(int type, QByteArrayView data, const Workbook& workbook)
{
    const auto numberText = [&](double value) { return workbook.numberText(value, u32(data, 4) & 0xFFFFFF); };
    switch (type) {
    case PackedCell:
        return numberText(unpackedExcelNumber(u32(data, 8)));
    case RealCell:
    case RealFormula:
        return numberText(number<double>(data, 8));
    case BooleanCell:
    case BooleanFormula:
        return u8(data, 8) ? "TRUE" : "FALSE";
    case StringCell:
    case StringFormula:
    case RichCell:
        return stringAt(data, type == RichCell ? 9 : 8);
    case SharedCell:
        if (u32(data, 8) >= workbook.strings.size())
            damaged();
        return workbook.strings[u32(data, 8)];
    default:
        return {};
    }
}

} // namespace

Workbook readBinaryWorkbook(const OfficePackage& package, const QString& main)
{
    Workbook workbook;
    QHash<QString, QString> parts;
    QHash<int, QString> codes;
    bool inCellStyles = false;
    const auto read = [&](int type, QByteArrayView data) {
        inCellStyles |= type == CellStyles;
        if (type == SharedString) {
            workbook.strings << stringAt(data, 1);
        } else if (type == Format) {
            codes[u16(data, 0)] = stringAt(data, 2);
        } else if (type == Style && inCellStyles) {
            workbook.formats << numberFormatOf(u16(data, 2), codes.value(u16(data, 2)));
        } else if (type == Settings) {
            workbook.from1904 = u8(data, 0) & 1;
        } else if (type == Tab) {
            qint64 at = 8;
            const QString id = takeString(data, at);
            workbook.tabs.push_back({stringAt(data, at), parts.value(id), u32(data, 0) != 0});
        }
    };
    for (const auto& [id, kind, part, address] : package.relationships(main)) {
        parts[id] = part;
        if (kind == u"styles" || kind == u"sharedStrings")
            visitRecords(package.bytes(part), read);
    }
    visitRecords(package.bytes(main), read);
    return workbook;
}

void readBinarySheet(const QByteArray& part, const Workbook& workbook, Worksheet& sheet, Prose& margins)
{
    int row = 0;
    int column = 0;
    visitRecords(part, [&](int type, QByteArrayView data) {
        if (type == RowHeader) {
            row = placeAt(data, 0);
            column = 0;
            if (u8(data, 11) & 0x10)
                sheet.hiddenRows << row;
        } else if (type == Columns && u8(data, 16) & 1) {
            hideColumns(sheet, placeAt(data, 0), placeAt(data, 4));
        } else if (type == Margins) {
            for (qint64 at = 2; at < data.size();)
                margins.addBlock(Prose(textOfExcelMargin(takeString(data, at))));
        } else if (type >= FirstShortCell && type <= LastShortCell) {
            const QByteArray whole = QByteArray(4, 0).append(data);
            sheet.cells.push_back({row, ++column, textOfCell(type - FirstShortCell + BlankCell, whole, workbook)});
        } else if ((type >= BlankCell && type < FirstShortCell) || type == RichCell) {
            column = placeAt(data, 0);
            if (const QString text = textOfCell(type, data, workbook); !text.isEmpty())
                sheet.cells.push_back({row, column, text});
        }
    });
}

void readBinaryComments(const QByteArray& part, Worksheet& sheet)
{
    QStringList authors;
    WorksheetCell place;
    visitRecords(part, [&](int type, QByteArrayView data) {
        if (type == CommentAuthor) {
            authors << stringAt(data, 0);
        } else if (type == CommentPlace) {
            place = {placeAt(data, 4), placeAt(data, 12), authors.value(u32(data, 0))};
        } else if (type == CommentText) {
            const QString text = stringAt(data, 1);
            sheet.comments.push_back(
                {place.row, place.column, text.startsWith(place.text) ? text : place.text + ": " + text});
        }
    });
}

} // namespace winnow
