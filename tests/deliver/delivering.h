#pragma once

#include "engine/text/file.h"
#include "engine/text/table.h"
#include "engine/workbench/clawback.h"
#include "engine/workbench/passages.h"
#include "engine/workbench/privilege_log.h"
#include "tests/support/containers.h"

#include <QDirIterator>

/// Makes messages, and codes and produces a matter of them.
namespace winnow::test {

struct Letter {
    QByteArray subject;
    QByteArray body;
    Files attachments;
    QByteArray from = "Ann Lee <ann@a.example>";
    QByteArray headers;

    QByteArray bytes() const
    {
        QByteArray mime = "From: " + from + "\nTo: Bob Ray <bob@a.example>\nDate: 5 Mar 2001 09:30 -0600\n" + headers +
                          "Subject: " + subject + "\nContent-Type: multipart/mixed; boundary=b\n\n" +
                          "--b\nContent-Type: text/plain; charset=utf-8\n\n" + body;
        for (const auto& [name, content] : attachments)
            mime += "\n--b\nContent-Type: application/octet-stream\nContent-Disposition: attachment; filename=\"" +
                    name + "\"\nContent-Transfer-Encoding: base64\n\n" + content.toBase64();
        return mime + "\n--b--\n";
    }
};

/// A Word file with one paragraph's runs, given as XML, and any more parts.
inline QByteArray docxOf(const QByteArray& runs, const Files& more = {})
{
    const QByteArray schemas = "http://schemas.openxmlformats.org/";
    return archiveOf(
        more +
        Files{{"[Content_Types].xml", "<Types xmlns='" + schemas + "package/2006/content-types'/>"},
              {"_rels/.rels", "<Relationships xmlns='" + schemas +
                                  "package/2006/relationships'><Relationship Id='r' Type='" + schemas +
                                  "officeDocument/2006/relationships/officeDocument' Target='word/document.xml'/>"
                                  "</Relationships>"},
              {"word/document.xml", "<w:document xmlns:w='" + schemas + "wordprocessingml/2006/main'><w:body><w:p>" +
                                        runs + "</w:p></w:body></w:document>"}});
}

/// Every file under a folder, by its path within it.
inline QMap<QString, QByteArray> filesUnder(const QString& folder)
{
    QMap<QString, QByteArray> files;
    for (QDirIterator next(folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); next.hasNext();) {
        const QString path = next.next();
        files[QDir(folder).relativeFilePath(path)] = readFile(path);
    }
    return files;
}

/// The rows of a table, each by its columns' names.
inline QList<QMap<QString, QString>> rowsOf(const QString& path, const QString& column = "BEGBATES")
{
    QList<QMap<QString, QString>> rows;
    for (const Table table = readTable(path, {column}); const TableRow& row : table.rows) {
        rows.emplace_back();
        for (qsizetype place = 0; place < table.header.size(); ++place)
            rows.last()[table.header[place]] = row.cells[place];
    }
    return rows;
}

/// Documents are named here by their file names.
class Delivering : public TestMatter {
public:
    /// Imports the files, and codes every new document responsive and, unless told otherwise, not privileged.
    void add(const Files& files, const QString& privilege = "no")
    {
        const QString batch = QString("Custodian %1").arg(++m_batches);
        for (const auto& [name, content] : files)
            write(batch + '/' + name, content);
        importInto(folder(), {}, {{path(batch)}, batch}, {});
        Matter matter(folder());
        QList<Decision> decisions;
        for (const DocumentNumber document : membersOf(state().snapshot->documents()))
            if (matter.work().coding().choice(document, responsiveField).isEmpty())
                decisions << Decision{document, responsiveField, "yes"}
                          << Decision{document, privilegeField, privilege};
        matter.work().record(decisions, "ann");
    }

    Document document(const QString& name) const
    {
        std::optional<Document> found;
        const Matter matter(folder());
        matter.collection().read(0, matter.collection().size(), Collection::Text::With, [&](const Document& one) {
            if (one.metadata.fileName == name && !found)
                found = one;
        });
        if (!found)
            throw Error("There is no document called " + name);
        return *found;
    }

    void code(const QString& name, const QString& value, const QString& field = privilegeField,
              const QString& reviewer = "ann", Origin origin = Origin::Hand) const
    {
        Matter(folder()).work().record({{document(name).number, field, value, origin}}, reviewer);
    }

    void redact(const QString& name, const QString& words) const
    {
        const Document marked = document(name);
        storeRedactions(Matter(folder()).work().database(), marked, findPassages(marked, words).first(1), "ann");
    }

    DeliveryState now() const { return deliveryStateOf(folder()); }

    QList<ProductionHold> holds(const QString& query = "responsive:yes") const
    {
        const DeliveryState delivery = now();
        return checkProduction(delivery, familiesOfHits(delivery.matter, query)).holds;
    }

    /// "name:kind" for each hold, with spaces between.
    QString held(const QString& query = "responsive:yes") const
    {
        QStringList names;
        for (const Matter matter(folder()); const ProductionHold& hold : holds(query))
            names << matter.collection().document(hold.document).metadata.fileName + ':' + holdName(hold.kind);
        return names.join(' ');
    }

    void clear(const QString& name) const
    {
        QList<ProductionHold> own = holds();
        own.removeIf([number = document(name).number](const ProductionHold& hold) { return hold.document != number; });
        clearHolds(Matter(folder()).work().database(), own, {}, "lead");
    }

    ProductionRecord produce(const QString& name, const QString& query = "responsive:yes",
                             const QString& prefix = "ABC", const Monitor& monitor = {}) const
    {
        return winnow::produce(folder(), {query, path(name), prefix, "lead"}, nullptr, monitor).record;
    }

    /// One column of a production's load file, with spaces between.
    QString column(const QString& production, const QString& name, const QString& file = "production.dat") const
    {
        QStringList values;
        for (const auto& row : rowsOf(path(production + '/' + file)))
            values << (row[name].isEmpty() ? "-" : row[name]);
        return values.join(' ');
    }

    PrivilegeLog log(const QString& name, const LogStyle& style = {}) const
    {
        const DeliveryState delivery = now();
        return exportPrivilegeLog(delivery, loggedDocuments(delivery), path(name), style);
    }

private:
    int m_batches = 0;
};

} // namespace winnow::test
