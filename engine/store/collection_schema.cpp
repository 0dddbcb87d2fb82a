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

} // namespace

const Schema& collectionSchema()
{
    static const Schema schema{"collection", 0x574E4331, {collectionVersion1}};
    return schema;
}

} // namespace winnow
