#include "engine/store/seeds.h"

#include "engine/text/error.h"

namespace winnow {

QList<Seed> storedSeeds(const Database& work)
{
    QList<Seed> seeds;
    Statement row = work.run("SELECT id, model, kind, about, consent, reviewer, time, removed FROM seeds ORDER BY id");
    while (row.next())
        seeds.push_back({row.number(0), row.text(1), SeedKind(seedKindNames.indexOf(row.text(2))), row.text(3),
                         row.text(4), row.text(5), QDateTime::fromMSecsSinceEpoch(row.wideNumber(6), Qt::UTC),
                         row.number(7) != 0});
    return seeds;
}

QByteArray seedContent(const Database& work, int id)
{
    return work.run("SELECT content FROM seed_contents WHERE seed = ?", id).single<QByteArray>().value_or("");
}

int storeSeed(Database& work, const Seed& seed, const QByteArray& content)
{
    if (seed.isFromAnotherMatter() && seed.consent.trimmed().isEmpty())
        throw InputError("What comes from another matter needs your confirmation that the client is the same or has "
                         "consented.");
    Transaction transaction(work);
    const int id = work.run("INSERT INTO seeds (model, kind, about, consent, reviewer, time, removed) "
                            "VALUES (?, ?, ?, ?, ?, ?, 0) RETURNING id",
                            seed.model, seedKindNames[int(seed.kind)], seed.about, seed.consent, seed.reviewer,
                            QDateTime::currentMSecsSinceEpoch())
                       .single<int>()
                       .value();
    work.run("INSERT INTO seed_contents VALUES (?, ?)", id, content);
    transaction.commit();
    return id;
}

void removeSeed(Database& work, int id)
{
    work.run("PRAGMA secure_delete = ON").single<int>();
    Transaction transaction(work);
    if (!work.run("UPDATE seeds SET removed = 1 WHERE id = ? AND removed = 0 RETURNING id", id).single<int>())
        throw InputError(QString("There is no seed %1 in use.").arg(id));
    work.run("DELETE FROM seed_contents WHERE seed = ?", id);
    transaction.commit();
}

} // namespace winnow
