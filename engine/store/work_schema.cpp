#include "engine/store/copy.h"
#include "engine/store/schema.h"

namespace winnow {
namespace {

// Times are milliseconds since 1970 in UTC.

const QStringList workVersion1{
    R"(CREATE TABLE settings (
        name TEXT PRIMARY KEY,
        value TEXT NOT NULL))",
    R"(CREATE TABLE fields (
        name TEXT PRIMARY KEY,
        label TEXT NOT NULL,
        position INTEGER NOT NULL))",
    R"(CREATE TABLE choices (
        field TEXT NOT NULL REFERENCES fields,
        name TEXT NOT NULL,
        label TEXT NOT NULL,
        positive INTEGER NOT NULL, -- whether models learn it as an example of the field
        position INTEGER NOT NULL,
        PRIMARY KEY (field, name)))",
    "INSERT INTO fields VALUES ('responsive', 'Responsiveness', 1), ('privilege', 'Privilege', 2)",
    R"(INSERT INTO choices VALUES
        ('responsive', 'yes', 'Responsive', 1, 1),
        ('responsive', 'no', 'Not responsive', 0, 2),
        ('privilege', 'no', 'Not privileged', 0, 1),
        ('privilege', 'yes', 'Privileged', 1, 2),
        ('privilege', 'partly', 'Partly privileged', 1, 3))",
    R"(CREATE TABLE decisions (
        sequence INTEGER PRIMARY KEY,
        uuid TEXT NOT NULL UNIQUE,
        action TEXT NOT NULL, -- shared by the decisions that one save made, and one undo takes back
        reviewer TEXT NOT NULL,
        time INTEGER NOT NULL,
        document INTEGER NOT NULL,
        field TEXT NOT NULL REFERENCES fields,
        choice TEXT, -- NULL leaves the field blank
        origin TEXT NOT NULL,
        queue TEXT, -- the queue that served the document, if one did
        undoes TEXT REFERENCES decisions (uuid)))",
    R"(CREATE TRIGGER decisions_are_never_changed BEFORE UPDATE ON decisions
        BEGIN SELECT RAISE(ABORT, 'decisions are never changed'); END)",
    R"(CREATE TRIGGER decisions_are_never_deleted BEFORE DELETE ON decisions
        BEGIN SELECT RAISE(ABORT, 'decisions are never deleted'); END)",
    R"(CREATE TABLE occurrence_marks (
        id INTEGER PRIMARY KEY,
        reviewer TEXT NOT NULL,
        time INTEGER NOT NULL,
        document INTEGER NOT NULL,
        field TEXT NOT NULL REFERENCES fields,
        part TEXT NOT NULL,
        first_unit INTEGER NOT NULL,
        end_unit INTEGER NOT NULL,
        positive INTEGER) -- NULL takes an earlier mark back
    )",
    R"(CREATE TABLE saved_searches (
        name TEXT PRIMARY KEY,
        query TEXT NOT NULL))",
    R"(CREATE TABLE search_history (
        id INTEGER PRIMARY KEY,
        reviewer TEXT NOT NULL,
        time INTEGER NOT NULL,
        query TEXT NOT NULL))",
    R"(CREATE TABLE term_lists (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL,
        field TEXT NOT NULL REFERENCES fields, -- the coding by which its terms are judged
        highlighted INTEGER NOT NULL,
        removed INTEGER NOT NULL))",
    R"(CREATE TABLE term_versions (
        list INTEGER NOT NULL REFERENCES term_lists,
        number INTEGER NOT NULL,
        reviewer TEXT NOT NULL,
        time INTEGER NOT NULL,
        note TEXT NOT NULL,
        PRIMARY KEY (list, number)))",
    R"(CREATE TABLE terms (
        list INTEGER NOT NULL,
        version INTEGER NOT NULL,
        position INTEGER NOT NULL,
        label TEXT NOT NULL,
        text TEXT NOT NULL,
        enabled INTEGER NOT NULL,
        colour INTEGER NOT NULL,
        PRIMARY KEY (list, version, position),
        FOREIGN KEY (list, version) REFERENCES term_versions))",
    R"(CREATE TABLE samples (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL,
        query TEXT NOT NULL, -- the search that gave its population
        field TEXT NOT NULL REFERENCES fields,
        population INTEGER NOT NULL,
        seed INTEGER NOT NULL,
        reviewer TEXT NOT NULL,
        time INTEGER NOT NULL))",
    R"(CREATE TABLE sample_documents (
        sample INTEGER NOT NULL REFERENCES samples,
        position INTEGER NOT NULL,
        document INTEGER NOT NULL,
        PRIMARY KEY (sample, position)))",
};

