#include "engine/text/file.h"
#include "engine/text/header_row.h"
#include "engine/text/office.h"

#include <algorithm>
#include <array>
#include <utility>

namespace winnow {
namespace {

/// Elements whose content is not shown: deleted text, earlier formatting, tab stops, and a text box's second copy.
constexpr std::array<QStringView, 7> unseen{u"tcPrChange", u"del",  u"moveFrom", u"pPrChange",
                                            u"rPrChange",  u"tabs", u"Fallback"};

/// Visits the shown elements within the current one, at their start and at their end. `visit` may consume an element.
template <typename Visit>
void walk(QXmlStreamReader& xml, Visit visit)
{
    for (int depth = 1; depth > 0 && !xml.atEnd();) {
        xml.readNext();
        if (xml.isStartElement()) {
            visit();
            if (xml.isStartElement() && std::ranges::count(unseen, xml.name()) > 0)
                xml.skipCurrentElement();
            depth += xml.isStartElement() ? 1 : 0;
        } else if (xml.isEndElement() && --depth > 0) {
            visit();
        }
    }
}

/// How many columns of the grid an element such as "gridSpan" counts. A table in Word has at most 63.
int gridCount(const QXmlStreamReader& xml)
{
    return std::clamp(attribute(xml, u"val").toInt(), 0, 63);
}

struct Content {
    QString text;    ///< With "\n" after each line. A paragraph whose mark was deleted runs on.
    int columns = 0; ///< How many a merged cell spans.
};

/// Reads a paragraph or a cell.
Content readContent(QXmlStreamReader& xml)
{
    const bool isParagraph = xml.name() == u"p";
    QString text;
    int columns = 0;
    bool inProperties = false;
    bool runsOn = false;
    const auto endParagraph = [&] {
        if (!std::exchange(runsOn, false))
            text += u'\n';
    };
    walk(xml, [&] {
        const QStringView name = xml.name();
        if (name == u"pPr") {
            inProperties = xml.isStartElement();
        } else if (xml.isEndElement()) {
            if (name == u"p")
                endParagraph();
        } else if (name == u"t") {
            text += xml.readElementText();
        } else if (name == u"br" || name == u"cr" || name == u"txbxContent") {
            text += u'\n';
        } else if (name == u"tab") {
            text += u'\t';
        } else if (name == u"noBreakHyphen") {
            text += u'-';
        } else if (name == u"del" || name == u"moveFrom") {
            runsOn |= inProperties;
        } else if (name == u"tbl") {
            columns = std::max(columns, 1); // The spans of a nested table are not this cell's.
        } else if (name == u"gridSpan" && columns == 0) {
            columns = gridCount(xml);
        }
    });
    if (isParagraph)
        endParagraph();
    return {text, std::max(columns, 1)};
}

/// Empty cells stand in for merged ones, so that the rest stay in their columns.
QStringList readCells(QXmlStreamReader& xml)
{
    QStringList cells;
    walk(xml, [&] {
        if (xml.isStartElement() && xml.name() == u"gridBefore" && cells.isEmpty()) {
            cells.resize(gridCount(xml));
        } else if (xml.isStartElement() && xml.name() == u"tc") {
            const Content cell = readContent(xml);
            cells.append(cell.text.trimmed());
            cells.resize(cells.size() + cell.columns - 1);
        }
    });
    return cells;
}

} // namespace

std::vector<TableRow> docxRows(const OfficeFile& file)
{
    std::vector<TableRow> rows;
    int number = 0;
    QString pending;
    const auto add = [&](const QStringList& cells) {
        ++number;
        if (filledWidth(cells) > 0)
            rows.push_back({number, cells});
    };
    const auto addPending = [&] {
        if (pending.endsWith(u'\n'))
            pending.chop(1);
        else if (pending.isEmpty())
            return;
        for (const QString& line : std::exchange(pending, {}).split(u'\n'))
            add({line.trimmed()});
    };
    file.readElements(file.mainPart(), [&](QXmlStreamReader& xml) {
        if (xml.name() == u"p") {
            pending += readContent(xml).text;
        } else if (xml.name() == u"tr") {
            addPending();
            add(readCells(xml));
        } else if (xml.name() == u"altChunk") {
            refuseFile(file.path(), "it embeds another document. Open it in Word and save it again");
        }
    });
    addPending();
    return rows;
}

} // namespace winnow
