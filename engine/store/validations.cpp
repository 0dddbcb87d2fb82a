#include "engine/store/validations.h"

#include "engine/text/error.h"

namespace winnow {

QList<Validation> storedValidations(const Database& work)
{
    QList<Validation> all;
    Statement drawn = work.prepare("SELECT document FROM validation_documents WHERE validation = ? ORDER BY position");
    Statement row = work.run("SELECT id, field, query, strata, target, expected, seed, reviewer, time, closed "
                             "FROM validations ORDER BY id");
    const auto timeAt = [&row](int column) {
        const auto time = row.maybe<qint64>(column);
        return time ? QDateTime::fromMSecsSinceEpoch(*time, Qt::UTC) : QDateTime();
    };
    while (row.next()) {
        Validation& one = all.emplace_back(Validation{.id = row.number(0),
                                                      .field = row.text(1),
                                                      .query = row.text(2),
                                                      .strata = row.bytes(3),
                                                      .target = *row.maybe<double>(4),
                                                      .expected = *row.maybe<double>(5),
                                                      .seed = quint32(row.wideNumber(6)),
                                                      .reviewer = row.text(7),
                                                      .time = timeAt(8),
                                                      .closed = timeAt(9)});
        for (drawn.run(one.id); drawn.next();)
            one.sample.push_back(drawn.number(0));
    }
    return all;
}

void storeValidation(Database& work, const Validation& validation)
{
    Transaction transaction(work);
    if (work.run("SELECT count(*) + 1 FROM validations").single<int>() != validation.id)
        throw InputError("Another validation has been started since this one was planned. Plan it again.");
    closeValidation(work);
    work.run("INSERT INTO validations VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, NULL)", validation.id, validation.field,
             validation.query, validation.strata, validation.target, validation.expected, qint64(validation.seed),
             validation.reviewer, validation.time.toMSecsSinceEpoch());
    Statement insert = work.prepare("INSERT INTO validation_documents VALUES (?, ?, ?)");
    for (int position = 0; const DocumentNumber document : validation.sample)
        insert.run(validation.id, position++, document);
    transaction.commit();
}

void closeValidation(Database& work)
{
    work.run("UPDATE validations SET closed = ? WHERE closed IS NULL", QDateTime::currentMSecsSinceEpoch());
}

} // namespace winnow
