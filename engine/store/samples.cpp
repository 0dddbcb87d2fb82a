#include "engine/store/samples.h"

#include "engine/store/searches.h"

namespace winnow {

QList<Sample> samples(const Database& work)
{
    QList<Sample> all;
    Statement documents = work.prepare("SELECT document FROM sample_documents WHERE sample = ? AND document NOT IN "
                                       "(SELECT document FROM purged_documents) ORDER BY position");
    Statement row =
        work.run("SELECT id, name, query, field, population, seed, reviewer, time FROM samples ORDER BY id");
    while (row.next()) {
        all.push_back({row.number(0), row.text(1), row.text(2), row.text(3), row.number(4), quint32(row.wideNumber(5)),
                       row.text(6), QDateTime::fromMSecsSinceEpoch(row.wideNumber(7), Qt::UTC)});
        for (documents.run(all.last().id); documents.next();)
            all.last().documents.push_back(documents.number(0));
    }
    return all;
}

int storeSample(Database& work, const Sample& sample)
{
    Transaction transaction(work);
    const int id = work.run("INSERT INTO samples (name, query, field, population, seed, reviewer, time) "
                            "VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id",
                            sample.name, sample.query, sample.field, sample.population, qint64(sample.seed),
                            sample.reviewer, sample.time.toMSecsSinceEpoch())
                       .single<int>()
                       .value();
    Statement insert = work.prepare("INSERT INTO sample_documents (sample, position, document) VALUES (?, ?, ?)");
    for (int position = 0; const DocumentNumber document : sample.documents)
        insert.run(id, position++, document);
    saveSearch(work, {QString("Sample %1 to code: ").arg(id) + sample.name.left(80), uncodedQuery(id, sample.field)});
    transaction.commit();
    return id;
}

QString uncodedQuery(int sample, const QString& field)
{
    return QString("sample:%1 AND %2:none").arg(sample).arg(field);
}

} // namespace winnow
