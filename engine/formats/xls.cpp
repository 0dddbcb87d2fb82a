#include "engine/formats/biff.h"
#include "engine/formats/binary.h"
#include "engine/formats/excel.h"
#include "engine/formats/office_art.h"

#include <QMap>

namespace winnow {
namespace {

using namespace binary;

enum RecordType {
    WholeCellOfExcel2 = 0x02,
    RealCellOfExcel2 = 0x03,
    StringCellOfExcel2 = 0x04,
    Formula = 0x06,
    End = 0x0A,
    Header = 0x14,
    Footer = 0x15,
    Note = 0x1C,
    DateMode = 0x22,
    CodePage = 0x42,
    Object = 0x5D,
    Columns = 0x7D,
    Tab = 0x85,
    PackedCells = 0xBD,
    RichCell = 0xD6,
    Style = 0xE0,
    DrawingGroup = 0xEB,
    Drawing = 0xEC,
    SharedStrings = 0xFC,
    SharedCell = 0xFD,
    TextBox = 0x1B6,
    Link = 0x1B8,
    RealCell = 0x203,
    StringCell = 0x204,
    BooleanCell = 0x205,
    FormulaOfExcel3 = 0x206,
    FormulaString = 0x207,
    Row = 0x208,
    BeginOfExcel3 = 0x209,
    PackedCell = 0x27E,
    FormulaOfExcel4 = 0x406,
    BeginOfExcel4 = 0x409,
    Format = 0x41E,
    Begin = 0x809,
    ChartText = 0x100D,
};

class XlsParser {
public:
    explicit XlsParser(Extract& extract) : m_extract(extract) {}

    void parse(QByteArrayView stream)
    {
        m_extract.attempt([&] {
            // What follows the last sheet is padding.
            for (qint64 at = 0; at + 4 <= stream.size() && (m_depth > 0 || (u16(stream, at) & 0xFF) == 9);) {
                const BiffRecord record = takeBiffRecord(stream, at);
                m_extract.attempt([&] { read(record); });
            }
            if (m_depth > 0 || m_sheetsBegun < m_tabs.size() || m_sheetsBegun == 0)
                damaged();
        });
        endSheet();
    }

private:
    void read(const BiffRecord& record)
    {
        if (record.type == Begin || record.type == BeginOfExcel3 || record.type == BeginOfExcel4)
            return begin(record);
        if (record.type == End && --m_depth == 0)
            return endSheet();
        if (m_depth == 1) // Deeper cells are a chart's copy of its data.
            readCell(record);
        readSetting(record);
        readRemark(record);
    }

    void begin(const BiffRecord& record)
    {
        constexpr int excel97 = 0x600;
        constexpr int ofWorkbook = 5;
        ++m_depth;
        if (record.offset == 0)
            m_codePage = record.type == Begin && u16(record.data, 0) >= excel97 ? 0 : 1252;
        if (m_depth > 1 || (record.offset == 0 && u16(record.data, 2) == ofWorkbook))
            return;
        // Some programs get the offsets wrong, so the order decides then.
        const qsizetype found = m_offsets.indexOf(record.offset);
        m_sheet = m_tabs.value(found < 0 ? m_sheetsBegun : found);
        ++m_sheetsBegun;
    }

    void endSheet()
    {
        readOfficeArt(std::exchange(m_drawings, {}), m_extract, m_more);
        for (const QString& box : std::exchange(m_boxes, {}))
            m_more.addBlock(Prose(box));
        if (!m_sheet.name.isEmpty() || !m_sheet.cells.isEmpty() || m_more.size() > 0)
            m_extract.addSheet(std::exchange(m_sheet, {}), std::exchange(m_more, {}));
    }

    QString stringAt(const BiffRecord& record, qint64 at, int lengthSize) const
    {
        return BiffStrings(record, at, m_codePage).take(lengthSize);
    }

    void readSetting(const BiffRecord& record)
    {
        const QByteArrayView data = record.data;
        if (record.type == CodePage && m_codePage != 0) {
            m_codePage = u16(data, 0) == 0x8000 ? 10000 : u16(data, 0) == 0x8001 || !u16(data, 0) ? 1252 : u16(data, 0);
        } else if (record.type == DateMode) {
            m_workbook.from1904 = u16(data, 0);
        } else if (record.type == Format) {
            m_codes[u16(data, 0)] = stringAt(record, 2, m_codePage ? 1 : 2);
        } else if (record.type == Style) {
            m_workbook.formats << numberFormatOf(u16(data, 2), m_codes.value(u16(data, 2)));
        } else if (record.type == Tab && data.size() > 6 && u8(data, 5) != 6) { // 6 is a module of macros.
            m_tabs.push_back({stringAt(record, 6, 1), (u8(data, 4) & 3) != 0});
            m_offsets << u32(data, 0);
        } else if (record.type == SharedStrings) {
            for (BiffStrings strings(record, 8, 0); !strings.atEnd();)
                m_workbook.strings << strings.take(2);
        } else if (record.type == Row && u8(data, 12) & 0x20) {
            m_sheet.hiddenRows << u16(data, 0) + 1;
        } else if (record.type == Columns && u8(data, 8) & 1) {
            hideColumns(m_sheet, u16(data, 0) + 1, u16(data, 2) + 1);
        }
    }

