#include "engine/store/copy.h"
#include "engine/store/schema.h"

namespace winnow {
namespace {

// Times are milliseconds since 1970 in UTC.

const QStringList collectionVersion1{
    R"(CREATE TABLE imports (
        id INTEGER PRIMARY KEY,
        path TEXT NOT NULL,
        started INTEGER NOT NULL,
        finished INTEGER) -- NULL if it was cancelled or killed
    )",
    R"(CREATE TABLE blocks (
        id INTEGER PRIMARY KEY,
        size INTEGER NOT NULL,
        zstd BLOB NOT NULL))",
    R"(CREATE TABLE documents (
        number INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        parent INTEGER REFERENCES documents DEFERRABLE INITIALLY DEFERRED,
        family INTEGER NOT NULL,
        type TEXT NOT NULL,
        sent INTEGER,
        sent_offset INTEGER, -- seconds east of UTC
        subject TEXT NOT NULL,
        file_name TEXT NOT NULL,
        sender TEXT NOT NULL,
        fingerprint BLOB, -- equal for exact duplicates; NULL where nothing may be merged
        text_block INTEGER NOT NULL, text_offset INTEGER NOT NULL, text_size INTEGER NOT NULL,
        original_block INTEGER, original_offset INTEGER, original_size INTEGER,
        message_id TEXT NOT NULL,
        reply_references TEXT NOT NULL,
        recipients_to TEXT NOT NULL,
        recipients_cc TEXT NOT NULL,
        recipients_bcc TEXT NOT NULL))",
    "CREATE INDEX documents_by_parent ON documents (parent) WHERE parent IS NOT NULL",
    "CREATE INDEX documents_by_family ON documents (family) WHERE family <> number",
    "CREATE INDEX documents_by_date ON documents (sent)",
    "CREATE UNIQUE INDEX documents_by_fingerprint ON documents (fingerprint)",
    R"(CREATE TABLE properties (
        document INTEGER NOT NULL REFERENCES documents,
        position INTEGER NOT NULL,
        name TEXT NOT NULL,
        value TEXT NOT NULL,
        PRIMARY KEY (document, position)))",
    "CREATE INDEX properties_by_name ON properties (name)",
    R"(CREATE TABLE sources (
        id INTEGER PRIMARY KEY,
        import INTEGER NOT NULL REFERENCES imports,
        path TEXT NOT NULL,
        custodian TEXT NOT NULL,
        digest BLOB NOT NULL, -- SHA-256 of the file or row as it was found
        document INTEGER NOT NULL REFERENCES documents,
        duplicates INTEGER NOT NULL) -- how many items it held that the collection already had
    )",
    "CREATE INDEX sources_by_digest ON sources (digest, path)",
    "CREATE INDEX sources_by_document ON sources (document, custodian, duplicates)",
    R"(CREATE TABLE exceptions (
        id INTEGER PRIMARY KEY,
        document INTEGER NOT NULL REFERENCES documents,
        reason TEXT NOT NULL,
        detail TEXT NOT NULL))",
    "CREATE INDEX exceptions_by_document ON exceptions (document)",
};

