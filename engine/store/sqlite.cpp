#include "engine/store/sqlite.h"

#include "engine/store/sql_link.h"
#include "engine/text/disk.h"
#include "engine/text/error.h"
#include "engine/text/wording.h"

#include <QCoreApplication>
#include <QDir>
#include <QFileInfo>
#include <QSqlDatabase>
#include <QSqlError>
#include <QSqlQuery>
#include <QThread>
#include <atomic>
#include <qplatformdefs.h>

namespace winnow {
namespace {

/// Another connection held a lock for all of the five seconds that SQLite waits.
class FileBusy : public Error {
public:
    using Error::Error;
};

/// How often to wait for the write lock: for ten minutes, unless that would freeze the window.
int triesForLock()
{
    const QCoreApplication* program = QCoreApplication::instance();
    return program && program->thread() == QThread::currentThread() && program->inherits("QApplication") ? 1 : 120;
}

/// Tells a file from another that has taken its name. Empty if there is none.
std::optional<quint64> identityOf(const QString& path)
{
#ifdef Q_OS_UNIX
    QT_STATBUF about;
    return QT_STAT(QFile::encodeName(path).constData(), &about) == 0 ? std::optional<quint64>(about.st_ino)
                                                                     : std::nullopt;
#else
    return qHash(path); // An open file cannot be removed or replaced.
#endif
}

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
        enum : std::uint8_t { Busy = 5, InputOutput = 10, Corrupt = 11, NotADatabase = 26 };
        switch (error.nativeErrorCode().toInt() & 0xFF) {
        case Busy:
            throw FileBusy(QString("Another program is in the middle of a long change to %1, so nothing was saved. Try "
                                   "again when it has finished.")
                               .arg(QDir::toNativeSeparators(m_path)));
        case InputOutput:
            throw Error(message + noteOnFullDisk(m_path));
        case Corrupt:
            throw Error(message + " The file is damaged.");
        case NotADatabase:
            throw InputError(message);
        default:
            throw Error(message);
        }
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
        m_identity = identityOf(m_database.databaseName());
    }

    std::unique_ptr<SqlQuery> prepare(const QString& sql) override
    {
        return std::make_unique<SqliteQuery>(m_database, sql);
    }
    void begin() override
    {
        // SQLite would go on writing to a file that nobody can open again.
        if (identityOf(m_database.databaseName()) != m_identity)
            throw Error(QString("%1 has been moved, removed or replaced, so nothing was saved. Open it again.")
                            .arg(QDir::toNativeSeparators(m_database.databaseName())));
        runPatiently("BEGIN IMMEDIATE");
    }
    void commit() override { prepare("COMMIT")->run({}); }
    void rollback() override { m_database.rollback(); }

    void runPatiently(const QString& sql)
    {
        for (int tries = triesForLock();; QThread::msleep(10)) {
            try {
                return prepare(sql)->run({});
            } catch (const FileBusy&) {
                if (--tries == 0)
                    throw;
            }
        }
    }

private:
    QSqlDatabase m_database;
    std::optional<quint64> m_identity;
};

void upgrade(const Database& database, const Schema& schema)
{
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

std::shared_ptr<SqliteLink> linkTo(const QString& path, const QString& name, Database::Missing missing)
{
    if (const QString shown = QDir::toNativeSeparators(path); !QFileInfo(path).isFile()) {
        if (missing == Database::Missing::Refuse)
            throw InputError(QString("There is no %1 at %2.").arg(name, shown));
        QFile file(path);
        if (!file.open(QIODevice::Append, QFile::ReadOwner | QFile::WriteOwner))
            throw InputError(QString("Cannot create %1: %2.").arg(shown, file.errorString()));
    }
    auto link = std::make_shared<SqliteLink>();
    link->open(path);
    return link;
}

int versionOf(const Database& database, const QString& path, const Schema& schema, Database::Missing missing)
{
    const QString shown = QDir::toNativeSeparators(path);
    const auto ask = [&](const QString& sql) { return database.run(sql).single<int>().value_or(0); };
    const bool isNew = missing == Database::Missing::Create && ask("SELECT count(*) FROM sqlite_master") == 0;
    if (!isNew && ask("PRAGMA application_id") != schema.applicationId)
        throw InputError(QString("%1 is not a Winnow %2.").arg(shown, schema.name));
    const int version = ask("PRAGMA user_version");
    if (version > std::ssize(schema.steps))
        throw NewerFormat(QString("%1 was made by a newer Winnow. Update Winnow to open it.").arg(shown));
    return version;
}

} // namespace

std::shared_ptr<SqlLink> openSqlite(const QString& path, const Schema& schema, Database::Missing missing)
{
    const auto link = linkTo(path, schema.name, missing);
    const Database database(link);
    const int version = versionOf(database, path, schema, missing);
    database.run("PRAGMA synchronous = FULL");
    database.run("PRAGMA fullfsync = ON");
    database.run("PRAGMA foreign_keys = ON");
    database.run("PRAGMA recursive_triggers = ON"); // Or REPLACE would slip past the triggers that forbid deleting.
    if (version < std::ssize(schema.steps)) {
        link->runPatiently("PRAGMA journal_mode = WAL");
        upgrade(database, schema);
    }
    return link;
}

Database sqliteFile(const QString& path)
{
    return Database(linkTo(path, {}, Database::Missing::Create));
}

int formatOfFile(const QString& path, const Schema& schema)
{
    constexpr auto refuse = Database::Missing::Refuse;
    return versionOf(Database(linkTo(path, schema.name, refuse)), path, schema, refuse);
}

bool isOpenElsewhere(const QString& path)
{
    try {
        const Database file(linkTo(path, {}, Database::Missing::Refuse));
        file.run("PRAGMA busy_timeout = 0");
        file.run("PRAGMA locking_mode = EXCLUSIVE");
        file.run("BEGIN EXCLUSIVE");
        return false;
    } catch (const FileBusy&) {
        return true;
    } catch (const Error&) { // Locks are taken before anything is found to be damaged.
        return false;
    }
}

QStringList faultsInFile(const QString& path)
{
    const QString name = QFileInfo(path).fileName();
    QStringList faults;
    try {
        const Database file(linkTo(path, "file", Database::Missing::Refuse));
        for (Statement row = file.run("PRAGMA integrity_check(5)"); row.next();)
            if (row.text(0) != u"ok")
                faults << QString("%1 is damaged: %2.").arg(name, row.text(0).section("***", -1).simplified());
        Statement row = file.run(R"(SELECT "table", parent, count(*) FROM pragma_foreign_key_check GROUP BY 1, 2)");
        while (row.next())
            faults << QString("In %1, %2 has lost what %3 of %4 referred to.")
                          .arg(name, row.text(1), counted(row.number(2), "row"), row.text(0));
    } catch (const Error& error) {
        faults << error.message();
    }
    return faults;
}

void makeSelfContained(const Database& file)
{
    if (file.local().run("PRAGMA wal_checkpoint(TRUNCATE)").single<int>() != 0)
        throw Error("A new database could not be written out.");
}

} // namespace winnow
