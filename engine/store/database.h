#pragma once

#include <QSqlDatabase>
#include <QSqlQuery>
#include <QStringList>
#include <QVariant>
#include <memory>
#include <optional>

namespace winnow {

/// A prepared SQL statement. It must not outlive its Database. Every failure throws Error.
class Statement {
public:
    Statement(const QSqlDatabase& database, const QString& sql);

    /// Runs the statement with one value per "?". Only an empty std::optional is NULL.
    template <typename... Values>
    Statement& run(const Values&... values)
    {
        [[maybe_unused]] int position = 0;
        (m_query->bindValue(position++, toVariant(values)), ...);
        return execute();
    }

    /// Moves to the next row of the result; false after the last.
    bool next();

    /// The first column of the first row, if there is one. The rest of the result is dropped.
    template <typename T>
    std::optional<T> single()
    {
        const auto value = next() ? maybe<T>(0) : std::nullopt;
        m_query->finish();
        return value;
    }

    QString text(int column) const { return m_query->value(column).toString(); }
    QByteArray bytes(int column) const { return m_query->value(column).toByteArray(); }
    int number(int column) const { return m_query->value(column).toInt(); }
    qint64 wideNumber(int column) const { return m_query->value(column).toLongLong(); }

    template <typename T>
    std::optional<T> maybe(int column) const
    {
        return m_query->isNull(column) ? std::nullopt : std::optional(m_query->value(column).value<T>());
    }

private:
    static QVariant toVariant(const QVariant& value) { return value; }
    static QVariant toVariant(const QString& value) { return value.isNull() ? QStringLiteral("") : value; }
    static QVariant toVariant(const char* value) { return QString(value); }
    static QVariant toVariant(const QByteArray& value) { return value.isNull() ? QByteArray("") : value; }
    template <typename T>
    static QVariant toVariant(const std::optional<T>& value)
    {
        return value ? toVariant(*value) : QVariant();
    }

    Statement& execute();
    [[noreturn]] void fail() const;

    std::unique_ptr<QSqlQuery> m_query;
    QString m_path;
};

/// What one kind of database file holds.
struct Schema {
    QString name;          ///< For messages: "collection".
    int applicationId = 0; ///< Marks the file as this kind.
    /// The statements that take the file from each format version to the next. Released steps never change.
    std::vector<QStringList> steps;
};

/// A connection to one SQLite file, for use on the thread that opened it. A commit is on disk when it returns.
class Database {
public:
    enum class Missing : bool { Refuse, Create };

    /// Opens the file and brings it up to the schema's version. A file of another kind or from a newer Winnow is
    /// refused untouched, with InputError.
    Database(const QString& path, const Schema& schema, Missing missing = Missing::Refuse);

    Statement prepare(const QString& sql) const { return {m_connection.database, sql}; }

    template <typename... Values>
    Statement run(const QString& sql, const Values&... values) const
    {
        Statement statement = prepare(sql);
        statement.run(values...);
        return statement;
    }

private:
    friend class Transaction;

    /// Qt keeps connections in a registry, by name; this owns one entry.
    struct Connection {
        Connection();
        ~Connection();
        Q_DISABLE_COPY_MOVE(Connection)

        QSqlDatabase database;
    };

    void upgrade(const Schema& schema);

    Connection m_connection;
};

/// Holds a database's write lock, and rolls back unless committed.
class Transaction {
public:
    explicit Transaction(Database& database);
    ~Transaction();
    Q_DISABLE_COPY_MOVE(Transaction)

    void commit();

private:
    Database& m_database;
    bool m_committed = false;
};

} // namespace winnow