const QStringList collectionVersion2{
    "CREATE TABLE revision (number INTEGER NOT NULL)",
    "INSERT INTO revision VALUES (0)",
    "ALTER TABLE imports ADD COLUMN custodian TEXT NOT NULL DEFAULT ''", // As the user named it.
    R"(CREATE TABLE purges (
        import INTEGER PRIMARY KEY REFERENCES imports,
        time INTEGER NOT NULL,
        reviewer TEXT NOT NULL,
        detail TEXT NOT NULL, -- for the audit trail
        finished INTEGER) -- NULL until its last traces are gone
    )",
    R"(CREATE TABLE purged (
        number INTEGER PRIMARY KEY,
        id TEXT NOT NULL,
        import INTEGER NOT NULL REFERENCES imports))",
    R"(CREATE TABLE containers (
        id INTEGER PRIMARY KEY,
        import INTEGER NOT NULL REFERENCES imports,
        path TEXT NOT NULL,
        custodian TEXT NOT NULL,
        origin TEXT NOT NULL, -- the file on disk: itself, or the container that it is in
        digest BLOB NOT NULL, -- SHA-256 of that file
        document INTEGER, -- if a retry opened it, it is still the document that it was, and is counted as that
        original_block INTEGER, original_offset INTEGER, original_size INTEGER) -- kept if a retry would need it
    )",
    "CREATE INDEX containers_by_digest ON containers (digest, path)",
    // The mailbox or archive that it came from; or else the folder or file that was named for import.
    "ALTER TABLE sources ADD COLUMN origin TEXT NOT NULL DEFAULT ''",
    "UPDATE sources SET origin = (SELECT path FROM imports WHERE imports.id = import)",
    // If it came from a container: the digest of that file, and whether it could not be got out whole.
    "ALTER TABLE sources ADD COLUMN container BLOB",
    "ALTER TABLE sources ADD COLUMN incomplete INTEGER NOT NULL DEFAULT 0",
    "CREATE INDEX sources_by_container ON sources (container, path) WHERE container IS NOT NULL",
    // What an import passed over because an earlier one had taken it in.
    R"(CREATE TABLE repeated_sources (
        source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
        import INTEGER NOT NULL REFERENCES imports,
        custodian TEXT NOT NULL,
        origin TEXT NOT NULL,
        PRIMARY KEY (source, import)))",
    // Version 1 kept no such record. A finished import is taken to have passed over whatever earlier ones had from
    // the paths that it names, unless it has a source of its own there.
    R"(CREATE INDEX sources_by_path ON sources (replace(path, '\', '/')))",
    R"(WITH RECURSIVE named (later, origin, root, rest) AS (
            SELECT id, path, '', replace(path, '\', '/') || '; ' FROM imports WHERE finished IS NOT NULL
            UNION ALL SELECT later, origin, rtrim(substr(rest, 1, instr(rest, '; ') - 1), '/'),
                substr(rest, instr(rest, '; ') + 2) FROM named WHERE rest <> '')
        INSERT INTO repeated_sources SELECT DISTINCT id, later, custodian, named.origin FROM named CROSS JOIN sources
        WHERE root <> '' AND import < later
            AND replace(path, '\', '/') >= root AND replace(path, '\', '/') < root || '0'
            AND substr(path, length(root) + 1, 1) IN ('', '/', '\')
            AND later || ' ' || path NOT IN (SELECT import || ' ' || path FROM sources))",
    "DROP INDEX sources_by_path",
    R"(CREATE TABLE repeated_containers (
        container INTEGER NOT NULL REFERENCES containers ON DELETE CASCADE,
        import INTEGER NOT NULL REFERENCES imports,
        custodian TEXT NOT NULL,
        PRIMARY KEY (container, import)))",
    // Counted as items are met, apart from what is then stored of them.
    R"(CREATE TABLE findings (
        import INTEGER NOT NULL REFERENCES imports,
        custodian TEXT NOT NULL,
        origin TEXT NOT NULL,
        found INTEGER NOT NULL,
        PRIMARY KEY (import, custodian, origin)))",
    // Version 1 kept no such count, so it is taken from what was stored.
    R"(INSERT INTO findings
        SELECT import, custodian, origin, sum(items) FROM (
            SELECT import, custodian, origin, duplicates AS items FROM sources
            UNION ALL SELECT import, custodian, origin, 1 FROM documents JOIN sources ON sources.id = coalesce(
                (SELECT min(id) FROM sources WHERE document = number),
                (SELECT min(id) FROM sources WHERE document = family))) AS stored
        GROUP BY import, custodian, origin)",
    R"(CREATE TABLE labelled_ranges (
        document INTEGER NOT NULL REFERENCES documents,
        kind INTEGER NOT NULL,
        start INTEGER NOT NULL,
        length INTEGER NOT NULL,
        label TEXT NOT NULL))",
    "CREATE INDEX labelled_ranges_by_document ON labelled_ranges (document)",
    R"(CREATE TABLE page_images (
        document INTEGER NOT NULL REFERENCES documents,
        position INTEGER NOT NULL,
        image BLOB NOT NULL,
        PRIMARY KEY (document, position)))",
    // What a load file gave to a row that was already a document.
    R"(CREATE TABLE additions (
        document INTEGER NOT NULL REFERENCES documents,
        import INTEGER NOT NULL REFERENCES imports,
        pages BLOB NOT NULL, -- the digest of the paths of its page images
        changed_text INTEGER NOT NULL) -- 0 if it gave only pages, which a purge can take back
    )",
    "CREATE INDEX additions_by_document ON additions (document)",
    // When a retry changed a document's words, after which its earlier coding is of something else.
    "CREATE TABLE rereadings (document INTEGER NOT NULL, time INTEGER NOT NULL)",
};

const QStringList collectionVersion3{workstationTable};

} // namespace

const Schema& collectionSchema()
{
    static const Schema schema{"collection", 0x574E4331, {collectionVersion1, collectionVersion2, collectionVersion3}};
    return schema;
}

} // namespace winnow
