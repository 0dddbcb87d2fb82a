#include "engine/formats/open_document.h"

#include "engine/formats/excel.h"

#include <QRegularExpression>
#include <QSet>

namespace winnow {
namespace {

class OpenDocumentReader {
public:
    OpenDocumentReader(const OfficePackage& package, Extract& extract) : m_package(package), m_extract(extract) {}

    void readPart(const QString& part, Prose& prose)
    {
        QString style;
        m_extract.attempt([&] {
            m_package.readElements(part, [&](QXmlStreamReader& xml) {
                const QStringView name = xml.name();
                if (name == u"style")
                    style = attribute(xml, u"name");
                else if (name.endsWith(u"properties") && isHiding(xml))
                    m_hiddenStyles << style;
                else if (name == u"body" || name == u"master-page")
                    readWithin(xml, prose, {});
            });
        });
    }

    Prose footnotes;

private:
    static bool isHiding(const QXmlStreamReader& xml)
    {
        const QString display = attribute(xml, u"display");
        return display == u"none" || display == u"false" || attribute(xml, u"visibility") == u"hidden";
    }

    static int repeats(const QXmlStreamReader& xml, QStringView name)
    {
        return std::clamp(attribute(xml, name).toInt(), 1, 1 << 20);
    }

    bool hasHiddenStyle(const QXmlStreamReader& xml) const
    {
        return m_hiddenStyles.contains(attribute(xml, u"style-name"));
    }

    Prose within(QXmlStreamReader& xml)
    {
        Prose prose;
        readWithin(xml, prose, {});
        prose.finish();
        return prose;
    }

    void readWithin(QXmlStreamReader& xml, Prose& prose, RunMarks marks, bool inParagraph = false)
    {
        if (++m_depth > 4 * nestingLimit)
            throw TooLargeToRead("Its parts are nested too deeply to read them all.");
        while (!xml.atEnd() && xml.readNext() != QXmlStreamReader::EndElement) {
            marks.inserted = m_inserter.has_value();
            marks.author = m_inserter.value_or(QString());
            if (xml.isCharacters() && inParagraph)
                prose.add(xml.text().toString().replace(u'\n', u' '), marks);
            else if (xml.isStartElement() && !readApart(xml, prose))
                readInline(xml, prose, marks, inParagraph);
        }
        --m_depth;
    }

    void readInline(QXmlStreamReader& xml, Prose& prose, RunMarks marks, bool inParagraph)
    {
        const QString name = xml.name().toString();
        const bool isParagraph = name == u"p" || name == u"h";
        marks.hidden |= hasHiddenStyle(xml) || (name == u"section" && isHiding(xml));
        if (name == u"s" || name == u"tab" || name == u"line-break")
            prose.add(name == u"s" ? u" " : name == u"tab" ? u"\t" : u"\n", marks);
        else if (name == u"a")
            m_extract.links << attribute(xml, u"href");
        else if (name == u"change-start" || name == u"change-end")
            m_inserter = name == u"change-start" ? m_inserters.value(attribute(xml, u"change-id")) : std::nullopt;
        else if (name == u"change")
            for (const auto& [author, text] : m_deletions.take(attribute(xml, u"change-id")))
                prose.add(text, {.deleted = true, .author = author});
        readWithin(xml, prose, marks, inParagraph || isParagraph);
        if (isParagraph)
            prose.endParagraph();
        else if (name == u"table-cell")
            prose.endCell();
        else if (name == u"table-row")
            prose.endRow();
    }

    /// Reads what is no part of the running text, and returns whether the element was such.
    bool readApart(QXmlStreamReader& xml, Prose& prose)
    {
        const QStringView name = xml.name();
        if (name == u"annotation") {
            const auto [author, text] = readSigned(xml);
            Prose comment;
            comment.addComment(author, Prose(text));
            prose.setAside(comment);
        } else if (name == u"changed-region") {
            readChange(xml);
        } else if (name == u"note-body") {
            footnotes.addBlock(within(xml));
        } else if (name == u"notes") {
            m_notes = within(xml);
        } else if (name == u"frame" || name == u"custom-shape" || name == u"ruby-text") {
            prose.setAside(within(xml));
        } else if (name == u"page") {
            const bool isHidden = hasHiddenStyle(xml);
            Prose slide = within(xml);
            m_extract.addSlide(++m_slides, isHidden, std::move(slide), std::exchange(m_notes, {}));
        } else if (name == u"spreadsheet") {
            while (xml.readNextStartElement())
                xml.name() == u"table" ? readSheet(xml) : xml.skipCurrentElement();
        } else if (name == u"note-citation" || name == u"binary-data" || name == u"page-number") {
            xml.skipCurrentElement();
        } else {
            return false;
        }
        return true;
    }

    /// The author and the words of a comment or a change.
    std::pair<QString, QString> readSigned(QXmlStreamReader& xml)
    {
        QString author;
        Prose words;
        for (int depth = 1; depth > 0 && !xml.hasError();) {
            if (!xml.readNextStartElement())
                --depth;
            else if (xml.name() == u"creator")
                author = xml.readElementText();
            else if (xml.name() == u"change-info")
                ++depth;
            else
                readInline(xml, words, {}, false);
        }
        return {author, words.text()};
    }

    void readChange(QXmlStreamReader& xml)
    {
        const QString id = attribute(xml, u"id");
        while (xml.readNextStartElement()) {
            const QString kind = xml.name().toString();
            const auto change = readSigned(xml);
            if (kind == u"insertion")
                m_inserters[id] = change.first;
            else if (kind == u"deletion")
                m_deletions[id] << change;
        }
    }

