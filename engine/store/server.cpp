#include "engine/store/server.h"

#include "engine/store/schema.h"
#include "engine/store/sql_link.h"

#include <QHash>
#include <libpq-fe.h>
#include <map>
#include <mutex>

namespace winnow {
namespace {

using Connection = std::unique_ptr<PGconn, decltype([](PGconn* connection) { PQfinish(connection); })>;
using Result = std::unique_ptr<PGresult, decltype([](PGresult* result) { PQclear(result); })>;

constexpr Oid bytesType = 17;

/// By address.
struct Pool {
    std::mutex mutex;
    std::map<QString, Connection> idle;
    QHash<QString, QString> failures;
};

Pool& pool()
{
    static Pool shared;
    return shared;
}

[[noreturn]] void failToReach(const ServerAddress& address, const PGconn* connection)
{
    const QString cause =
        QString::fromUtf8(PQerrorMessage(connection)).section('\n', 0, 0).section("failed: ", -1).remove("FATAL: ");
    const bool wantsPassword = PQconnectionNeedsPassword(connection) || cause.contains("password");
    const QString message =
        QString("Cannot use %1: %2%3")
            .arg(address.text(), PQconnectionNeedsPassword(connection) ? "it needs your password" : cause.simplified(),
                 cause.endsWith('.') ? "" : ".");
    const std::lock_guard lock(pool().mutex);
    throw ServerUnreachable(pool().failures[address.text()] = message, wantsPassword);
}

Connection connectTo(const ServerAddress& address, const QString& password = {})
{
    const std::pair<const char*, QByteArray> settings[] = {
        {"host", address.host.toUtf8()},  {"port", QByteArray::number(address.port)},
        {"user", address.login.toUtf8()}, {"dbname", address.database.toUtf8()},
        {"password", password.toUtf8()},  {"sslmode", address.isThisComputer() ? "disable" : "verify-full"},
        {"gssencmode", "disable"}, // It would take the place of TLS.
        {"client_encoding", "UTF8"},      {"application_name", "Winnow"},
        {"connect_timeout", "5"},         {"keepalives_idle", "5"},
        {"keepalives_interval", "2"},     {"keepalives_count", "3"},
        {"tcp_user_timeout", "10000"}};
    std::array<const char*, std::size(settings) + 1> names{}, values{};
    for (size_t place = 0; place < std::size(settings); ++place) {
        names[place] = settings[place].first;
        values[place] = settings[place].second.constData();
    }
    Connection connection(PQconnectdbParams(names.data(), values.data(), 0));
    if (PQstatus(connection.get()) != CONNECTION_OK)
        failToReach(address, connection.get());
    PQsetNoticeProcessor(connection.get(), [](void*, const char*) {}, nullptr);
    const std::lock_guard lock(pool().mutex);
    pool().failures.remove(address.text());
    return connection;
}

Connection borrow(const ServerAddress& address)
{
    std::unique_lock lock(pool().mutex);
    Connection idle = std::move(pool().idle[address.text()]);
    lock.unlock();
    // A server that has gone has left a farewell to be read, and then the end of the stream.
    if (idle && PQconsumeInput(idle.get()) && PQconsumeInput(idle.get()))
        return idle;
    return connectTo(address);
}

void giveBack(const ServerAddress& address, Connection connection)
{
    if (PQtransactionStatus(connection.get()) != PQTRANS_IDLE)
        return;
    const std::lock_guard lock(pool().mutex);
    pool().failures.remove(address.text());
    pool().idle[address.text()] = std::move(connection);
}

/// "$1", "$2"... in place of each "?". Users' text is only ever a value, so SQL that has values has no other "?".
QByteArray numbered(const QString& sql, size_t values)
{
    QByteArray result;
    for (size_t number = 0; const char letter : sql.toUtf8())
        if (letter == '?' && values > 0)
            result += '$' + QByteArray::number(qint64(++number));
        else
            result += letter;
    return result;
}

class ServerLink : public SqlLink {
public:
    ServerLink(ServerAddress address, const Schema* schema) : m_address(std::move(address)), m_schema(schema) {}

    Result execute(const QString& sql, std::span<const QVariant> values = {})
    {
        std::vector<QByteArray> held;
        std::vector<const char*> data;
        std::vector<Oid> types;
        std::vector<int> sizes, binary;
        for (const QVariant& value : values) {
            const bool isBytes = value.typeId() == QMetaType::QByteArray;
            const QVariant plain = value.typeId() == QMetaType::Bool ? value.toInt() : value; // As SQLite stores it.
            const QByteArray& bytes = held.emplace_back(isBytes ? plain.toByteArray() : plain.toString().toUtf8());
            if (!isBytes && bytes.contains('\0'))
                throw InputError("A server cannot store text that has a null character in it.");
            data.push_back(value.isValid() ? bytes.constData() : nullptr);
            types.push_back(isBytes ? bytesType : 0);
            sizes.push_back(int(bytes.size()));
            binary.push_back(isBytes ? 1 : 0);
        }
        Connection borrowed = m_held ? nullptr : borrow(m_address);
        PGconn* connection = m_held ? m_held.get() : borrowed.get();
        const QByteArray text = numbered(sql, values.size());
        Result result(values.empty() ? PQexec(connection, text)
                                     : PQexecParams(connection, text, int(values.size()), types.data(), data.data(),
                                                    sizes.data(), binary.data(), 0));
        if (PQstatus(connection) != CONNECTION_OK)
            failToReach(m_address, connection);
        if (borrowed)
            giveBack(m_address, std::move(borrowed));
        if (const ExecStatusType status = PQresultStatus(result.get());
            status != PGRES_COMMAND_OK && status != PGRES_TUPLES_OK)
            fail(result.get());
        return result;
    }

