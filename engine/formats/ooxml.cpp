#include "engine/formats/ooxml.h"

#include "engine/formats/compound.h"

#include <QRegularExpression>

namespace winnow {
namespace {

/// Formatting, and the second copy of a drawing that is there for older programs.
const QSet<QStringView> wordless{u"Fallback", u"rPrChange", u"pPrChange", u"tabs", u"tcPr",     u"tblPr",  u"trPr",
                                 u"tblGrid",  u"sectPr",    u"sdtPr",     u"spPr", u"lstStyle", u"timing", u"txStyles"};

bool isChange(QStringView name)
{
    return name == u"ins" || name == u"del" || name == u"moveFrom" || name == u"moveTo";
}

/// Follows the elements within one element, and adds their text to prose.
class TextWalk {
public:
    TextWalk(OoxmlReader& reader, QXmlStreamReader& xml, Prose& prose, int nesting)
        : m_reader(reader), m_xml(xml), m_prose(prose), m_nesting(nesting)
    {
    }

    void run()
    {
        for (int depth = 1; depth > 0 && !m_xml.atEnd();) {
            m_xml.readNext();
            if (m_xml.isStartElement()) {
                open(m_xml.name());
                depth += m_xml.isStartElement() ? 1 : 0;
            } else if (m_xml.isEndElement() && --depth > 0) {
                close(m_xml.name());
            }
        }
    }

private:
    void add(QStringView text)
    {
        RunMarks marks = m_changes.isEmpty() ? RunMarks() : m_changes.last();
        marks.hidden = m_hiddenRun || m_hiddenShape;
        if (!m_isPrompt)
            m_prose.add(text, marks);
    }

    QString text() { return m_xml.readElementText(QXmlStreamReader::IncludeChildElements); }

    void open(QStringView name)
    {
        if (name == u"r") {
            m_hiddenRun = m_hiddenParagraph;
        } else if (name == u"t" || name == u"delText") {
            add(text());
        } else if (name == u"p") {
            m_hiddenRun = m_hiddenParagraph = false;
        } else if (wordless.contains(name)) {
            m_xml.skipCurrentElement();
        } else if (name == u"tab" || name == u"ptab") {
            add(u"\t");
        } else if (name == u"br" || name == u"cr") {
            add(u"\n");
        } else if (name == u"noBreakHyphen") {
            add(u"-");
        } else if (name == u"v") { // A chart's label or value.
            add(text() + u'\t');
        } else if (isChange(name)) {
            const bool deleted = name == u"del" || name == u"moveFrom";
            m_changes.push_back({false, !deleted, deleted, attribute(m_xml, u"author")});
        } else if (name == u"vanish") {
            m_hiddenRun = attribute(m_xml, u"val").isEmpty() || attributeIsSet(m_xml, u"val");
        } else if (name == u"pStyle" || name == u"rStyle") {
            (name == u"pStyle" ? m_hiddenParagraph : m_hiddenRun) |=
                m_reader.hiddenStyles.contains(attribute(m_xml, u"val"));
        } else {
            openAnchor(name);
        }
    }

    void openAnchor(QStringView name)
    {
        if (name == u"txbxContent" || name == u"rt") {
            Prose box;
            m_reader.readText(m_xml, box, m_nesting + 1);
            m_prose.setAside(std::move(box));
        } else if (name == u"textpath") { // A watermark.
            m_prose.setAside(Prose(attribute(m_xml, u"string")));
        } else if (name == u"commentReference") {
            m_prose.setAside(m_reader.comments.take(attribute(m_xml, u"id")));
        } else if (name == u"instrText") {
            m_field += text();
        } else if (name == u"fldChar" || name == u"fldSimple") {
            m_reader.extract.addField(std::exchange(m_field, {}) + attribute(m_xml, u"instr"));
        } else if (name == u"cNvPr") {
            m_hiddenShape = attributeIsSet(m_xml, u"hidden");
        } else if (name == u"ph") {
            const QString type = attribute(m_xml, u"type");
            m_isPrompt = type == u"sldNum" || (m_reader.passesOverPrompts && type != u"ftr" && type != u"hdr");
        }
    }

    void close(QStringView name)
    {
        if (name == u"p")
            m_prose.endParagraph();
        else if (name == u"tc")
            m_prose.endCell();
        else if (name == u"tr" || name == u"strCache" || name == u"numCache")
            m_prose.endRow();
        else if (name == u"sp" || name == u"pic" || name == u"graphicFrame" || name == u"drawing")
            m_isPrompt = m_hiddenShape = false;
        else if (isChange(name) && !m_changes.isEmpty())
            m_changes.pop_back();
    }

