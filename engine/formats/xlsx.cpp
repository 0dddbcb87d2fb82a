#include "engine/formats/excel.h"
#include "engine/formats/ooxml.h"

#include <QRegularExpression>
#include <bit>

namespace winnow {
namespace {

WorksheetCell cellAt(const QString& reference)
{
    const auto digits = std::ranges::find_if(reference, [](QChar c) { return c.isDigit(); });
    return {QStringView(digits, reference.end()).toInt(), columnOfReference(reference)};
}

void readGrid(const OfficePackage& package, const QString& part, const Workbook& workbook, Worksheet& sheet,
              Prose& margins)
{
    readCells(
        package, part, workbook,
        [&](int row, int column, const std::optional<QString>& text) {
            if (text && !text->isEmpty())
                sheet.cells.push_back({row, column, *text});
        },
        [&](QXmlStreamReader& xml, int row) {
            const QStringView name = xml.name();
            if (name == u"row" && attributeIsSet(xml, u"hidden"))
                sheet.hiddenRows << row;
            else if (name == u"col" && attributeIsSet(xml, u"hidden"))
                hideColumns(sheet, attribute(xml, u"min").toInt(), attribute(xml, u"max").toInt());
            else if (name != u"headerFooter" && (name.endsWith(u"Header") || name.endsWith(u"Footer")))
                margins.addBlock(Prose(textOfExcelMargin(xml.readElementText(QXmlStreamReader::SkipChildElements))));
        });
}

void readComments(OoxmlReader& reader, const QString& part, const QHash<QString, QString>& people, Worksheet& sheet)
{
    QStringList authors;
    WorksheetCell comment;
    QString author;
    reader.readElements(part, [&](QXmlStreamReader& xml) {
        const QStringView name = xml.name();
        if (name == u"author") {
            authors << xml.readElementText();
        } else if (name == u"comment" || name == u"threadedComment") {
            comment = cellAt(attribute(xml, u"ref"));
            author = name == u"comment" ? authors.value(attribute(xml, u"authorId").toInt())
                                        : people.value(attribute(xml, u"personId"));
        } else if (name == u"text") {
            const bool threaded = xml.namespaceUri().endsWith(u"threadedcomments");
            comment.text = threaded ? xml.readElementText() : readRichString(xml);
            if (!comment.text.startsWith(author))
                comment.text.prepend(author + ": ");
            if (people.isEmpty() || !author.startsWith("tc=")) // That is a thread's copy, for older programs.
                sheet.comments << comment;
        }
    });
}

/// Pivot tables and links keep copies of their sources, which may be in no sheet.
void readCaches(OoxmlReader& reader, const QString& main, const Workbook& workbook)
{
    const QStringList parts = reader.partsOf(main, u"pivotCacheDefinition") + reader.partsOf(main, u"externalLink");
    if (parts.isEmpty())
        return;
    QStringList values;
    for (const QString& part : parts)
        reader.readElements(part, [&](QXmlStreamReader& xml) {
            if (xml.name() == u"s" || xml.name() == u"v")
                values << (xml.name() == u"s" ? attribute(xml, u"v") : xml.readElementText());
        });
    const QSet<QString> shown(workbook.strings.begin(), workbook.strings.end());
    values.removeDuplicates();
    values.removeIf([&](const QString& value) { return shown.contains(value); });
    reader.extract.prose.addBlock(Prose(values.join(u'\n')), LabelledRange::Hidden, "Kept for pivot tables and links");
}

} // namespace

QString textOfExcelMargin(QString coded)
{
    static const QRegularExpression style(R"(&("[^"]*"|K[0-9A-Fa-f+-]{6}|\d+|[BIUESXYOH]))");
    static const QRegularExpression field("&[A-Z]");
    return coded.replace("&&", "\1").remove(style).replace(field, " ").replace(u'\1', u'&').trimmed();
}

double unpackedExcelNumber(qint64 packed)
{
    const double number = packed & 2 ? qint32(packed) >> 2 : std::bit_cast<double>(quint64(packed & ~3) << 32);
    return packed & 1 ? number / 100 : number;
}

void hideColumns(Worksheet& sheet, qint64 first, qint64 last)
{
    constexpr qint64 lastColumn = 16384;
    for (qint64 column = std::max<qint64>(first, 1);
         column <= std::min(last, lastColumn) && sheet.hiddenColumns.size() < lastColumn; ++column)
        sheet.hiddenColumns << int(column);
}

void readXlsx(OoxmlReader& reader, const QString& main)
{
    const OfficePackage& package = reader.package;
    const bool isBinary = main.endsWith(".bin", Qt::CaseInsensitive);
    reader.extract.type = isBinary ? "xlsb" : "xlsx";
    const Workbook workbook = isBinary ? readBinaryWorkbook(package, main) : readWorkbook(package, main);

    QHash<QString, QString> people;
    for (const QString& part : reader.partsOf(main, u"person"))
        reader.readElements(part, [&](QXmlStreamReader& xml) {
            if (xml.name() == u"person")
                people[attribute(xml, u"id")] = attribute(xml, u"displayName");
        });

    for (const Workbook::Tab& tab : workbook.tabs) {
        if (tab.part.isEmpty())
            continue; // A module of macros.
        Worksheet sheet{tab.name, tab.isHidden};
        Prose more;
        reader.extract.attempt([&] {
            if (isBinary)
                readBinarySheet(package.bytes(tab.part), workbook, sheet, more);
            else
                readGrid(package, tab.part, workbook, sheet, more);
        });
        for (const QString& part :
             reader.partsOf(tab.part, u"comments") + reader.partsOf(tab.part, u"threadedComment")) {
            if (part.endsWith(".bin"))
                reader.extract.attempt([&] { readBinaryComments(package.bytes(part), sheet); });
            else
                readComments(reader, part, people, sheet);
        }
        more.addBlock(reader.readDrawingsOf(tab.part));
        reader.extract.addSheet(std::move(sheet), std::move(more));
    }
    if (!isBinary)
        readCaches(reader, main, workbook);
}

} // namespace winnow
