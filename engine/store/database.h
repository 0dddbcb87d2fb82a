#pragma once

#include <QStringList>
#include <QVariant>
#include <array>
#include <memory>
#include <optional>
#include <span>

namespace winnow {

class SqlLink;
class SqlQuery;

/// A prepared SQL statement. It must not outlive its connection. Every failure throws Error.
class Statement {
public:
    explicit Statement(std::shared_ptr<SqlQuery> query) : m_query(std::move(query)) {}

    /// Runs the statement with one value per "?". Only an empty std::optional is NULL.
    template <typename... Values>
    Statement& run(const Values&... values)
    {
        return runWith(std::array<QVariant, sizeof...(Values)>{toVariant(values)...});
    }
    /// Likewise; an invalid QVariant is NULL.
    Statement& runWith(std::span<const QVariant> values);

    /// Moves to the next row of the result; false after the last.
    bool next();

    /// The first column of the first row, if there is one. The rest of the result is dropped.
    template <typename T>
    std::optional<T> single()
    {
        const auto first = next() ? maybe<T>(0) : std::nullopt;
        finish();
        return first;
    }

    /// Invalid for NULL.
    QVariant value(int column) const;
    QString text(int column) const { return value(column).toString(); }
    QByteArray bytes(int column) const { return value(column).toByteArray(); }
    int number(int column) const { return value(column).toInt(); }
    qint64 wideNumber(int column) const { return value(column).toLongLong(); }

    template <typename T>
    std::optional<T> maybe(int column) const
    {
        const QVariant held = value(column);
        return held.isValid() ? std::optional(held.value<T>()) : std::nullopt;
    }

private:
    static QVariant toVariant(const QVariant& value) { return value; }
    static QVariant toVariant(const QByteArray& value) { return value; }
    static QVariant toVariant(const char* value) { return QString(value); }
    template <typename T>
    static QVariant toVariant(const std::optional<T>& value)
    {
        return value ? toVariant(*value) : QVariant();
    }

    void finish();

    std::shared_ptr<SqlQuery> m_query;
};

/// What one kind of database holds.
struct Schema {
    QString name;          ///< For messages: "collection".
    int applicationId = 0; ///< Marks a file as this kind.
    /// The statements that take a file from each format version to the next. Released steps never change.
    std::vector<QStringList> steps;
};

/// A connection to one record, for use on the thread that opened it. A commit is on disk when it returns.
///
/// The record is a SQLite file, or is on a PostgreSQL server. A file may be a workstation's copy of a server's record:
/// it then answers queries, while changes and whole transactions run on the server and are copied back.
class Database {
public:
    enum class Missing : bool { Refuse, Create };

    /// Opens a file and brings it up to the schema's version, or a server's address that starts "postgresql://". A
    /// record of another kind or from a newer Winnow is refused untouched, with InputError.
    Database(const QString& place, const Schema& schema, Missing missing = Missing::Refuse);
    explicit Database(std::shared_ptr<SqlLink> link) : m_link(std::move(link)) {}
    Q_DISABLE_COPY_MOVE(Database)

    Statement prepare(const QString& sql) const;

    template <typename... Values>
    Statement run(const QString& sql, const Values&... values) const
    {
        Statement statement = prepare(sql);
        statement.run(values...);
        return statement;
    }

    /// The same connection, but passing nothing on to a server.
    Database local() const;
    /// Of a copy, the address of its server's record. Otherwise empty.
    QString server() const;

private:
    friend class Transaction;

    std::shared_ptr<SqlLink> m_link;
};

/// Holds a database's write lock, and rolls back unless committed. A copy is first brought up to date.
class Transaction {
public:
    explicit Transaction(const Database& database);
    ~Transaction();
    Q_DISABLE_COPY_MOVE(Transaction)

    void commit();

private:
    std::shared_ptr<SqlLink> m_link;
    bool m_committed = false;
};

} // namespace winnow
