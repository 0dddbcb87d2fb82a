#include "engine/store/copy.h"
#include "engine/store/server.h"
#include "engine/store/sql_link.h"

#include <QRegularExpression>

namespace winnow {
namespace {

/// Whether the file is a copy is asked at each write, under its lock, since another process may have just made it one.
class ThroughLink : public SqlLink {
public:
    ThroughLink(std::shared_ptr<SqlLink> file, const Schema& schema) : m_file(std::move(file)), m_schema(schema) {}

    std::unique_ptr<SqlQuery> prepare(const QString& sql) override;
    std::shared_ptr<SqlLink> file() override { return m_file; }

    bool isWriting() const { return m_writing != nullptr; }
    SqlLink& current() const { return m_writing ? *m_writing : *m_file; }

    void begin() override
    {
        const Database file(m_file);
        if (!m_server) {
            m_file->begin();
            m_writing = m_file.get();
        }
        try {
            const QString address = file.server();
            if (address.isEmpty())
                return;
            rollback();
            checkReachable(ServerAddress::from(address));
            if (!m_server)
                m_server = openServer(ServerAddress::from(address), &m_schema);
            m_server->begin();
            m_writing = m_server.get();
            refreshFrom(Database(m_server), file);
        } catch (const Error&) {
            rollback();
            throw;
        }
    }

    void commit() override
    {
        m_writing->commit();
        if (std::exchange(m_writing, nullptr) == m_file.get())
            return;
        try {
            refreshCopy(Database(m_file));
        } catch (const Error& error) {
            throw Error("The change was made on the server, but has not yet reached this computer. " + error.message());
        }
    }

    void rollback() override
    {
        if (m_writing)
            std::exchange(m_writing, nullptr)->rollback();
    }

private:
    std::shared_ptr<SqlLink> m_file;
    const Schema& m_schema;
    std::shared_ptr<SqlLink> m_server;
    SqlLink* m_writing = nullptr; ///< The one of the two that has a transaction open.
};

class ThroughQuery : public SqlQuery {
public:
    ThroughQuery(ThroughLink& link, QString sql) : m_link(link), m_sql(std::move(sql)) {}

    void run(std::span<const QVariant> values) override
    {
        static const QRegularExpression change(R"(\A\s*(INSERT|UPDATE|DELETE|REPLACE)\b)");
        if (m_link.isWriting() || !m_sql.contains(change))
            return runWhereDue(values);
        m_link.begin();
        try {
            runWhereDue(values);
            m_query->finish();
            m_link.commit();
        } catch (const Error&) {
            m_link.rollback();
            throw;
        }
    }

    bool next() override { return m_query->next(); }
    QVariant value(int column) const override { return m_query->value(column); }
    void finish() override { m_query->finish(); }

private:
    void runWhereDue(std::span<const QVariant> values)
    {
        if (m_preparedOn != &m_link.current()) {
            m_query = m_link.current().prepare(m_sql);
            m_preparedOn = &m_link.current();
        }
        m_query->run(values);
    }

    ThroughLink& m_link;
    QString m_sql;
    std::unique_ptr<SqlQuery> m_query;
    SqlLink* m_preparedOn = nullptr;
};

std::unique_ptr<SqlQuery> ThroughLink::prepare(const QString& sql)
{
    return std::make_unique<ThroughQuery>(*this, sql);
}

} // namespace

std::shared_ptr<SqlLink> writingThrough(std::shared_ptr<SqlLink> file, const Schema& schema)
{
    const bool canBeCopy =
        std::ranges::any_of(schema.steps, [](const QStringList& step) { return step.contains(workstationTable); });
    return canBeCopy ? std::make_shared<ThroughLink>(std::move(file), schema) : file;
}

} // namespace winnow
