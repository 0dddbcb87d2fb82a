#include "engine/intake/stored_source.h"

#include "engine/intake/file_intake.h"

#include <QDir>

namespace winnow {

QList<StoredSource> storedSourcesOf(const Database& database, DocumentNumber document)
{
    QList<StoredSource> sources;
    Statement row =
        database.run("SELECT id, import, path, custodian, origin, container, incomplete, digest, duplicates "
                     "FROM sources WHERE document = ? ORDER BY id",
                     document);
    while (row.next())
        sources.push_back({row.wideNumber(0),
                           row.number(1),
                           document,
                           {row.text(2), row.text(3)},
                           {row.text(4), row.bytes(5), row.number(6) != 0},
                           row.bytes(7),
                           row.number(8) > 0});
    return sources;
}

void shareContents(CollectionWriter& writer, const Database& database, const StoredSource& stub, const QString& path,
                   const QByteArray& digest)
{
    struct Holder {
        int import = 0;
        QString custodian;
        QString origin;
        bool addsCustodian = false;
    };
    QList<Holder> holders;
    Statement row = database.run(R"(
        WITH own AS (SELECT id, import, custodian, origin FROM sources WHERE document = ? AND path = ?)
        SELECT import, custodian, origin, 1 FROM own WHERE id <> ?
        UNION ALL SELECT import, custodian, origin, 0 FROM repeated_sources WHERE source IN (SELECT id FROM own)
        ORDER BY 1)",
                                 stub.document, stub.source.path, stub.id);
    while (row.next())
        holders.push_back({row.number(0), row.text(1), row.text(2), row.number(3) != 0});
    if (holders.isEmpty())
        return;

    const QString start = path + (digest.isEmpty() ? QString(QDir::separator()) : QString(" > "));
    const QString end = start.chopped(1) + QChar(start.back().unicode() + 1);
    const auto inside = [&](const QString& select, const QString& digestColumn) {
        const QString sql = select + " WHERE path >= ? AND path < ? AND (path = ? OR path >= ?)";
        return digest.isEmpty() ? database.run(sql, path, end, path, start)
                                : database.run(sql + " AND " + digestColumn + " = ?", path, end, path, start, digest);
    };
    QList<FoundItem> contents;
    for (Statement one = inside("SELECT path, origin, container, incomplete, digest FROM sources", "container");
         one.next();)
        if (one.text(0) != path && one.text(0) != stub.source.path)
            contents.push_back({{one.text(0)}, {one.text(1), one.bytes(2), one.number(3) != 0}, one.bytes(4)});
    for (Statement one = inside("SELECT path, origin, digest FROM containers", "digest"); one.next();)
        contents.push_back({{one.text(0)}, {one.text(1), one.bytes(2)}, {}, true});

    for (const Holder& holder : std::as_const(holders)) {
        writer.chooseImport(holder.import);
        for (const FoundItem& found : std::as_const(contents)) {
            writer.setOrigin(found.origin.container.isEmpty() ? ItemOrigin{holder.origin} : found.origin);
            if (const Source source{found.source.path, holder.custodian}; found.isContainer)
                writer.addContainer(source);
            else
                writer.passOver(source, found.digest, holder.addsCustodian);
        }
    }
}

} // namespace winnow