const QStringList workVersion2{
    R"(CREATE TABLE events (
        id INTEGER PRIMARY KEY,
        time INTEGER NOT NULL,
        reviewer TEXT NOT NULL,
        kind TEXT NOT NULL,
        detail TEXT NOT NULL))",
    R"(CREATE TRIGGER events_are_never_changed BEFORE UPDATE ON events
        BEGIN SELECT RAISE(ABORT, 'events are never changed'); END)",
    R"(CREATE TRIGGER events_are_never_deleted BEFORE DELETE ON events
        BEGIN SELECT RAISE(ABORT, 'events are never deleted'); END)",
    // Decisions about these stay in the log, but are part of no coding, sample or training set.
    "CREATE TABLE purged_documents (document INTEGER PRIMARY KEY)",
    "ALTER TABLE fields ADD COLUMN kind TEXT NOT NULL DEFAULT 'single'",
    "ALTER TABLE fields ADD COLUMN propagation TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE fields ADD COLUMN retired INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE choices ADD COLUMN shortcut TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE choices ADD COLUMN needs TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE choices ADD COLUMN retired INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE decisions ADD COLUMN redoes TEXT REFERENCES decisions (uuid)",
    "UPDATE choices SET shortcut = CAST(position + CASE field WHEN 'privilege' THEN 2 ELSE 0 END AS TEXT)",
    "UPDATE choices SET needs = 'basis;subject_matter' WHERE field = 'privilege' AND positive = 1",
    R"(INSERT INTO fields (name, label, position, kind) VALUES
        ('basis', 'Basis', 3, 'multiple'),
        ('subject_matter', 'Subject matter', 4, 'text'),
        ('issues', 'Issues', 5, 'multiple'),
        ('flag', 'Flag', 6, 'single'),
        ('notes', 'Notes', 7, 'text'))",
    R"(INSERT INTO choices (field, name, label, positive, position, shortcut) VALUES
        ('basis', 'attorney_client', 'Attorney-client', 0, 1, '6'),
        ('basis', 'work_product', 'Work product', 0, 2, '7'),
        ('basis', 'common_interest', 'Common interest', 0, 3, '8'),
        ('issues', 'hot', 'Hot document', 0, 1, '9'),
        ('flag', 'yes', 'Flag for the lead', 0, 1, 'L'))",
    R"(CREATE TABLE passage_notes (
        id INTEGER PRIMARY KEY,
        reviewer TEXT NOT NULL,
        time INTEGER NOT NULL,
        document INTEGER NOT NULL,
        part TEXT NOT NULL,
        first_unit INTEGER NOT NULL,
        end_unit INTEGER NOT NULL,
        note TEXT NOT NULL) -- empty takes back the reviewer's earlier note on the passage
    )",
    "CREATE INDEX passage_notes_by_document ON passage_notes (document)",
    R"(CREATE TABLE queues (
        id TEXT PRIMARY KEY, -- as in decisions.queue
        name TEXT NOT NULL,
        query TEXT NOT NULL,
        field TEXT NOT NULL,
        model TEXT NOT NULL,
        ordering TEXT NOT NULL,
        position INTEGER NOT NULL,
        removed INTEGER NOT NULL))",
    R"(INSERT INTO queues VALUES
        ('prioritized', 'Responsiveness', 'has:words', 'responsive', 'responsive', 'best', 1, 0),
        ('privilege', 'Privilege pass', 'responsive:yes', 'privilege', 'privilege', 'best', 2, 0),
        ('no-text', 'No text', 'NOT has:words', 'responsive', 'responsive', 'date', 3, 0))",
    R"(CREATE TABLE seeds (
        id INTEGER PRIMARY KEY,
        model TEXT NOT NULL,
        kind TEXT NOT NULL,
        about TEXT NOT NULL,
        consent TEXT NOT NULL,
        reviewer TEXT NOT NULL,
        time INTEGER NOT NULL,
        removed INTEGER NOT NULL))",
    R"(CREATE TABLE seed_contents (
        seed INTEGER PRIMARY KEY REFERENCES seeds,
        content BLOB NOT NULL))",
    R"(CREATE TABLE validations (
        id INTEGER PRIMARY KEY,
        field TEXT NOT NULL,
        query TEXT NOT NULL,
        strata BLOB NOT NULL, -- a byte for each document
        target REAL NOT NULL,
        expected REAL NOT NULL,
        seed INTEGER NOT NULL,
        reviewer TEXT NOT NULL,
        time INTEGER NOT NULL,
        closed INTEGER))",
    R"(CREATE TABLE validation_documents (
        validation INTEGER NOT NULL REFERENCES validations,
        position INTEGER NOT NULL,
        document INTEGER NOT NULL,
        PRIMARY KEY (validation, position)))",
    R"(CREATE TRIGGER validations_are_never_deleted BEFORE DELETE ON validations
        BEGIN SELECT RAISE(ABORT, 'validations are never deleted'); END)",
    R"(CREATE TABLE role_marks (
        id INTEGER PRIMARY KEY,
        reviewer TEXT NOT NULL,
        time INTEGER NOT NULL,
        subject TEXT NOT NULL, -- a name form, an address, or "@" and a domain
        role TEXT NOT NULL, -- empty takes earlier marks back
        first_day TEXT NOT NULL, -- as in 2001-03-31, or empty for no limit
        last_day TEXT NOT NULL))",
    R"(CREATE TABLE name_edits (
        id INTEGER PRIMARY KEY,
        reviewer TEXT NOT NULL,
        time INTEGER NOT NULL,
        form TEXT NOT NULL,
        other TEXT NOT NULL) -- a form of the person to merge with, or empty to split the form off
    )",
    R"(CREATE TABLE redactions (
        id INTEGER PRIMARY KEY,
        reviewer TEXT NOT NULL,
        time INTEGER NOT NULL,
        document INTEGER NOT NULL,
        part INTEGER NOT NULL,
        first_unit INTEGER NOT NULL,
        end_unit INTEGER NOT NULL,
        digest BLOB NOT NULL) -- of the whole part, as it was when it was marked
    )",
    "CREATE INDEX redactions_by_document ON redactions (document)",
    R"(CREATE TABLE removed_redactions (
        redaction INTEGER PRIMARY KEY REFERENCES redactions,
        reviewer TEXT NOT NULL,
        time INTEGER NOT NULL))",
    R"(CREATE TABLE clearances (
        id INTEGER PRIMARY KEY,
        reviewer TEXT NOT NULL,
        time INTEGER NOT NULL,
        document INTEGER NOT NULL,
        kind TEXT NOT NULL,
        evidence BLOB NOT NULL, -- empty withdraws an earlier one
        reason TEXT NOT NULL))",
    R"(CREATE TABLE productions (
        number INTEGER PRIMARY KEY,
        clawback INTEGER NOT NULL,
        query TEXT NOT NULL,
        folder TEXT NOT NULL,
        reviewer TEXT NOT NULL,
        time INTEGER NOT NULL,
        last_redaction INTEGER NOT NULL,
        bates_range TEXT NOT NULL,
        documents INTEGER NOT NULL,
        text_only INTEGER NOT NULL,
        redacted INTEGER NOT NULL,
        withheld INTEGER NOT NULL,
        staging TEXT) -- where it was written; NULL once it is known to have reached its folder
    )",
    R"(CREATE TABLE bates_numbers (
        document INTEGER PRIMARY KEY,
        cited_as TEXT NOT NULL, -- the document's id
        production INTEGER NOT NULL REFERENCES productions,
        prefix TEXT NOT NULL,
        digits INTEGER NOT NULL,
        first_number INTEGER NOT NULL,
        pages INTEGER NOT NULL,
        UNIQUE (prefix, first_number)))",
    R"(CREATE TABLE sent_items (
        production INTEGER NOT NULL REFERENCES productions,
        position INTEGER NOT NULL,
        document INTEGER NOT NULL REFERENCES bates_numbers,
        form INTEGER NOT NULL,
        text_digest BLOB NOT NULL,
        PRIMARY KEY (production, position)))",
    "CREATE INDEX sent_items_by_document ON sent_items (document)",
    R"(CREATE TRIGGER productions_are_never_changed BEFORE UPDATE ON productions WHEN old.staging IS NULL
        BEGIN SELECT RAISE(ABORT, 'productions are never changed'); END)",
    R"(CREATE TRIGGER bates_numbers_are_never_changed BEFORE UPDATE ON bates_numbers
        BEGIN SELECT RAISE(ABORT, 'Bates numbers are never changed'); END)",
    R"(CREATE TRIGGER sent_items_are_never_changed BEFORE UPDATE ON sent_items
        BEGIN SELECT RAISE(ABORT, 'productions are never changed'); END)",
    // Its foreign keys then keep its production and its number too.
    R"(CREATE TRIGGER sent_items_are_never_deleted BEFORE DELETE ON sent_items
        WHEN (SELECT staging FROM productions WHERE number = old.production) IS NULL
        BEGIN SELECT RAISE(ABORT, 'productions are never deleted'); END)",
    R"(CREATE TABLE log_numbers (
        document INTEGER PRIMARY KEY,
        number INTEGER NOT NULL UNIQUE))",
    R"(CREATE TABLE log_descriptions (
        id INTEGER PRIMARY KEY,
        reviewer TEXT NOT NULL,
        time INTEGER NOT NULL,
        document INTEGER NOT NULL,
        description TEXT NOT NULL) -- empty goes back to the draft
    )",
};

const QStringList workVersion3{
    workstationTable,
    membersTable,
    // In a team: the uuids of the decisions on this document and field that had reached the workstation.
    "ALTER TABLE decisions ADD COLUMN saw TEXT",
    // Of a copy: the decisions that its server has yet to acknowledge.
    "CREATE TABLE outbox (sequence INTEGER PRIMARY KEY)",
};

} // namespace

const Schema& workSchema()
{
    static const Schema schema{"matter", 0x574E5731, {workVersion1, workVersion2, workVersion3}};
    return schema;
}

} // namespace winnow
