#pragma once

#include "engine/store/collection_writer.h"
#include "engine/store/copy.h"
#include "engine/store/schema.h"
#include "engine/store/work.h"
#include "engine/team/exchange.h"
#include "engine/team/members.h"
#include "tests/support/server.h"

#include <map>

namespace winnow::test {

/// Whether CTest is running the store's tests for the second time, on a server.
inline const bool isOnPostgreSql = qEnvironmentVariableIsSet("WINNOW_TEST_POSTGRESQL");

inline TestServer& sharedServer()
{
    static TestServer server;
    return server;
}

/// Every row of a file's shared tables, in order, with the log unnumbered.
inline QStringList rowsOf(const Database& file)
{
    QStringList rows;
    for (const SharedTable& table : sharedTables(file)) {
        const QStringList columns = table.columns.mid(table.name == "decisions" ? 1 : 0);
        for (Statement row =
                 file.local().run("SELECT quote(" + columns.join(") || ' ' || quote(") + ") FROM " + table.name);
             row.next();)
            rows << table.name + ' ' + row.text(0);
    }
    rows.sort();
    return rows;
}

inline void addDocuments(Collection& collection, int count)
{
    CollectionWriter writer(collection, "DOC");
    writer.beginImport("source", {});
    for (int added = 0; added < count; ++added)
        writer.add({{}}, {}, {});
    writer.finish();
}

/// A matter's record with some empty documents: two SQLite files, or a server's database with a copy for each person.
class TestRecord : public Scratch {
public:
    explicit TestRecord(int documents = 10, bool isShared = isOnPostgreSql)
    {
        Collection collection(path("collection.db"), Database::Missing::Create);
        const Database work(path("ann.db"), workSchema(), Database::Missing::Create);
        if (documents > 0)
            addDocuments(collection, documents);
        if (!isShared)
            return;
        m_name = sharedServer().newName();
        publishRecord({{work.local(), workSchema()}, {collection.database().local(), collectionSchema()}},
                      sharedServer().address("ann", m_name), {});
    }

    const QString& name() const { return m_name; }

    /// The person's own view of the work product. On a server they are admitted at the first call.
    Work& of(const QString& login, TeamRank rank = TeamRank::Lead)
    {
        if (m_works.contains(login))
            return m_works.at(login);
        const QString file = path(m_name.isEmpty() ? "ann.db" : login + ".db");
        if (!QFile::exists(file)) {
            const ServerAddress address = sharedServer().address(login, m_name);
            logIn(address, admitMember(of("ann").database(), {login, rank}));
            fetchRecord({Database(file, workSchema(), Database::Missing::Create), workSchema()}, address, true, {});
        }
        return m_works.try_emplace(login, file).first->second;
    }

    /// Saves as someone who is in step with the rest, and leaves everyone in step.
    void save(const QString& login, const QList<Decision>& decisions)
    {
        of(login);
        settle();
        of(login).record(decisions, login);
        settle();
    }

    void settle()
    {
        for (int round = 0; round < 2 && !m_name.isEmpty(); ++round)
            for (auto& [login, work] : m_works)
                exchangeWork(work.database());
        for (auto& [login, work] : m_works)
            work.follow();
    }

    /// The work product's file or, on a server, a new file with all that is there.
    QString stored()
    {
        settle();
        if (m_name.isEmpty())
            return path("ann.db");
        const QString file = path(QString("stored-%1.db").arg(++m_stored));
        fetchRecord({Database(file, workSchema(), Database::Missing::Create), workSchema()},
                    sharedServer().address("ann", m_name), false, {});
        return file;
    }

    /// Whether every copy has come, change by change, to what is stored.
    bool agrees()
    {
        const QStringList whole = rowsOf(Database(stored(), workSchema()));
        return std::ranges::all_of(m_works, [&](const auto& one) { return rowsOf(one.second.database()) == whole; });
    }

private:
    QString m_name; ///< On the server.
    std::map<QString, Work> m_works;
    int m_stored = 0;
};

} // namespace winnow::test
