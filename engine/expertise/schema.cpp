#include "engine/expertise/schema.h"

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

} // namespace

const Schema& directorySchema()
{
    static const Schema schema{"firm directory", 0x574E4431, {firstFormat()}};
    return schema;
}

} // namespace winnow