    void readRow(QXmlStreamReader& xml, int row, Worksheet& sheet, Prose& more)
    {
        for (qint64 column = 1; xml.readNextStartElement() && column <= 1 << 20;) {
            const int count = repeats(xml, u"number-columns-repeated");
            Prose cell;
            while (xml.readNextStartElement()) {
                if (xml.name() == u"annotation") {
                    const auto [author, text] = readSigned(xml);
                    sheet.comments.push_back(
                        {row, int(column), (author.isEmpty() ? "" : author + ": ") + text.trimmed()});
                } else {
                    readInline(xml, xml.name() == u"p" ? cell : more, {}, false);
                }
            }
            cell.finish();
            for (int i = 0; i < count && cell.size() > 0; ++i)
                addCell(sheet, {row, int(column + i), cell.text()});
            column += count;
        }
    }

    void addCell(Worksheet& sheet, const WorksheetCell& cell)
    {
        if (++m_cells > 10'000'000)
            throw TooLargeToRead("Only its first 10,000,000 cells are read.");
        sheet.cells << cell;
    }

    void readSheet(QXmlStreamReader& xml)
    {
        Worksheet sheet{attribute(xml, u"name"), hasHiddenStyle(xml)};
        Prose more;
        constexpr int farthest = 1 << 24;
        for (int depth = 1, row = 1, column = 1; depth > 0 && !xml.hasError() && std::max(row, column) < farthest;) {
            if (!xml.readNextStartElement()) {
                --depth;
                continue;
            }
            const bool isHidden =
                attribute(xml, u"visibility") == u"collapse" || attribute(xml, u"visibility") == u"filter";
            if (xml.name() == u"table-row") {
                const int count = repeats(xml, u"number-rows-repeated");
                const qsizetype first = sheet.cells.size();
                readRow(xml, row, sheet, more);
                const QList<WorksheetCell> cells = sheet.cells.mid(first);
                for (int i = 0; i < count && !cells.isEmpty(); ++i) {
                    for (const WorksheetCell& cell : i > 0 ? cells : QList<WorksheetCell>())
                        addCell(sheet, {row + i, cell.column, cell.text});
                    if (isHidden)
                        sheet.hiddenRows << row + i;
                }
                row += count;
            } else if (xml.name() == u"table-column") {
                const int count = repeats(xml, u"number-columns-repeated");
                if (isHidden)
                    hideColumns(sheet, column, column + count - 1);
                column += count;
                xml.skipCurrentElement();
            } else if (xml.name() == u"shapes") {
                more.addBlock(within(xml));
            } else {
                ++depth;
            }
        }
        m_extract.addSheet(std::move(sheet), std::move(more));
    }

    const OfficePackage& m_package;
    Extract& m_extract;
    QSet<QString> m_hiddenStyles;
    QHash<QString, std::optional<QString>> m_inserters;
    QHash<QString, QList<std::pair<QString, QString>>> m_deletions;
    std::optional<QString> m_inserter;
    Prose m_notes;
    qsizetype m_slides = 0;
    qsizetype m_cells = 0;
    int m_depth = 0;
};

void readSummary(const OfficePackage& package, Extract& extract)
{
    QHash<QString, QString> values;
    package.readElements("meta.xml", [&](QXmlStreamReader& xml) {
        if (const QString name = xml.name().toString(); !name.endsWith(u"meta"))
            values[name] += xml.readElementText(QXmlStreamReader::IncludeChildElements) + u' ';
    });
    const auto date = [&](const char* name) { // It has no zone.
        return QDateTime::fromString(values[name].left(19) + u'Z', Qt::ISODate);
    };
    extract.describe({values["initial-creator"], values["creator"], values["title"], values["subject"],
                      values["keyword"], values["description"], date("creation-date"), date("date")});
}

} // namespace

bool isOpenDocument(const QStringList& names)
{
    return names.contains("content.xml") && (names.contains("mimetype") || names.contains("META-INF/manifest.xml"));
}

void readOpenDocument(const OfficePackage& package, Extract& extract)
{
    const QByteArray kind = package.has("mimetype") ? package.bytes("mimetype") : QByteArray();
    extract.type = kind.contains("spreadsheet") ? "ods" : kind.contains("presentation") ? "odp" : "odt";
    if (package.has("META-INF/manifest.xml") && package.bytes("META-INF/manifest.xml").contains(":encryption-data"))
        return extract.note("encrypted", "Winnow cannot open an OpenDocument file that has a password.");
    extract.attempt([&] { package.checkWhole(); });
    if (package.has("meta.xml"))
        extract.attempt([&] { readSummary(package, extract); });

    OpenDocumentReader reader(package, extract);
    Prose margins;
    if (package.has("styles.xml"))
        reader.readPart("styles.xml", margins);
    reader.readPart("content.xml", extract.prose);
    extract.prose.addBlock(reader.footnotes, LabelledRange::Page, "Footnotes");
    extract.prose.addBlock(margins, LabelledRange::Page, "Headers and footers");
    static const QRegularExpression ownPart(
        R"(\.(xml|rdf)$|(^|/)(mimetype$|layout-cache$|(Thumbnails|Configurations2|ObjectReplacements|TablePreview\d*|Fonts|META-INF)/))");
    for (const QString& part : package.parts())
        extract.attempt([&] {
            if (part.endsWith("/content.xml")) // A chart, a formula or a document within this one.
                OpenDocumentReader(package, extract).readPart(part, extract.prose);
            else if (part.contains("Pictures/") || part.startsWith("Media/"))
                extract.pictures << package.bytes(part);
            else if (!ownPart.match(part).hasMatch())
                extract.attachments.push_back({package.bytes(part), part.section(u'/', -1)});
        });
}

} // namespace winnow
