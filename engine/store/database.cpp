#include "engine/store/database.h"

#include "engine/text/error.h"

#include <QDir>
#include <QFileInfo>
#include <QSqlError>
#include <atomic>

namespace winnow {

Statement::Statement(const QSqlDatabase& database, const QString& sql)
    : m_query(std::make_unique<QSqlQuery>(database)), m_path(database.databaseName())
{
    m_query->setForwardOnly(true);
    if (!m_query->prepare(sql))
        fail();
}

Statement& Statement::execute()
{
    if (!m_query->exec())
        fail();
    return *this;
}

bool Statement::next()
{
    if (m_query->next())
        return true;
    if (m_query->lastError().isValid())
        fail();
    return false;
}

void Statement::fail() const
{
    const QSqlError error = m_query->lastError();
    const QString cause = error.databaseText().isEmpty() ? error.text() : error.databaseText();
    const QString message = QString("Cannot use %1: %2.").arg(QDir::toNativeSeparators(m_path), cause);
    if (const QString notADatabase = "26"; error.nativeErrorCode() == notADatabase)
        throw InputError(message);
    throw Error(message);
}

Database::Connection::Connection()
{
    static std::atomic<quint64> opened = 0;
    database = QSqlDatabase::addDatabase("QSQLITE", QString("winnow-%1").arg(++opened));
}

Database::Connection::~Connection()
{
    const QString name = database.connectionName();
    database = {};
    QSqlDatabase::removeDatabase(name);
}

Database::Database(const QString& path, const Schema& schema, Missing missing)
{
    const QString shown = QDir::toNativeSeparators(path);
    if (!QFileInfo(path).isFile()) {
        if (missing == Missing::Refuse)
            throw InputError(QString("There is no %1 at %2.").arg(schema.name, shown));
        QFile file(path);
        if (!file.open(QIODevice::Append, QFile::ReadOwner | QFile::WriteOwner))
            throw InputError(QString("Cannot create %1: %2.").arg(shown, file.errorString()));
    }
    m_connection.database.setDatabaseName(QFileInfo(path).absoluteFilePath());
    if (!m_connection.database.open())
        throw Error(QString("Cannot open %1: %2.").arg(shown, m_connection.database.lastError().databaseText()));

    const auto ask = [this](const QString& sql) { return run(sql).single<int>().value_or(0); };
    const bool isNew = missing == Missing::Create && ask("SELECT count(*) FROM sqlite_master") == 0;
    if (!isNew && ask("PRAGMA application_id") != schema.applicationId)
        throw InputError(QString("%1 is not a Winnow %2.").arg(shown, schema.name));
    const int version = ask("PRAGMA user_version");
    if (version > std::ssize(schema.steps))
        throw InputError(QString("%1 was made by a newer Winnow. Update Winnow to open it.").arg(shown));

    run("PRAGMA synchronous = FULL");
    run("PRAGMA fullfsync = ON");
    run("PRAGMA foreign_keys = ON");
    run("PRAGMA recursive_triggers = ON"); // Or REPLACE would slip past the triggers that forbid deleting.
    if (version < std::ssize(schema.steps))
        upgrade(schema);
}

void Database::upgrade(const Schema& schema)
{
    run("PRAGMA journal_mode = WAL");
    Transaction transaction(*this);
    // Read again under the lock: another process may have got here first.
    for (auto step = run("PRAGMA user_version").single<size_t>().value_or(0); step < schema.steps.size(); ++step)
        for (const QString& sql : schema.steps[step])
            run(sql);
    run(QString("PRAGMA application_id = %1").arg(schema.applicationId));
    run(QString("PRAGMA user_version = %1").arg(schema.steps.size()));
    transaction.commit();
}

Transaction::Transaction(Database& database) : m_database(database)
{
    database.run("BEGIN IMMEDIATE");
}

Transaction::~Transaction()
{
    if (!m_committed)
        m_database.m_connection.database.rollback();
}

void Transaction::commit()
{
    m_database.run("COMMIT");
    m_committed = true;
}

} // namespace winnow
