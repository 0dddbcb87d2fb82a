#include "engine/text/workbook.h"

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

QList<NumberFormat> readFormats(const OfficePackage& file, const QString& part)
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
            formats.append(numberFormatOf(id, codes.value(id)));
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

/// Nothing for a formula that has never been calculated.
std::optional<QString> readCell(QXmlStreamReader& xml, const Workbook& workbook)
{
    const QString type = attribute(xml, u"t");
    const int style = attribute(xml, u"s").toInt();
    QString value;
    bool formula = false;
    while (xml.readNextStartElement()) {
        formula |= xml.name() == u"f";
        if (xml.name() == u"v")
            value = unescaped(xml.readElementText());
        else if (xml.name() == u"is")
            value = readRichString(xml);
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
    bool numeric = false;
    const double number = value.toDouble(&numeric);
    const bool beyondDoubles = value.size() > 15 && std::ranges::all_of(value, [](QChar c) { return c.isDigit(); });
    return numeric && !beyondDoubles && (type.isEmpty() || type == u"n") ? workbook.numberText(number, style) : value;
}

} // namespace

NumberFormat numberFormatOf(int id, QString code)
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

QString readRichString(QXmlStreamReader& xml)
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

int columnOfReference(const QString& reference)
{
    int column = 0;
    for (const QChar c : reference.left(4).toUpper()) {
        if (c >= u'A' && c <= u'Z')
            column = column * 26 + c.unicode() - 'A' + 1;
    }
    return column;
}

QString Workbook::numberText(double number, qsizetype style) const
{
    constexpr double year10000 = 2957004;
    const NumberFormat format = formats.value(style);
    if (format.date && number >= 0 && number < year10000)
        return dateText(number, from1904);
    if (number != std::floor(number))
        return QString::number(number, 'g', 15); // The digits that a spreadsheet shows.
    const QString digits = QString::number(number, 'f', QLocale::FloatingPointShortest);
    return number < 0 ? digits : digits.rightJustified(format.digits, u'0');
}

void readCells(const OfficePackage& file, const QString& part, const Workbook& workbook, const CellVisitor& visit,
               const std::function<void(QXmlStreamReader&, int row)>& other)
{
    int row = 0;
    int column = 0;
    file.readElements(part, [&](QXmlStreamReader& xml) {
        if (xml.name() == u"c") {
            const int stated = columnOfReference(attribute(xml, u"r"));
            column = stated > 0 ? stated : column + 1;
            if (column > lastColumn)
                return xml.raiseError("A cell lies beyond the last column.");
            return visit(row, column, readCell(xml, workbook));
        }
        if (xml.name() == u"row") {
            const int stated = attribute(xml, u"r").toInt();
            row = stated > 0 && stated < (1 << 30) ? stated : row + 1;
            column = 0;
        }
        if (other)
            other(xml, row);
    });
}

Workbook readWorkbook(const OfficePackage& file, const QString& main)
{
    Workbook workbook;
    QHash<QString, QString> parts;
    for (const auto& [id, kind, part, address] : file.relationships(main)) {
        parts.insert(id, part);
        if (kind == u"styles") {
            workbook.formats = readFormats(file, part);
        } else if (kind == u"sharedStrings" && file.has(part)) {
            file.readElements(part, [&](QXmlStreamReader& xml) {
                if (xml.name() == u"si")
                    workbook.strings.append(readRichString(xml));
            });
        }
    }
    file.readElements(main, [&](QXmlStreamReader& xml) {
        workbook.from1904 |= attributeIsSet(xml, u"date1904");
        if (xml.name() == u"sheet")
            workbook.tabs.append({attribute(xml, u"name"), parts.value(attribute(xml, u"id")),
                                  attribute(xml, u"state").endsWith(u"hidden", Qt::CaseInsensitive)});
    });
    return workbook;
}

} // namespace winnow
