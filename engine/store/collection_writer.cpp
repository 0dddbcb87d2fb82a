#include "engine/store/collection_writer.h"

namespace winnow {
namespace {

template <typename T>
std::optional<T> when(bool condition, T value)
{
    return condition ? std::optional(std::move(value)) : std::nullopt;
}

} // namespace

CollectionWriter::CollectionWriter(Collection& collection, const QString& path, QString idPrefix)
    : m_database(collection.database()), m_idPrefix(std::move(idPrefix)), m_transaction(m_database),
      m_blocks(m_database), m_next(collection.size()),
      m_findDigest(m_database.prepare("SELECT 1 FROM sources WHERE digest = ?")),
      m_findSource(m_database.prepare("SELECT 1 FROM sources WHERE digest = ? AND path = ?")),
      m_findFingerprint(m_database.prepare("SELECT number FROM documents WHERE fingerprint = ?")),
      m_findId(m_database.prepare("SELECT number FROM documents WHERE id = ?")), m_insertDocument(m_database.prepare(R"(
          INSERT INTO documents (number, id, parent, family, type, sent, sent_offset, subject, file_name, sender,
              fingerprint, text_block, text_offset, text_size, original_block, original_offset, original_size,
              message_id, reply_references, recipients_to, recipients_cc, recipients_bcc)
          VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?))")),
      m_insertProperty(
          m_database.prepare("INSERT INTO properties (document, position, name, value) VALUES (?, ?, ?, ?)")),
      m_insertException(m_database.prepare("INSERT INTO exceptions (document, reason, detail) VALUES (?, ?, ?)")),
      m_insertSource(m_database.prepare(
          "INSERT INTO sources (import, path, custodian, digest, document, duplicates) VALUES (?, ?, ?, ?, ?, ?)"))
{
    m_import = m_database
                   .run("INSERT INTO imports (path, started) VALUES (?, ?) RETURNING id", path,
                        QDateTime::currentMSecsSinceEpoch())
                   .single<qint64>()
                   .value();
}

bool CollectionWriter::hasSource(const QByteArray& digest)
{
    return m_findDigest.run(digest).single<int>().has_value();
}

bool CollectionWriter::hasSource(const QByteArray& digest, const QString& path)
{
    return m_findSource.run(digest, path).single<int>().has_value();
}

DocumentNumber CollectionWriter::add(const QList<Item>& family, const Source& source, const QByteArray& digest)
{
    if (const auto twin = m_findFingerprint.run(family.first().fingerprint).single<DocumentNumber>()) {
        addSource(*twin, source, digest, int(family.size()));
        return *twin;
    }
    const DocumentNumber top = m_next;
    for (const Item& item : family)
        insert(item, when(item.parent >= 0, top + item.parent), top);
    addSource(top, source, digest);
    return top;
}

DocumentNumber CollectionWriter::attach(const Item& item, DocumentNumber parent, const Source& source,
                                        const QByteArray& digest)
{
    const auto family = m_database.run("SELECT family FROM documents WHERE number = ?", parent).single<int>();
    const DocumentNumber number = insert(item, parent, family.value());
    addSource(number, source, digest);
    return number;
}

void CollectionWriter::addSource(DocumentNumber document, const Source& source, const QByteArray& digest,
                                 int duplicates)
{
    m_insertSource.run(m_import, source.path, source.custodian, digest, document, duplicates);
    m_added.duplicates += duplicates;
}

void CollectionWriter::addCustodian(const Source& source, const QByteArray& digest)
{
    const auto document = m_database
                              .run("SELECT document FROM sources WHERE digest = ? AND path = ? GROUP BY document "
                                   "HAVING count(CASE WHEN custodian = ? THEN 1 END) = 0",
                                   digest, source.path, source.custodian)
                              .single<DocumentNumber>();
    if (document)
        addSource(*document, source, digest);
}

DocumentNumber CollectionWriter::insert(const Item& item, std::optional<DocumentNumber> parent, DocumentNumber family)
{
    const Metadata& about = item.metadata;
    const bool dated = about.date.isValid();
    const bool kept = !item.original.isEmpty();
    const Extent original = m_blocks.append(item.original);
    const Extent text = m_blocks.append(item.text.toUtf8());
    m_insertDocument.run(m_next, item.id.isEmpty() ? freeId() : item.id, parent, family, about.type,
                         when(dated, about.date.toMSecsSinceEpoch()), when(dated, about.date.offsetFromUtc()),
                         about.subject, about.fileName, about.from,
                         when(!parent && !item.fingerprint.isEmpty(), item.fingerprint), text.block, text.offset,
                         text.size, when(kept, original.block), when(kept, original.offset), when(kept, original.size),
                         about.messageId, about.references, about.to, about.cc, about.bcc);
    for (int position = 0; const Property& property : item.properties)
        m_insertProperty.run(m_next, position++, property.name, property.value);
    for (const Problem& problem : item.problems)
        m_insertException.run(m_next, problem.reason, problem.detail);

    for (const LabelledRange& range : item.ranges)
        m_database.run("INSERT INTO labelled_ranges VALUES (?, ?, ?, ?, ?)", m_next, int(range.kind), range.start,
                       range.length, range.label);

    ++m_added.documents;
    m_added.exceptions += int(item.problems.size());
    constexpr qsizetype rowSize = 1000;
    m_uncommittedBytes += rowSize + original.size + text.size;
    return m_next++;
}

QString CollectionWriter::freeId()
{
    const QString plain = m_idPrefix + '-' + QString::number(m_next + 1).rightJustified(7, '0');
    QString id = plain;
    for (int suffix = 2; m_findId.run(id).single<DocumentNumber>(); ++suffix) // A load file may have taken it.
        id = plain + '.' + QString::number(suffix);
    return id;
}

bool CollectionWriter::isFull() const
{
    return m_uncommittedBytes > 16 << 20;
}

void CollectionWriter::commit()
{
    m_blocks.flush();
    m_transaction->commit();
    m_transaction.emplace(m_database);
    m_uncommittedBytes = 0;
}

void CollectionWriter::finish()
{
    m_database.run("UPDATE imports SET finished = ? WHERE id = ?", QDateTime::currentMSecsSinceEpoch(), m_import);
    commit();
}

} // namespace winnow
