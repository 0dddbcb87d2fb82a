#include "engine/store/sql_link.h"
#include "engine/text/error.h"

#include <QDir>
#include <QFileInfo>
#include <QSqlDatabase>
#include <QSqlError>
#include <QSqlQuery>
#include <atomic>

namespace winnow {
namespace {

class SqliteQuery : public SqlQuery {
public:
    SqliteQuery(const QSqlDatabase& database, const QString& sql) : m_query(database), m_path(database.databaseName())
    {
        m_query.setForwardOnly(true);
        if (!m_query.prepare(sql))
            fail();
    }

    void run(std::span<const QVariant> values) override
    {
        // Qt would store a null string, or null bytes, as NULL.
        for (int position = 0; const QVariant& value : values)
            if (value.typeId() == QMetaType::QString && value.toString().isNull())
                m_query.bindValue(position++, QStringLiteral(""));
            else if (value.typeId() == QMetaType::QByteArray && value.toByteArray().isNull())
                m_query.bindValue(position++, QByteArray(""));
            else
                m_query.bindValue(position++, value);
        if (!m_query.exec())
            fail();
    }

    bool next() override
    {
        if (m_query.next())
            return true;
        if (m_query.lastError().isValid())
            fail();
        return false;
    }

    QVariant value(int column) const override
    {
        const QVariant held = m_query.value(column);
        return held.isNull() ? QVariant() : held;
    }

    void finish() override { m_query.finish(); }

private:
    [[noreturn]] void fail() const
    {
        const QSqlError error = m_query.lastError();
        const QString cause = error.databaseText().isEmpty() ? error.text() : error.databaseText();
        const QString message = QString("Cannot use %1: %2.").arg(QDir::toNativeSeparators(m_path), cause);
        if (const QString notADatabase = "26"; error.nativeErrorCode() == notADatabase)
            throw InputError(message);
        throw Error(message);
    }

    QSqlQuery m_query;
    QString m_path;
};

/// Qt keeps connections in a registry, by name; this owns one entry.
class SqliteLink : public SqlLink {
public:
    SqliteLink()
    {
        static std::atomic<quint64> opened = 0;
        m_database = QSqlDatabase::addDatabase("QSQLITE", QString("winnow-%1").arg(++opened));
    }
    ~SqliteLink() override
    {
        const QString name = m_database.connectionName();
        m_database = {};
        QSqlDatabase::removeDatabase(name);
    }
    Q_DISABLE_COPY_MOVE(SqliteLink)

    void open(const QString& path)
    {
        m_database.setDatabaseName(QFileInfo(path).absoluteFilePath());
        if (!m_database.open())
            throw Error(QString("Cannot open %1: %2.")
                            .arg(QDir::toNativeSeparators(path), m_database.lastError().databaseText()));
    }

    std::unique_ptr<SqlQuery> prepare(const QString& sql) override
    {
        return std::make_unique<SqliteQuery>(m_database, sql);
    }
    void begin() override { prepare("BEGIN IMMEDIATE")->run({}); }
    void commit() override { prepare("COMMIT")->run({}); }
    void rollback() override { m_database.rollback(); }

private:
    QSqlDatabase m_database;
};

void upgrade(const Database& database, const Schema& schema)
{
    database.run("PRAGMA journal_mode = WAL");
    Transaction transaction(database);
    // Read again under the lock: another process may have got here first.
    for (auto step = database.run("PRAGMA user_version").single<size_t>().value_or(0); step < schema.steps.size();
         ++step)
        for (const QString& sql : schema.steps[step])
            database.run(sql);
    database.run(QString("PRAGMA application_id = %1").arg(schema.applicationId));
    database.run(QString("PRAGMA user_version = %1").arg(schema.steps.size()));
    transaction.commit();
}

} // namespace

std::shared_ptr<SqlLink> openSqlite(const QString& path, const Schema& schema, Database::Missing missing)
{
    const QString shown = QDir::toNativeSeparators(path);
    if (!QFileInfo(path).isFile()) {
        if (missing == Database::Missing::Refuse)
            throw InputError(QString("There is no %1 at %2.").arg(schema.name, shown));
        QFile file(path);
        if (!file.open(QIODevice::Append, QFile::ReadOwner | QFile::WriteOwner))
            throw InputError(QString("Cannot create %1: %2.").arg(shown, file.errorString()));
    }
    const auto link = std::make_shared<SqliteLink>();
    link->open(path);
    const Database database(link);

    const auto ask = [&](const QString& sql) { return database.run(sql).single<int>().value_or(0); };
    const bool isNew = missing == Database::Missing::Create && ask("SELECT count(*) FROM sqlite_master") == 0;
    if (!isNew && ask("PRAGMA application_id") != schema.applicationId)
        throw InputError(QString("%1 is not a Winnow %2.").arg(shown, schema.name));
    const int version = ask("PRAGMA user_version");
    if (version > std::ssize(schema.steps))
        throw InputError(QString("%1 was made by a newer Winnow. Update Winnow to open it.").arg(shown));

    database.run("PRAGMA synchronous = FULL");
    database.run("PRAGMA fullfsync = ON");
    database.run("PRAGMA foreign_keys = ON");
    database.run("PRAGMA recursive_triggers = ON"); // Or REPLACE would slip past the triggers that forbid deleting.
    if (version < std::ssize(schema.steps))
        upgrade(database, schema);
    return link;
}

} // namespace winnow