    std::unique_ptr<SqlQuery> prepare(const QString& sql) override;

    void begin() override
    {
        if (m_held)
            throw Error("A transaction is already open.");
        m_held = borrow(m_address);
        try {
            // A writer who falls silent would hold up everyone's decisions. An import may, and holds up none.
            execute(m_schema ? QString("BEGIN; SELECT begin_writing(%1, '%2')")
                                   .arg(m_schema->applicationId)
                                   .arg(m_schema == &collectionSchema() ? "0" : "2min")
                             : QString("BEGIN ISOLATION LEVEL REPEATABLE READ"));
        } catch (const Error&) {
            rollback();
            throw;
        }
    }

    void commit() override
    {
        if (PQtransactionStatus(m_held.get()) == PQTRANS_INERROR) // COMMIT would roll back, and report success.
            throw Error("The server refused a part of the change, so none of it was made.");
        execute("COMMIT");
        giveBack(m_address, std::move(m_held));
    }

    void rollback() override
    {
        if (!m_held)
            return;
        PQclear(PQexec(m_held.get(), "ROLLBACK"));
        giveBack(m_address, std::move(m_held));
    }

private:
    [[noreturn]] void fail(const PGresult* result) const
    {
        const QByteArray state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
        const QString cause = QString::fromUtf8(PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY));
        if (constexpr auto raised = "P0001"; state == raised && cause.endsWith('.'))
            throw InputError(cause);
        if (constexpr auto waitedTooLong = "55P03"; state == waitedTooLong)
            throw ServerUnreachable(QString("%1 is busy with someone's change. Try again.").arg(m_address.text()),
                                    false);
        if (constexpr auto forbidden = "42501"; state == forbidden)
            throw InputError(
                QString("The server does not allow %1 to do that (%2). Ask the lead.").arg(m_address.login, cause));
        throw Error(QString("Cannot use %1: %2.").arg(m_address.text(), cause));
    }

    ServerAddress m_address;
    const Schema* m_schema;
    Connection m_held; ///< During a transaction.
};

class ServerQuery : public SqlQuery {
public:
    ServerQuery(ServerLink& link, QString sql) : m_link(link), m_sql(std::move(sql)) {}

    void run(std::span<const QVariant> values) override
    {
        m_result = m_link.execute(m_sql, values);
        m_row = -1;
    }
    bool next() override { return ++m_row < PQntuples(m_result.get()); }
    void finish() override { m_result = nullptr; }

    QVariant value(int column) const override
    {
        if (PQgetisnull(m_result.get(), m_row, column))
            return {};
        const QByteArray text = QByteArray::fromRawData(PQgetvalue(m_result.get(), m_row, column),
                                                        PQgetlength(m_result.get(), m_row, column));
        constexpr Oid booleanType = 16, wideNumberType = 20, realType = 701;
        switch (PQftype(m_result.get(), column)) {
        case bytesType: {
            size_t size = 0;
            const std::unique_ptr<unsigned char, decltype(&PQfreemem)> bytes(
                PQunescapeBytea(reinterpret_cast<const unsigned char*>(text.constData()), &size), PQfreemem);
            if (!bytes)
                throw std::bad_alloc();
            return QByteArray(reinterpret_cast<const char*>(bytes.get()), qsizetype(size));
        }
        case booleanType:
            return int(text == "t");
        case wideNumberType:
            return text.toLongLong();
        case realType:
            return text.toDouble();
        default:
            return QString::fromUtf8(text);
        }
    }

private:
    ServerLink& m_link;
    QString m_sql;
    Result m_result;
    int m_row = -1;
};

std::unique_ptr<SqlQuery> ServerLink::prepare(const QString& sql)
{
    return std::make_unique<ServerQuery>(*this, sql);
}

} // namespace

std::shared_ptr<SqlLink> openServer(const ServerAddress& address, const Schema* schema)
{
    return std::make_shared<ServerLink>(address, schema);
}

void checkReachable(const ServerAddress& address)
{
    const std::lock_guard lock(pool().mutex);
    if (pool().failures.contains(address.text()))
        throw ServerUnreachable("That needs the server. " + pool().failures[address.text()], false);
}

void tryLogin(const ServerAddress& address, const QString& password)
{
    connectTo(address, password);
}

void closeIdleConnections()
{
    const std::lock_guard lock(pool().mutex);
    pool().idle.clear();
}

QString passwordVerifier(const ServerAddress& address, const QString& password)
{
    Connection connection = borrow(address);
    const std::unique_ptr<char, decltype(&PQfreemem)> verifier(
        PQencryptPasswordConn(connection.get(), password.toUtf8(), "", "scram-sha-256"), PQfreemem);
    giveBack(address, std::move(connection));
    if (!verifier)
        throw Error("The password could not be encrypted.");
    return QString::fromUtf8(verifier.get());
}

void checkFormat(const Database& server, const Schema& schema)
{
    const auto version =
        server.run("SELECT to_regclass('formats')").single<QString>()
            ? server.run("SELECT version FROM formats WHERE id = ?", schema.applicationId).single<size_t>()
            : std::nullopt;
    if (!version)
        throw InputError(QString("What is at that address is not a Winnow %1.").arg(schema.name));
    if (*version > schema.steps.size())
        throw InputError(QString("The team's %1 is from a newer Winnow. Update Winnow to use it.").arg(schema.name));
}

} // namespace winnow
