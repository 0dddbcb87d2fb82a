#pragma once

#include "engine/formats/extract.h"
#include "engine/text/package.h"

#include <QSet>

namespace winnow {

/// Reads the parts of a DOCX, XLSX, XLSB or PPTX file into an extract.
class OoxmlReader {
public:
    OoxmlReader(const OfficePackage& package, Extract& extract) : package(package), extract(extract) {}

    /// The parts of this kind that `part` refers to.
    QStringList partsOf(const QString& part, QStringView kind) const;
    /// As the package's, but a damaged part is only noted.
    void readElements(const QString& part, const std::function<void(QXmlStreamReader&)>& visit);

    /// Adds the paragraphs and tables within the current element, in Word's markup or that of drawings.
    void readText(QXmlStreamReader& xml, Prose& prose, int depth = 0);
    /// The text of a part, followed by that of its charts, diagrams and drawings.
    Prose readPart(const QString& part);
    /// Only the latter. Each is read once, however many parts refer to it.
    Prose readDrawingsOf(const QString& part);

    const OfficePackage& package;
    Extract& extract;
    QHash<QString, Prose> comments; ///< By id: those that the text has yet to refer to.
    QSet<QString> hiddenStyles;
    bool passesOverPrompts = false; ///< "Click to add title", and the like.

private:
    QSet<QString> m_read;
};

void readDocx(OoxmlReader& reader, const QString& main);
void readXlsx(OoxmlReader& reader, const QString& main);
void readPptx(OoxmlReader& reader, const QString& main);

/// The main part of a Word, Excel or PowerPoint file that has parts of these names; empty for any other ZIP.
QString likelyMainPart(const QStringList& names);

void readOoxml(const OfficePackage& package, Extract& extract);

} // namespace winnow