    OoxmlReader& m_reader;
    QXmlStreamReader& m_xml;
    Prose& m_prose;
    int m_nesting;
    QList<RunMarks> m_changes;
    QString m_field;
    bool m_hiddenParagraph = false;
    bool m_hiddenRun = false;
    bool m_hiddenShape = false;
    bool m_isPrompt = false;
};

void readSummary(OoxmlReader& reader)
{
    QHash<QString, QString> values;
    for (const QString& part : reader.partsOf({}, u"core-properties"))
        if (reader.package.has(part))
            reader.readElements(part, [&](QXmlStreamReader& xml) {
                if (const QString name = xml.name().toString(); name != u"coreProperties")
                    values[name] = xml.readElementText(QXmlStreamReader::IncludeChildElements);
            });
    reader.extract.describe({values["creator"], values["lastModifiedBy"], values["title"], values["subject"],
                             values["keywords"], values["description"],
                             QDateTime::fromString(values["created"], Qt::ISODate),
                             QDateTime::fromString(values["modified"], Qt::ISODate)});
}

/// Goes by the parts that are there, not by what refers to them, so that none is missed.
void readEmbedded(OoxmlReader& reader, const QString& main)
{
    static const QRegularExpression ownPart(
        R"(\.(xml|rels|bin|vml|odttf|fntdata|psmdcp|sigs|data)$|^(docProps|\[trash\]|customUI)/|/fonts/|^mimetype$)",
        QRegularExpression::CaseInsensitiveOption);
    const QStringList chunks = reader.partsOf(main, u"aFChunk");
    for (const QString& part : reader.package.parts())
        reader.extract.attempt([&] {
            const QString name = part.section(u'/', -1);
            const bool isOwn = ownPart.match(part).hasMatch();
            if (name == u"vbaProject.bin")
                CompoundFolder(reader.package.bytes(part)).readMacros(reader.extract);
            else if (!isOwn && (part.contains("media/") || part.contains("/images/")))
                reader.extract.pictures << reader.package.bytes(part);
            else if (!isOwn || chunks.contains(part) || (part.contains("embeddings/") && !name.endsWith(".rels")))
                reader.extract.attachments.push_back({reader.package.bytes(part), name});
        });
}

} // namespace

QStringList OoxmlReader::partsOf(const QString& part, QStringView kind) const
{
    QStringList parts;
    extract.attempt([&] {
        for (const OfficePackage::Relationship& relationship : package.relationships(part))
            if (relationship.kind == kind && relationship.address.isEmpty())
                parts << relationship.part;
    });
    parts.removeDuplicates();
    return parts;
}

void OoxmlReader::readElements(const QString& part, const std::function<void(QXmlStreamReader&)>& visit)
{
    extract.attempt([&] { package.readElements(part, visit); });
}

void OoxmlReader::readText(QXmlStreamReader& xml, Prose& prose, int depth)
{
    if (depth > nestingLimit)
        throw TooLargeToRead("Its text boxes are nested too deeply to read them all.");
    TextWalk(*this, xml, prose, depth).run();
}

Prose OoxmlReader::readPart(const QString& part)
{
    Prose prose;
    readElements(part, [&](QXmlStreamReader& xml) { readText(xml, prose); });
    prose.addBlock(readDrawingsOf(part));
    return prose;
}

Prose OoxmlReader::readDrawingsOf(const QString& part)
{
    static const QStringList drawings{"drawing", "chart", "chartEx", "chartUserShapes", "diagramData"};
    Prose prose;
    extract.attempt([&] {
        for (const auto& [id, kind, drawing, address] : package.relationships(part)) {
            if (kind == u"hyperlink" && !address.isEmpty()) {
                extract.links << address;
            } else if (drawings.contains(kind) && address.isEmpty() && !m_read.contains(drawing)) {
                m_read << drawing;
                prose.addBlock(readPart(drawing));
            }
        }
    });
    return prose;
}

QString likelyMainPart(const QStringList& names)
{
    static const QRegularExpression main(R"(^(word/document\d*\.xml|xl/workbook\.(xml|bin)|ppt/presentation\.xml)$)",
                                         QRegularExpression::CaseInsensitiveOption);
    return names.value(names.indexOf(main));
}

void readOoxml(const OfficePackage& package, Extract& extract)
{
    OoxmlReader reader(package, extract);
    QString main = reader.partsOf({}, u"officeDocument").value(0);
    if (!package.has(main))
        main = likelyMainPart(package.parts());
    extract.attempt([&] { package.checkWhole(); });
    readSummary(reader);
    const QString folder = main.section(u'/', 0, 0).toLower();
    extract.attempt([&] { (folder == u"xl" ? readXlsx : folder == u"ppt" ? readPptx : readDocx)(reader, main); });
    readEmbedded(reader, main);
}

} // namespace winnow
