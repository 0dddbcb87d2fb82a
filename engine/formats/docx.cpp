#include "engine/formats/ooxml.h"

namespace winnow {
namespace {

void readHiddenStyles(OoxmlReader& reader, const QString& part)
{
    if (!reader.package.has(part) || !reader.package.bytes(part).contains(":vanish"))
        return; // Styles are often most of a file, and seldom hide anything.
    QString style;
    reader.readElements(part, [&](QXmlStreamReader& xml) {
        if (xml.name() == u"style")
            style = attribute(xml, u"styleId");
        else if (xml.name() == u"vanish" && (attribute(xml, u"val").isEmpty() || attributeIsSet(xml, u"val")))
            reader.hiddenStyles << style;
    });
}

} // namespace

void readDocx(OoxmlReader& reader, const QString& main)
{
    reader.extract.type = "docx";
    for (const QString& part : reader.partsOf(main, u"styles"))
        reader.extract.attempt([&] { readHiddenStyles(reader, part); });

    QStringList commentIds;
    for (const QString& part : reader.partsOf(main, u"comments"))
        reader.readElements(part, [&](QXmlStreamReader& xml) {
            if (xml.name() != u"comment")
                return;
            const QString author = attribute(xml, u"author");
            commentIds << attribute(xml, u"id");
            Prose words;
            reader.readText(xml, words);
            reader.comments[commentIds.last()].addComment(author, words);
        });

    Prose& prose = reader.extract.prose;
    prose = reader.readPart(main);
    const auto addParts = [&](std::initializer_list<QStringView> kinds, const QString& label) {
        Prose all;
        for (const QStringView kind : kinds)
            for (const QString& part : reader.partsOf(main, kind))
                all.addBlock(reader.readPart(part));
        prose.addBlock(std::move(all), LabelledRange::Page, label);
    };
    addParts({u"footnotes"}, "Footnotes");
    addParts({u"endnotes"}, "Endnotes");
    addParts({u"header", u"footer"}, "Headers and footers");
    addParts({u"glossaryDocument"}, "Building blocks");
    for (const QString& id : std::as_const(commentIds))
        prose.addBlock(reader.comments.take(id));
}

} // namespace winnow
