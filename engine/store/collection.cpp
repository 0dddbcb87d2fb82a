#include "engine/store/collection.h"

#include "engine/store/schema.h"
#include "engine/text/error.h"

#include <numeric>

namespace winnow {
namespace {

/// Each document with each of its custodians. An attachment has those of its family, besides any that a load file's
/// row gives it.
constexpr auto custodiansOfDocuments = R"(
    SELECT document, custodian FROM sources
    UNION ALL SELECT number, custodian FROM documents JOIN sources ON document = family WHERE family <> number)";

Extent extentAt(const Statement& row, int column)
{
    return {row.wideNumber(column), row.wideNumber(column + 1), row.wideNumber(column + 2)};
}

void visitValues(Statement rows, const Collection::ValueVisitor& visit)
{
    while (rows.next())
        visit(rows.number(0), rows.text(1));
}

} // namespace

QStringList Provenance::custodians() const
{
    QStringList names;
    for (const Source& source : sources)
        names << source.custodian;
    names.removeAll(QString());
    names.removeDuplicates();
    return names;
}

Collection::Collection(const QString& path, Database::Missing missing) : m_database(path, collectionSchema(), missing)
{
}

int Collection::size() const
{
    Statement last = m_database.run("SELECT max(number) FROM (SELECT max(number) AS number FROM documents "
                                    "UNION ALL SELECT max(number) FROM purged) AS ends");
    return last.single<int>().value_or(-1) + 1;
}

std::vector<DocumentNumber> Collection::purged() const
{
    std::vector<DocumentNumber> numbers;
    for (Statement rows = m_database.run("SELECT number FROM purged ORDER BY number"); rows.next();)
        numbers.push_back(rows.number(0));
    return numbers;
}

int Collection::revision() const
{
    return m_database.run("SELECT number FROM revision").single<int>().value_or(0);
}

Tally Collection::tally() const
{
    return {m_database.run("SELECT count(*) FROM documents").single<int>().value_or(0),
            m_database.run("SELECT sum(duplicates) FROM sources").single<int>().value_or(0),
            m_database.run("SELECT count(*) FROM exceptions").single<int>().value_or(0)};
}

QByteArray Collection::history() const
{
    QByteArray history;
    for (Statement rows = m_database.run("SELECT started FROM imports ORDER BY id"); rows.next();)
        history += QByteArray::number(rows.wideNumber(0)) + '\n';
    return history;
}

QList<CustodianTally> Collection::custodians() const
{
    QList<CustodianTally> custodians;
    Statement rows = m_database.run(QString(R"(
        WITH held AS (%1)
        SELECT custodian, count(DISTINCT document) FROM held
        WHERE custodian <> '' OR document NOT IN (SELECT document FROM held WHERE custodian <> '')
        GROUP BY custodian ORDER BY custodian)")
                                        .arg(custodiansOfDocuments));
    while (rows.next())
        custodians.append({rows.text(0), rows.number(1)});
    return custodians;
}

QList<Exception> Collection::exceptions() const
{
    QList<Exception> exceptions;
    Statement rows = m_database.run(R"(
        SELECT number, documents.id, parent, file_name, reason, detail,
               (SELECT path FROM sources WHERE sources.document IN (number, family)
                ORDER BY sources.document DESC, sources.id LIMIT 1)
        FROM exceptions JOIN documents ON number = document ORDER BY exceptions.id)");
    while (rows.next()) {
        const QString inside = rows.maybe<int>(2) && !rows.text(3).isEmpty() ? " > " + rows.text(3) : QString();
        exceptions.append({rows.number(0), rows.text(1), rows.text(6) + inside, {rows.text(4), rows.text(5)}});
    }
    return exceptions;
}

std::optional<DocumentNumber> Collection::find(const QString& id) const
{
    return m_database.run("SELECT number FROM documents WHERE id = ?", id).single<DocumentNumber>();
}

Document Collection::document(DocumentNumber number, Text text) const
{
    std::optional<Document> found;
    read(number, number + 1, text, [&](Document& document) { found = std::move(document); });
    if (found)
        return *found;
    if (const auto id = m_database.run("SELECT id FROM purged WHERE number = ?", number).single<QString>())
        return {.number = number, .id = *id + " (purged)", .family = number};
    throw Error(QString("The collection has no document number %1.").arg(number));
}

