#include "engine/formats/ooxml.h"

namespace winnow {
namespace {

using Authors = QHash<QString, QString>;

/// Reads a comment, in the old markup or the new, and the replies to it.
void readComment(OoxmlReader& reader, QXmlStreamReader& xml, const Authors& authors, Prose& prose, bool isReply)
{
    const QString author = authors.value(attribute(xml, u"authorId"));
    Prose words;
    Prose replies;
    while (xml.readNextStartElement()) {
        if (xml.name() == u"text") {
            words.add(xml.readElementText());
        } else if (xml.name() == u"replyLst" && !isReply) {
            while (xml.readNextStartElement())
                readComment(reader, xml, authors, replies, true);
        } else {
            reader.readText(xml, words);
        }
    }
    prose.addComment(author, words);
    prose.addBlock(std::move(replies));
}

void readSlide(OoxmlReader& reader, const QString& part, qsizetype number, const Authors& authors)
{
    bool isHidden = false;
    Prose slide;
    reader.readElements(part, [&](QXmlStreamReader& xml) {
        isHidden = !attribute(xml, u"show").isEmpty() && !attributeIsSet(xml, u"show");
        reader.readText(xml, slide);
    });
    slide.addBlock(reader.readDrawingsOf(part));
    for (const QString& comments : reader.partsOf(part, u"comments"))
        reader.readElements(comments, [&](QXmlStreamReader& xml) {
            if (xml.name() == u"cm")
                readComment(reader, xml, authors, slide, false);
        });
    Prose notes;
    for (const QString& page : reader.partsOf(part, u"notesSlide"))
        notes.addBlock(reader.readPart(page));
    reader.extract.addSlide(number, isHidden, std::move(slide), std::move(notes));
}

/// What the masters and layouts put on every slide, such as "Privileged and confidential".
Prose readMasters(OoxmlReader& reader, const QString& main, const QStringList& slides)
{
    QStringList parts = reader.partsOf(main, u"slideMaster") + reader.partsOf(main, u"notesMaster") +
                        reader.partsOf(main, u"handoutMaster");
    for (const QString& slide : slides)
        parts += reader.partsOf(slide, u"slideLayout");
    parts.removeDuplicates();

    reader.passesOverPrompts = true;
    QStringList paragraphs;
    for (const QString& part : std::as_const(parts))
        paragraphs += reader.readPart(part).text().split("\n\n", Qt::SkipEmptyParts);
    paragraphs.removeDuplicates();
    return Prose(paragraphs.join("\n\n"));
}

} // namespace

void readPptx(OoxmlReader& reader, const QString& main)
{
    reader.extract.type = "pptx";
    Authors authors;
    for (const QString& part : reader.partsOf(main, u"commentAuthors") + reader.partsOf(main, u"authors"))
        reader.readElements(part,
                            [&](QXmlStreamReader& xml) { authors[attribute(xml, u"id")] = attribute(xml, u"name"); });

    QHash<QString, QString> parts;
    for (const OfficePackage::Relationship& relationship : reader.package.relationships(main))
        parts[relationship.id] = relationship.part;
    QStringList slides;
    reader.readElements(main, [&](QXmlStreamReader& xml) {
        for (const QXmlStreamAttributes all = xml.attributes(); const QXmlStreamAttribute& one : all)
            if (xml.name() == u"sldId" && one.name() == u"id" && !one.namespaceUri().isEmpty())
                slides << parts.value(one.value().toString());
    });
    // A slide that is in the file but not in the show comes last.
    for (const QString& part : reader.package.parts())
        if (part.startsWith("ppt/slides/") && part.endsWith(".xml"))
            slides << part;
    slides.removeDuplicates();

    for (qsizetype i = 0; i < slides.size(); ++i)
        readSlide(reader, slides[i], i + 1, authors);
    reader.extract.prose.addBlock(readMasters(reader, main, slides), LabelledRange::Page, "Slide masters");
}

} // namespace winnow
