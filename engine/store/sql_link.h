#pragma once

#include "engine/store/database.h"

namespace winnow {

/// One statement, as one kind of database runs it.
class SqlQuery {
public:
    virtual ~SqlQuery() = default;

    virtual void run(std::span<const QVariant> values) = 0;
    virtual bool next() = 0;
    /// Invalid for NULL.
    virtual QVariant value(int column) const = 0;
    /// Drops the rest of the result.
    virtual void finish() = 0;
};

/// What is behind a Database: a file, a server, or a file that is a copy of a server's record.
class SqlLink {
public:
    virtual ~SqlLink() = default;

    virtual std::unique_ptr<SqlQuery> prepare(const QString& sql) = 0;
    /// Waits until nobody else is writing.
    virtual void begin() = 0;
    virtual void commit() = 0;
    /// Never throws.
    virtual void rollback() = 0;
    /// The file alone; null if that is this link, or if there is none.
    virtual std::shared_ptr<SqlLink> file() { return nullptr; }
};

/// Opens a SQLite file, and brings it up to the schema's version.
std::shared_ptr<SqlLink> openSqlite(const QString& path, const Schema& schema, Database::Missing missing);

/// The same file, but while it is a copy, what is written to it goes to its server and is then copied back.
std::shared_ptr<SqlLink> writingThrough(std::shared_ptr<SqlLink> file, const Schema& schema);

} // namespace winnow
