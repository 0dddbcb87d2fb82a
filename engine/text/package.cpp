#include "engine/text/package.h"

#include "engine/text/file.h"

#include <QDir>
#include <QUrl>
#include <archive.h>
#include <archive_entry.h>
#include <array>
#include <memory>

namespace winnow {
namespace {

QString errorOf(archive* zip)
{
    const QString error = QString::fromUtf8(archive_error_string(zip)).trimmed();
    return error.isEmpty() ? "it is cut short" : error;
}

/// Returns what is wrong with the ZIP, if anything.
QString visitEntries(const QByteArray& content, const std::function<void(archive*, const QString&)>& visit)
{
    const std::unique_ptr<archive, decltype(&archive_read_free)> zip(archive_read_new(), archive_read_free);
    archive_read_support_format_zip(zip.get());
    if (archive_read_open_memory(zip.get(), content.constData(), size_t(content.size())) < 0)
        return errorOf(zip.get());
    archive_entry* entry = nullptr;
    for (int status = 0; (status = archive_read_next_header(zip.get(), &entry)) != ARCHIVE_EOF;) {
        if (status < 0 && status != ARCHIVE_WARN) // A warning is about a name that the locale cannot spell.
            return errorOf(zip.get());
        if (archive_entry_filetype(entry) != AE_IFDIR)
            visit(zip.get(), QString::fromUtf8(archive_entry_pathname_utf8(entry)).replace(u'\\', u'/'));
    }
    return {};
}

} // namespace

QStringList OfficePackage::namesIn(const QByteArray& content)
{
    QStringList names;
    visitEntries(content, [&](archive*, const QString& name) { names << name; });
    return names;
}

OfficePackage::OfficePackage(QString path, const QByteArray& content) : m_path(std::move(path))
{
    qsizetype room = sizeLimit;
    std::array<char, 1 << 15> buffer{};
    m_damage = visitEntries(content, [&](archive* zip, const QString& name) {
        Part part;
        la_ssize_t size = 0;
        while ((size = archive_read_data(zip, buffer.data(), buffer.size())) > 0 && (room -= size) >= 0)
            part.bytes.append(buffer.data(), size);
        if (size != 0)
            part = {{}, size < 0 ? errorOf(zip) : QString(), size > 0};
        m_names << name;
        m_parts.insert(name.toLower(), part);
    });
}

void OfficePackage::checkWhole() const
{
    if (!m_damage.isEmpty())
        refuseFile(m_path, QString("it is damaged (%1)").arg(m_damage));
}

QByteArray OfficePackage::bytes(const QString& part) const
{
    const auto found = m_parts.find(part.toLower());
    if (found == m_parts.end()) {
        checkWhole();
        refuseFile(m_path, QString("it is not a whole Office file, since it has no %1").arg(part));
    }
    if (found->isTooLarge)
        throw TooLargeToRead(QString("Cannot read %1: it unzips to more than %2 MB.")
                                 .arg(QDir::toNativeSeparators(m_path), QString::number(sizeLimit >> 20)));
    if (!found->damage.isEmpty())
        refuseFile(m_path, QString("its part %1 is damaged (%2)").arg(part, found->damage));
    return found->bytes;
}

QList<OfficePackage::Relationship> OfficePackage::relationships(const QString& part) const
{
    const QString folder = part.left(part.lastIndexOf(u'/') + 1);
    const QString list = folder + "_rels/" + part.mid(folder.size()) + ".rels";
    QList<Relationship> found;
    if (!has(list))
        return found;
    readElements(list, [&](QXmlStreamReader& xml) {
        if (xml.name() != u"Relationship")
            return;
        const QString target = attribute(xml, u"Target");
        const QString inside = QDir::cleanPath(target.startsWith(u'/') ? target.mid(1) : folder + target);
        found.append({attribute(xml, u"Id"), attribute(xml, u"Type").section(u'/', -1)});
        if (attribute(xml, u"TargetMode") == u"External")
            found.last().address = target;
        else
            found.last().part = has(inside) ? inside : QUrl::fromPercentEncoding(inside.toUtf8());
    });
    return found;
}

QString OfficePackage::mainPart() const
{
    const QList<Relationship> all = relationships({});
    const auto main = std::ranges::find(all, QString("officeDocument"), &Relationship::kind);
    return main == all.end() ? QString() : main->part;
}

void OfficePackage::readElements(const QString& part, const std::function<void(QXmlStreamReader&)>& visit) const
{
    QXmlStreamReader xml(bytes(part));
    while (!xml.atEnd()) {
        if (xml.readNext() == QXmlStreamReader::DTD && !xml.entityDeclarations().isEmpty())
            xml.raiseError("Office files declare no entities.");
        else if (xml.isStartElement())
            visit(xml);
    }
    if (xml.hasError())
        refuseFile(m_path, QString("its part %1 is damaged (%2)").arg(part, xml.errorString()));
}

QString attribute(const QXmlStreamReader& xml, QStringView name)
{
    for (const QXmlStreamAttributes attributes = xml.attributes(); const QXmlStreamAttribute& each : attributes) {
        if (each.name() == name)
            return each.value().toString();
    }
    return {};
}

bool attributeIsSet(const QXmlStreamReader& xml, QStringView name)
{
    const QString value = attribute(xml, name);
    return value == u"1" || value == u"true";
}

} // namespace winnow
