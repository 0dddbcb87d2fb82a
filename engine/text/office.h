#pragma once

#include "engine/text/table.h"

#include <QXmlStreamReader>
#include <functional>

namespace winnow {

/// An XLSX or DOCX file: a ZIP of XML parts. Every failure is an InputError that names the file.
class OfficeFile {
public:
    /// The most that one part may hold once it is unzipped.
    static constexpr qsizetype partLimit = qsizetype(512) << 20;

    /// Whether the content is a ZIP. Throws for formats that would otherwise be mistaken for text, such as old .xls.
    static bool recognises(const QString& path, const QByteArray& content);

    OfficeFile(QString path, QByteArray content);

    const QString& path() const { return m_path; }
    bool isWorkbook() const { return m_mainPart.startsWith("xl/"); }
    bool isDocument() const { return m_mainPart.startsWith("word/"); }
    const QString& mainPart() const { return m_mainPart; }

    struct Relationship {
        QString id;
        QString kind; ///< The last word of its type: "worksheet", "styles".
        QString part;
    };
    /// The parts that `part` refers to.
    QList<Relationship> relationships(const QString& part) const;

    /// Calls `visit` at each element's start, in order. It may read on, and so consume the element's content.
    void readElements(const QString& part, const std::function<void(QXmlStreamReader&)>& visit) const;

private:
    QByteArray unzip(const QString& part) const;

    QString m_path;
    QByteArray m_content;
    QString m_mainPart;
};

/// The current element's attribute of this name, in any namespace; empty if it has none.
QString attribute(const QXmlStreamReader& xml, QStringView name);

/// For each visible sheet, the rows that hold any text, with trimmed cells. Dates become ISO 8601 text.
std::vector<std::vector<TableRow>> xlsxSheets(const OfficeFile& file);

/// The body's lines and table rows that hold any text, as they stand once tracked changes are accepted.
std::vector<TableRow> docxRows(const OfficeFile& file);

} // namespace winnow
