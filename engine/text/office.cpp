#include "engine/text/office.h"

#include "engine/text/file.h"

#include <QDir>
#include <archive.h>
#include <archive_entry.h>
#include <array>
#include <memory>

namespace winnow {

bool OfficeFile::recognises(const QString& path, const QByteArray& content)
{
    if (content.startsWith("\xD0\xCF\x11\xE0"))
        refuseFile(path, "old .xls and .doc files, and files with a password, are not read. Save it as .xlsx, .docx "
                         "or .csv, without a password");
    if (content.startsWith("%PDF-") || content.startsWith("{\\rtf"))
        refuseFile(path, "tables and lists are not read from PDF or RTF. Save it as .xlsx, .docx or .csv");
    return content.startsWith("PK\x03\x04");
}

OfficeFile::OfficeFile(QString path, QByteArray content) : m_path(std::move(path)), m_content(std::move(content))
{
    for (const Relationship& relationship : relationships({})) {
        if (relationship.kind == u"officeDocument")
            m_mainPart = relationship.part;
    }
    if (!(isWorkbook() || isDocument()) || !m_mainPart.endsWith(".xml"))
        refuseFile(m_path, "it is neither an .xlsx nor a .docx file");
}

QList<OfficeFile::Relationship> OfficeFile::relationships(const QString& part) const
{
    const QString folder = part.left(part.lastIndexOf(u'/') + 1);
    QList<Relationship> found;
    readElements(folder + "_rels/" + part.mid(folder.size()) + ".rels", [&](QXmlStreamReader& xml) {
        const QString target = attribute(xml, u"Target");
        found.append({attribute(xml, u"Id"), attribute(xml, u"Type").section(u'/', -1),
                      QDir::cleanPath(target.startsWith(u'/') ? target.mid(1) : folder + target)});
    });
    return found;
}

void OfficeFile::readElements(const QString& part, const std::function<void(QXmlStreamReader&)>& visit) const
{
    QXmlStreamReader xml(unzip(part));
    while (!xml.atEnd()) {
        if (xml.readNext() == QXmlStreamReader::DTD)
            xml.raiseError("Office files have no DTD.");
        else if (xml.isStartElement())
            visit(xml);
    }
    if (xml.hasError())
        refuseFile(m_path, QString("its part %1 is damaged (%2)").arg(part, xml.errorString()));
}

QByteArray OfficeFile::unzip(const QString& part) const
{
    const std::unique_ptr<archive, decltype(&archive_read_free)> zip(archive_read_new(), archive_read_free);
    const auto check = [&](la_ssize_t result) {
        if (result < 0)
            refuseFile(m_path, QString("it is damaged (%1)").arg(archive_error_string(zip.get())));
        return result;
    };
    archive_read_support_format_zip_seekable(zip.get());
    check(archive_read_open_memory(zip.get(), m_content.constData(), size_t(m_content.size())));

    archive_entry* entry = nullptr;
    for (int status = 0; (status = archive_read_next_header(zip.get(), &entry)) != ARCHIVE_EOF;) {
        if (status != ARCHIVE_WARN) // A warning is about a name that the locale cannot spell.
            check(status);
        if (part.compare(QString::fromUtf8(archive_entry_pathname_utf8(entry)), Qt::CaseInsensitive) != 0)
            continue;
        QByteArray bytes;
        std::array<char, 1 << 15> buffer{};
        while (const auto size = check(archive_read_data(zip.get(), buffer.data(), buffer.size()))) {
            if (std::max<qint64>(bytes.size() + size, archive_entry_size(entry)) > partLimit)
                refuseFile(
                    m_path,
                    QString("its part %1 unzips to more than %2 MB. Save it as .csv").arg(part).arg(partLimit >> 20));
            bytes.append(buffer.data(), size);
        }
        return bytes;
    }
    refuseFile(m_path, QString("it is not a whole .xlsx or .docx file, since it has no %1").arg(part));
}

QString attribute(const QXmlStreamReader& xml, QStringView name)
{
    for (const QXmlStreamAttributes attributes = xml.attributes(); const QXmlStreamAttribute& each : attributes) {
        if (each.name() == name)
            return each.value().toString();
    }
    return {};
}

} // namespace winnow