void Collection::read(DocumentNumber first, DocumentNumber end, Text text,
                      const std::function<void(Document&)>& visit) const
{
    Statement row = m_database.run(R"(
        SELECT number, id, parent, family, type, subject, sender, recipients_to, recipients_cc, recipients_bcc,
               file_name, sent, sent_offset, message_id, reply_references, text_block, text_offset, text_size
        FROM documents WHERE number >= ? AND number < ? ORDER BY number)",
                                   first, end);
    while (row.next()) {
        const auto sent = row.maybe<qint64>(11);
        Document document{
            row.number(0),
            row.text(1),
            row.maybe<DocumentNumber>(2),
            row.number(3),
            {row.text(4), row.text(5), row.text(6), row.text(7), row.text(8), row.text(9), row.text(10),
             sent ? QDateTime::fromMSecsSinceEpoch(*sent, Qt::OffsetFromUTC, row.number(12)) : QDateTime(),
             row.text(13), row.text(14)},
            text == Text::With ? QString::fromUtf8(m_blocks.read(extentAt(row, 15))) : QString()};
        visit(document);
    }
}

QByteArray Collection::original(const Document& document) const
{
    Statement row = m_database.run("SELECT original_block, original_offset, original_size FROM documents "
                                   "WHERE number = ? AND original_block IS NOT NULL",
                                   document.number);
    if (!row.next())
        throw InputError(QString("%1 has no original: it is a load file's row, or its file was empty or unreadable.")
                             .arg(document.id));
    return m_blocks.read(extentAt(row, 0)).toByteArray();
}

Provenance Collection::provenance(const Document& document) const
{
    Provenance provenance;
    const auto pairs = [this](auto& list, const QString& sql, auto... numbers) {
        for (Statement rows = m_database.run(sql, numbers...); rows.next();)
            list.append({rows.text(0), rows.text(1)});
    };
    pairs(provenance.sources, "SELECT path, custodian FROM sources WHERE document IN (?, ?) ORDER BY id",
          document.number, document.family);
    pairs(provenance.properties, "SELECT name, value FROM properties WHERE document = ? ORDER BY position",
          document.number);
    pairs(provenance.problems, "SELECT reason, detail FROM exceptions WHERE document = ? ORDER BY id", document.number);
    return provenance;
}

std::vector<DocumentNumber> Collection::families(int size) const
{
    std::vector<DocumentNumber> families(size);
    std::iota(families.begin(), families.end(), 0);
    for (Statement rows = m_database.run("SELECT number, family FROM documents WHERE family <> number"); rows.next();)
        if (rows.number(0) < size)
            families[rows.number(0)] = rows.number(1);
    return families;
}

std::vector<std::optional<qint64>> Collection::dates(int size) const
{
    std::vector<std::optional<qint64>> dates(size);
    for (Statement rows = m_database.run("SELECT number, sent FROM documents WHERE sent IS NOT NULL"); rows.next();)
        if (rows.number(0) < size)
            dates[rows.number(0)] = rows.wideNumber(1);
    return dates;
}

void Collection::values(Attribute attribute, const ValueVisitor& visit) const
{
    constexpr std::array queries{"SELECT number, id FROM documents",
                                 "SELECT number, type FROM documents",
                                 custodiansOfDocuments,
                                 "SELECT number, sender FROM documents",
                                 "SELECT number, coalesce(nullif(subject, ''), file_name) FROM documents",
                                 "SELECT document, reason FROM exceptions"};
    visitValues(m_database.run(queries.at(size_t(attribute))), visit);
}

QStringList Collection::propertyNames() const
{
    // Stepping from name to name reads one index entry for each, where DISTINCT would read them all.
    QStringList names;
    Statement after = m_database.prepare("SELECT min(name) FROM properties WHERE name > ?");
    while (const auto name = after.run(names.isEmpty() ? QString() : names.last()).single<QString>())
        names << *name;
    return names;
}

void Collection::propertyValues(const QString& name, const ValueVisitor& visit) const
{
    visitValues(m_database.run("SELECT document, value FROM properties WHERE name = ?", name), visit);
}

} // namespace winnow
