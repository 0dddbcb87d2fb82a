#include "engine/expertise/schema.h"

#include "engine/store/copy.h"

namespace winnow {
namespace {

// Rows refer to each other by `number`, which no import changes. The tables of tags and teams hold what the firm's
// files say and nothing else, since an import replaces their rows.
QStringList firstFormat()
{
    return {
        R"(CREATE TABLE practices (
            number INTEGER PRIMARY KEY,
            folded_name TEXT NOT NULL UNIQUE,
            name TEXT NOT NULL,
            description TEXT NOT NULL DEFAULT '',
            listed INTEGER NOT NULL DEFAULT 0) -- 0 if only tags name it
        )",
        R"(CREATE TABLE attorneys (
            number INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            name TEXT NOT NULL DEFAULT '',
            bio TEXT NOT NULL DEFAULT ''))",
        R"(CREATE TABLE matters (
            number INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            narrative TEXT NOT NULL DEFAULT ''))",
        R"(CREATE TABLE attorney_practices (
            attorney INTEGER NOT NULL REFERENCES attorneys,
            practice INTEGER NOT NULL REFERENCES practices,
            position INTEGER NOT NULL,
            PRIMARY KEY (attorney, practice)))",
        R"(CREATE TABLE matter_practices (
            matter INTEGER NOT NULL REFERENCES matters,
            practice INTEGER NOT NULL REFERENCES practices,
            position INTEGER NOT NULL,
            PRIMARY KEY (matter, practice)))",
        R"(CREATE TABLE team_members (
            matter INTEGER NOT NULL REFERENCES matters,
            member TEXT NOT NULL, -- the id or name, as the file gave it
            position INTEGER NOT NULL,
            attorney INTEGER REFERENCES attorneys, -- NULL while the member is unknown or ambiguous
            PRIMARY KEY (matter, member)))",
    };
}

// Lists of offices, industries and languages are kept as the files give them, with semicolons.
QStringList secondFormat()
{
    QStringList steps{
        "ALTER TABLE practices ADD COLUMN parent INTEGER REFERENCES practices",
        "ALTER TABLE attorneys ADD COLUMN departed INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE matters ADD COLUMN publishable INTEGER NOT NULL DEFAULT 0",
        R"(CREATE TABLE corrections ( -- only added to; the last on each question stands
            number INTEGER PRIMARY KEY,
            kind TEXT NOT NULL, -- attorney or matter
            entry INTEGER NOT NULL, -- its number
            practice TEXT NOT NULL, -- a name; empty for the mark, departed or publishable
            verdict INTEGER, -- NULL takes the earlier ones back
            author TEXT NOT NULL,
            time TEXT NOT NULL))",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    };
    for (const QString column : {"title", "email", "office", "industry", "languages"})
        steps << QString("ALTER TABLE attorneys ADD COLUMN %1 TEXT NOT NULL DEFAULT ''").arg(column);
    for (const QString column : {"title", "client", "office", "industry"})
        steps << QString("ALTER TABLE matters ADD COLUMN %1 TEXT NOT NULL DEFAULT ''").arg(column);
    return steps;
}

QStringList thirdFormat()
{
    return {workstationTable, membersTable,
            // 1 if the firm's file says so outright. One that is silent leaves a matter unpublishable too.
            "ALTER TABLE matters ADD COLUMN confidential INTEGER NOT NULL DEFAULT 0"};
}

} // namespace

const Schema& directorySchema()
{
    static const Schema schema{"firm directory", 0x574E4431, {firstFormat(), secondFormat(), thirdFormat()}};
    return schema;
}

} // namespace winnow
