#include "engine/text/file.h"
#include "engine/text/office.h"

#include <QDateTime>
#include <QHash>
#include <QLocale>
#include <QRegularExpression>
#include <algorithm>
#include <cmath>
#include <optional>

namespace winnow {
namespace {

constexpr int lastColumn = 16384;

/// What a cell's style says about its number.
struct NumberFormat {
    bool date = false;
    qsizetype digits = 0; ///< The width to which zeros pad it, as in a Bates number.
};

struct Workbook {
    QStringList strings;
    QList<NumberFormat> formats;
    bool from1904 = false;
};

NumberFormat formatOf(int id, QString code)
{
    static const QRegularExpression literals(R"("[^"]*"|[\\_*].|\[[^\]]*\])");
    static const QRegularExpression dateLetters("[ymdhs]", QRegularExpression::CaseInsensitiveOption);
    if (code.isEmpty())
        return {(id >= 14 && id <= 22) || (id >= 27 && id <= 36) || id == 45 || id == 47 || (id >= 50 && id <= 58)};
    if (code.count(u'0') == code.size())
        return {false, code.size()};
    const bool elapsed = code.contains("[h", Qt::CaseInsensitive);
    return {!elapsed && code.remove(literals).contains(dateLetters)};
}

QList<NumberFormat> readFormats(const OfficeFile& file, const QString& part)
{
    QHash<int, QString> codes;
    QList<NumberFormat> formats;
    file.readElements(part, [&](QXmlStreamReader& xml) {
        const int id = attribute(xml, u"numFmtId").toInt();
        if (xml.name() == u"cellStyleXfs" || xml.name() == u"dxfs")
            xml.skipCurrentElement();
        else if (xml.name() == u"numFmt")
            codes.insert(id, attribute(xml, u"formatCode"));
        else if (xml.name() == u"xf")
            formats.append(formatOf(id, codes.value(id)));
    });
    return formats;
}

/// Undoes the "_x000D_" by which a workbook writes characters that XML forbids, and makes line ends "\n".
QString unescaped(QString text)
{
    for (qsizetype at = text.indexOf(u"_x"); at >= 0 && at + 6 < text.size(); at = text.indexOf(u"_x", at + 1)) {
        bool isHex = false;
        const ushort code = QStringView(text).sliced(at + 2, 4).toUShort(&isHex, 16);
        if (isHex && text[at + 6] == u'_')
            text.replace(at, 7, QChar(code));
    }
    return text.remove(QChar::Null).replace("\r\n", "\n").replace(u'\r', u'\n');
}

/// The text of a plain or rich string, without its phonetic guide.
QString readString(QXmlStreamReader& xml)
{
    QString text;
    for (int depth = 1; depth > 0 && !xml.hasError();) {
        if (!xml.readNextStartElement())
            --depth;
        else if (xml.name() == u"t")
            text += xml.readElementText();
        else if (xml.name() == u"r")
            ++depth;
        else
            xml.skipCurrentElement();
    }
    return unescaped(text);
}

QString dateText(double serial, bool from1904)
{
    constexpr int day = 86400;
    const qint64 seconds = std::llround(serial * day);
    const QString time = QTime(0, 0).addSecs(int(seconds % day)).toString(Qt::ISODate);
    if (seconds < day)
        return time;
    // Excel counts a 29 February 1900, which never was.
    const QDate epoch = from1904 ? QDate(1904, 1, 1) : QDate(1899, 12, serial < 61 ? 31 : 30);
    const QString date = epoch.addDays(seconds / day).toString(Qt::ISODate);
    return seconds % day == 0 ? date : date + u'T' + time;
}

QString numberText(const QString& stored, NumberFormat format, bool from1904)
{
    constexpr double year10000 = 2957004;
    bool numeric = false;
    const double number = stored.toDouble(&numeric);
    if (!numeric)
        return stored;
    if (format.date && number >= 0 && number < year10000)
        return dateText(number, from1904);
    if (number != std::floor(number))
        return QString::number(number, 'g', 15); // The digits that a spreadsheet shows.
    const bool plain = std::ranges::all_of(stored, [](QChar c) { return c.isDigit(); });
    const QString digits = plain ? stored : QString::number(number, 'f', QLocale::FloatingPointShortest);
    return number < 0 ? digits : digits.rightJustified(format.digits, u'0');
}

/// Nothing for a formula that has never been calculated.
std::optional<QString> readCell(QXmlStreamReader& xml, const Workbook& workbook)
{
    const QString type = attribute(xml, u"t");
    const NumberFormat format = workbook.formats.value(attribute(xml, u"s").toInt());
    QString value;
    bool formula = false;
    while (xml.readNextStartElement()) {
        formula |= xml.name() == u"f";
        if (xml.name() == u"v")
            value = unescaped(xml.readElementText());
        else if (xml.name() == u"is")
            value = readString(xml);
        else
            xml.skipCurrentElement();
    }
    if (value.isEmpty())
        return formula && type != u"str" ? std::nullopt : std::optional(value);
    if (type == u"s") {
        bool numeric = false;
        const qsizetype index = value.toUInt(&numeric);
        if (!numeric || index >= workbook.strings.size())
            xml.raiseError("A cell's text is missing.");
        return workbook.strings.value(index);
    }
    if (type == u"b")
        return value == u"0" || value == u"false" ? "FALSE" : "TRUE";
    return type.isEmpty() || type == u"n" ? numberText(value, format, workbook.from1904) : value;
}

/// The column, from 1, of a reference such as "AB12"; 0 if it names none.
int columnOf(const QString& reference)
{
    int column = 0;
    for (const QChar c : reference.left(4).toUpper()) {
        if (c >= u'A' && c <= u'Z')
            column = column * 26 + c.unicode() - 'A' + 1;
    }
    return column;
}

std::vector<TableRow> readSheet(const OfficeFile& file, const QString& part, const QString& name,
                                const Workbook& workbook)
{
    std::vector<TableRow> rows;
    int number = 0;
    int column = 0;
    file.readElements(part, [&](QXmlStreamReader& xml) {
        if (xml.name() == u"row") {
            const int stated = attribute(xml, u"r").toInt();
            number = stated > 0 && stated < (1 << 30) ? stated : number + 1;
            column = 0;
        } else if (xml.name() == u"c") {
            const int stated = columnOf(attribute(xml, u"r"));
            column = stated > 0 ? stated : column + 1;
            if (column > lastColumn)
                return xml.raiseError("A cell lies beyond the last column.");
            const std::optional<QString> value = readCell(xml, workbook);
            if (!value)
                refuseFile(file.path(), QString("row %1 of the sheet \"%2\" has a formula with no result. Open the "
                                                "file in a spreadsheet and save it again")
                                            .arg(number)
                                            .arg(name));
            const QString text = value->trimmed();
            if (text.isEmpty())
                return;
            if (rows.empty() || rows.back().number != number)
                rows.push_back({number, {}, name});
            QStringList& cells = rows.back().cells;
            cells.resize(std::max<qsizetype>(cells.size(), column));
            cells[column - 1] = text;
        }
    });
    return rows;
}

} // namespace

std::vector<std::vector<TableRow>> xlsxSheets(const OfficeFile& file)
{
    Workbook workbook;
    QHash<QString, QString> parts;
    for (const auto& [id, kind, part] : file.relationships(file.mainPart())) {
        parts.insert(id, part);
        if (kind == u"styles") {
            workbook.formats = readFormats(file, part);
        } else if (kind == u"sharedStrings") {
            file.readElements(part, [&](QXmlStreamReader& xml) {
                if (xml.name() == u"si")
                    workbook.strings.append(readString(xml));
            });
        }
    }

    std::vector<std::vector<TableRow>> sheets;
    file.readElements(file.mainPart(), [&](QXmlStreamReader& xml) {
        if (const QString flag = attribute(xml, u"date1904"); flag == u"1" || flag == u"true")
            workbook.from1904 = true;
        if (xml.name() == u"sheet" && !attribute(xml, u"state").endsWith(u"hidden", Qt::CaseInsensitive))
            sheets.push_back(readSheet(file, parts.value(attribute(xml, u"id")), attribute(xml, u"name"), workbook));
    });
    return sheets;
}

} // namespace winnow
