#include "engine/store/copy.h"
#include "engine/store/sql_link.h"

namespace winnow {

Statement& Statement::runWith(std::span<const QVariant> values)
{
    m_query->run(values);
    return *this;
}

bool Statement::next()
{
    return m_query->next();
}

QVariant Statement::value(int column) const
{
    return m_query->value(column);
}

void Statement::finish()
{
    m_query->finish();
}

Database::Database(const QString& path, const Schema& schema, Missing missing)
    : m_link(writingThrough(openSqlite(path, schema, missing), schema))
{
}

Statement Database::prepare(const QString& sql) const
{
    return Statement(m_link->prepare(sql));
}

Database Database::local() const
{
    return Database(m_link->file() ? m_link->file() : m_link);
}

QString Database::server() const
{
    return workstationSetting(*this, addressSetting);
}

Transaction::Transaction(const Database& database) : m_link(database.m_link)
{
    m_link->begin();
}

Transaction::~Transaction()
{
    if (!m_committed)
        m_link->rollback();
}

void Transaction::commit()
{
    m_link->commit();
    m_committed = true;
}

} // namespace winnow
