#include "engine/formats/office_art.h"
#include "engine/formats/pdf_file.h"

#include <QXmlStreamReader>

namespace winnow {
namespace {

/// The template's fixed words, and all of the data.
void readPacket(const QByteArray& packet, QStringList& lines)
{
    QXmlStreamReader xml(packet);
    xml.setNamespaceProcessing(false); // A packet may rely on prefixes that another declares.
    for (int depth = 0; !xml.atEnd();) {
        xml.readNext();
        const QStringView name = xml.qualifiedName();
        if (xml.isStartElement() && (depth > 0 || name == u"xfa:data" || name == u"text" || name == u"exData"))
            ++depth;
        else if (xml.isEndElement() && depth > 0)
            --depth;
        else if (constexpr int longest = 20'000; xml.isCharacters() && !xml.isWhitespace() && depth > 0)
            if (xml.text().size() < longest || xml.text().contains(u' ')) // Otherwise it is a picture, in Base64.
                lines << xml.text().trimmed().toString();
    }
}

} // namespace

// Poppler gives no way to the form's streams, so they are looked for in the file itself.
void readXfaForm(const QByteArray& pdf, Extract& extract)
{
    QStringList lines;
    bool found = false;
    for (qsizetype start = 0, end = 0;
         (start = pdf.indexOf("stream", end)) >= 0 && (end = pdf.indexOf("endstream", start + 6)) >= 0; end += 9) {
        const qsizetype first = start + (pdf[start + 6] == '\r' ? 8 : 7);
        const QByteArrayView stream = QByteArrayView(pdf).sliced(first, std::max<qsizetype>(0, end - first));
        const QByteArray packet =
            (stream.trimmed().startsWith('<') ? stream.toByteArray() : inflated(stream)).trimmed();
        if (packet.startsWith('<') && (packet.contains("<xfa:datasets") || packet.contains("schema/xfa-template"))) {
            found = true;
            readPacket(packet, lines);
        }
    }
    lines.removeDuplicates();
    extract.prose.addBlock(Prose(lines.join(u'\n')), LabelledRange::Page, "Form");
    if (!found && pdf.contains("/XFA"))
        extract.note("unreadable", "It holds an XFA form that cannot be read, so its pages may not show all of it.");
}

} // namespace winnow