    void readCell(const BiffRecord& record)
    {
        const QByteArrayView data = record.data;
        const auto add = [&](const QString& text) {
            m_sheet.cells.push_back({u16(data, 0) + 1, u16(data, 2) + 1, text});
        };
        const auto truth = [](int value) { return value ? "TRUE" : "FALSE"; };
        switch (record.type) {
        case WholeCellOfExcel2:
            return add(QString::number(u16(data, 7)));
        case RealCellOfExcel2:
            return add(m_workbook.numberText(number<double>(data, 7), -1));
        case StringCellOfExcel2:
            return add(stringAt(record, 7, 1));
        case SharedCell:
            if (u32(data, 6) >= m_workbook.strings.size())
                damaged();
            return add(m_workbook.strings[u32(data, 6)]);
        case StringCell:
        case RichCell:
            return add(stringAt(record, 6, 2));
        case BooleanCell:
            return add(u8(data, 7) ? "" : truth(u8(data, 6)));
        case Formula:
        case FormulaOfExcel3:
        case FormulaOfExcel4:
            if (u16(data, 12) == 0xFFFF) // Not a number. A string comes in a record of its own.
                return add(u8(data, 6) == 1 ? truth(u8(data, 8)) : "");
            [[fallthrough]];
        case RealCell:
            return add(m_workbook.numberText(number<double>(data, 6), u16(data, 4)));
        case FormulaString:
            if (!m_sheet.cells.isEmpty())
                m_sheet.cells.last().text = stringAt(record, 0, 2);
            return;
        case PackedCell:
        case PackedCells:
            for (int i = 0; 10 + 6 * i <= data.size(); ++i) {
                add(m_workbook.numberText(unpackedExcelNumber(u32(data, 6 + 6 * i)), u16(data, 4 + 6 * i)));
                m_sheet.cells.last().column += i;
            }
        }
    }

    void readRemark(const BiffRecord& record)
    {
        const QByteArrayView data = record.data;
        if ((record.type == Header || record.type == Footer) && !data.isEmpty()) {
            m_more.addBlock(Prose(textOfExcelMargin(stringAt(record, 0, m_codePage ? 1 : 2))));
        } else if (record.type == ChartText) {
            m_more.addBlock(Prose(stringAt(record, 2, 1)));
        } else if (record.type == Drawing || record.type == DrawingGroup) {
            m_drawings += data;
            for (const QByteArrayView piece : record.continued)
                m_drawings += piece;
        } else if (record.type == Object && m_codePage == 0) {
            m_object = u16(data, 6);
        } else if (record.type == TextBox && u16(data, 10) > 0) {
            const QString text = BiffStrings(record, data.size(), 0).takeCharacters(u16(data, 10));
            m_boxes[m_object] += (m_boxes.contains(m_object) ? "\n" : "") + text;
        } else if (record.type == Note) {
            readNote(record);
        } else if (record.type == Link) {
            static const QByteArray address = QByteArray::fromHex("E0C9EA79F9BACE118C8200AA004BA90B");
            if (const qint64 at = data.indexOf(address); at >= 0)
                m_extract.links << utf16(data, at + 20, u32(data, at + 16) / 2).section(QChar::Null, 0, 0);
        }
    }

    void readNote(const BiffRecord& record)
    {
        WorksheetCell note{u16(record.data, 0) + 1, u16(record.data, 2) + 1};
        if (m_codePage != 0) {
            note.text = decodeCodePage(from(record.data, 6), m_codePage);
        } else {
            const QString author = stringAt(record, 8, 2).trimmed();
            const QString text = m_boxes.take(u16(record.data, 6)).trimmed();
            note.text = text.startsWith(author) ? text : author + ": " + text;
        }
        m_sheet.comments << note;
    }

    Extract& m_extract;
    Workbook m_workbook;
    QHash<int, QString> m_codes;
    QList<Worksheet> m_tabs;
    QList<qint64> m_offsets;
    qsizetype m_sheetsBegun = 0;
    int m_depth = 0;
    int m_codePage = 0;

    Worksheet m_sheet;
    Prose m_more;
    QByteArray m_drawings;
    QMap<int, QString> m_boxes; ///< By object: text boxes, and comments until a note claims them.
    int m_object = 0;
};

} // namespace

bool isBareXls(QByteArrayView bytes)
{
    return bytes.size() > 24 &&
           ((u16(bytes, 0) == Begin && (u16(bytes, 2) == 8 || u16(bytes, 2) == 16)) ||
            ((u16(bytes, 0) == BeginOfExcel3 || u16(bytes, 0) == BeginOfExcel4) && u16(bytes, 2) == 6));
}

void readXls(QByteArray stream, const QStringList& passwords, Extract& extract)
{
    extract.type = "xls";
    if (!decryptBiff(stream, passwords))
        return extract.noteEncrypted(passwords);
    XlsParser(extract).parse(stream);
}

} // namespace winnow
