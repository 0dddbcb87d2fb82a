#include "engine/store/collection_writer.h"

namespace winnow {
namespace {

template <typename T>
std::optional<T> when(bool condition, T value)
{
    return condition ? std::optional(std::move(value)) : std::nullopt;
}

} // namespace

CollectionWriter::CollectionWriter(Collection& collection, QString idPrefix)
    : m_collection(collection), m_database(collection.database()), m_idPrefix(std::move(idPrefix)),
      m_transaction(m_database), m_blocks(m_database), m_next(collection.size()),
      m_findDigest(m_database.prepare("SELECT 1 FROM sources WHERE digest = ?")),
      m_findSource(m_database.prepare("SELECT id, document, custodian FROM sources WHERE digest = ? AND path = ?")),
      m_findEntry(m_database.prepare("SELECT id, document, custodian FROM sources WHERE container = ? AND path = ?")),
      m_findFingerprint(m_database.prepare("SELECT number FROM documents WHERE fingerprint = ?")),
      m_findId(m_database.prepare("SELECT number FROM documents WHERE id = ?")), m_insertDocument(m_database.prepare(R"(
          INSERT INTO documents (number, id, parent, family, type, sent, sent_offset, subject, file_name, sender,
              fingerprint, text_block, text_offset, text_size, original_block, original_offset, original_size,
              message_id, reply_references, recipients_to, recipients_cc, recipients_bcc)
          VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?))")),
      m_insertProperty(
          m_database.prepare("INSERT INTO properties (document, position, name, value) VALUES (?, ?, ?, ?)")),
      m_insertException(m_database.prepare("INSERT INTO exceptions (document, reason, detail) VALUES (?, ?, ?)")),
      m_insertRange(m_database.prepare(
          "INSERT INTO labelled_ranges (document, kind, start, length, label) VALUES (?, ?, ?, ?, ?)")),
      m_insertSource(m_database.prepare(R"(
          INSERT INTO sources (import, path, custodian, digest, document, duplicates, origin, container, incomplete)
          VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?))")),
      m_insertRepeat(m_database.prepare(R"(
          INSERT INTO repeated_sources (source, import, custodian, origin)
          SELECT id, ?, ?, ? FROM sources WHERE id = ? AND import <> ? ON CONFLICT DO NOTHING)"))
{
    // In KB. An index page that is put out of the cache before the commit has to be written twice.
    m_database.local().run(QString("PRAGMA cache_size = -%1").arg(256 << 10));
    m_sinceCommit.start();
}

int CollectionWriter::beginImport(const QString& path, const QString& custodian)
{
    auto import = m_database
                      .run("SELECT max(id) FROM imports WHERE path = ? AND custodian = ? AND finished IS NULL "
                           "AND id NOT IN (SELECT import FROM purges)",
                           path, custodian)
                      .single<int>();
    if (!import)
        import = m_database
                     .run("INSERT INTO imports (path, custodian, started) VALUES (?, ?, ?) RETURNING id", path,
                          custodian, QDateTime::currentMSecsSinceEpoch())
                     .single<int>();
    m_origin = {path};
    return m_import = import.value();
}

void CollectionWriter::countFound(const QString& custodian, qint64 items)
{
    m_found[{m_import, custodian, m_origin.path}] += items;
}

bool CollectionWriter::hasSource(const QByteArray& digest)
{
    return m_findDigest.run(digest).single<int>().has_value();
}

bool CollectionWriter::hasSource(const QByteArray& digest, const QString& path)
{
    return m_findSource.run(digest, path).single<int>().has_value();
}

bool CollectionWriter::passOver(const Source& source, const QByteArray& digest, bool addsCustodian)
{
    std::optional<std::tuple<qint64, DocumentNumber, QString>> known;
    const auto look = [&](Statement& rows) {
        while (rows.next())
            if (!known || rows.text(2) == source.custodian)
                known = {rows.wideNumber(0), rows.number(1), rows.text(2)};
    };
    look(m_findSource.run(digest, source.path));
    // An entry is the same with its password as without, though its bytes are not.
    if (!known && !m_origin.container.isEmpty())
        look(m_findEntry.run(m_origin.container, source.path));
    if (!known)
        return m_origin.incomplete &&
               m_database.run("SELECT 1 FROM containers WHERE digest = ? AND path = ?", m_origin.container, source.path)
                   .single<int>();

    const auto& [id, document, custodian] = *known;
    if (addsCustodian && custodian != source.custodian)
        addSource(document, source, digest);
    else
        noteRepeat(id, source.custodian);
    return true;
}

void CollectionWriter::passOver(const Source& source, DocumentNumber document)
{
    if (const auto first = m_database.run("SELECT min(id) FROM sources WHERE document = ?", document).single<qint64>())
        noteRepeat(*first, source.custodian);
}

void CollectionWriter::noteRepeat(qint64 source, const QString& custodian)
{
    m_insertRepeat.run(m_import, custodian, m_origin.path, source, m_import);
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
    const DocumentNumber number = attach(item, parent);
    addSource(number, source, digest);
    return number;
}

DocumentNumber CollectionWriter::attach(const Item& item, DocumentNumber parent)
{
    const auto family = m_database.run("SELECT family FROM documents WHERE number = ?", parent).single<int>();
    return insert(item, parent, family.value());
}

void CollectionWriter::addSource(DocumentNumber document, const Source& source, const QByteArray& digest,
                                 int duplicates)
{
    m_insertSource.run(m_import, source.path, source.custodian, digest, document, duplicates, m_origin.path,
                       when(!m_origin.container.isEmpty(), m_origin.container), int(m_origin.incomplete));
    m_added.duplicates += duplicates;
}

bool CollectionWriter::addContainer(const Source& source, std::optional<DocumentNumber> document)
{
    const auto known =
        m_database.run("SELECT id FROM containers WHERE digest = ? AND path = ?", m_origin.container, source.path)
            .single<qint64>();
    if (known)
        m_database.run("INSERT INTO repeated_containers (container, import, custodian) "
                       "SELECT id, ?, ? FROM containers WHERE id = ? AND import <> ? ON CONFLICT DO NOTHING",
                       m_import, source.custodian, *known, m_import);
    else
        m_database.run(
            "INSERT INTO containers (import, path, custodian, origin, digest, document) VALUES (?, ?, ?, ?, ?, ?)",
            m_import, source.path, source.custodian, m_origin.path, m_origin.container, document);
    return !known;
}

void CollectionWriter::keepContainer(const std::function<QByteArray()>& bytes)
{
    const auto id = m_database
                        .run("SELECT id FROM containers WHERE digest = ? AND path = ? AND original_block IS NULL",
                             m_origin.container, m_origin.path)
                        .single<qint64>();
    const Extent kept = m_blocks.append(id ? bytes() : QByteArray());
    if (kept.size > 0)
        m_database.run("UPDATE containers SET original_block = ?, original_offset = ?, original_size = ? WHERE id = ?",
                       kept.block, kept.offset, kept.size, id);
    m_uncommittedBytes += kept.size;
}

void CollectionWriter::replace(DocumentNumber document, const Item& item)
{
    const Document before = m_collection.document(document);
    const Metadata& about = item.metadata;
    const auto indexed = [](const Metadata& m) { return std::tie(m.subject, m.from, m.to, m.cc, m.bcc, m.fileName); };
    if (before.text != item.text || indexed(before.metadata) != indexed(about)) {
        m_database.run("UPDATE revision SET number = number + 1");
        m_database.run("INSERT INTO rereadings VALUES (?, ?)", document, QDateTime::currentMSecsSinceEpoch());
    }

    const bool dated = about.date.isValid();
    const Extent text = m_blocks.append(item.text.toUtf8());
    m_database.run(R"(
        UPDATE documents SET type = ?, sent = ?, sent_offset = ?, subject = ?, file_name = ?, sender = ?,
            text_block = ?, text_offset = ?, text_size = ?, message_id = ?, reply_references = ?,
            recipients_to = ?, recipients_cc = ?, recipients_bcc = ?
        WHERE number = ?)",
                   about.type, when(dated, about.date.toMSecsSinceEpoch()), when(dated, about.date.offsetFromUtc()),
                   about.subject, about.fileName, about.from, text.block, text.offset, text.size, about.messageId,
                   about.references, about.to, about.cc, about.bcc, document);
    if (!item.original.isEmpty() &&
        m_database.run("SELECT coalesce(original_size, 0) FROM documents WHERE number = ?", document).single<qint64>() <
            item.original.size()) {
        const Extent original = m_blocks.append(item.original);
        m_database.run(
            "UPDATE documents SET original_block = ?, original_offset = ?, original_size = ? WHERE number = ?",
            original.block, original.offset, original.size, document);
    }
    // Ids survive, so two documents that turn out to be alike both stay.
    if (!before.parent && !item.fingerprint.isEmpty() && !m_findFingerprint.run(item.fingerprint).single<int>())
        m_database.run("UPDATE documents SET fingerprint = ? WHERE number = ?", item.fingerprint, document);

    for (const char* table : {"properties", "exceptions", "labelled_ranges"})
        m_database.run(QString("DELETE FROM %1 WHERE document = ?").arg(table), document);
    insertRemarks(document, item);
    m_uncommittedBytes += item.original.size() + text.size;
}

void CollectionWriter::insertRemarks(DocumentNumber document, const Item& item)
{
    for (int position = 0; const Property& property : item.properties)
        m_insertProperty.run(document, position++, property.name, property.value);
    for (const Problem& problem : item.problems)
        m_insertException.run(document, problem.reason, problem.detail);
    for (const LabelledRange& range : item.ranges)
        m_insertRange.run(document, int(range.kind), range.start, range.length, range.label);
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
    insertRemarks(m_next, item);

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
    // A commit rewrites pages all over the indexes of digests and dates, so the larger they are, the rarer it must be.
    const qint64 scale = std::clamp(m_next / 25'000, 1, 16);
    return m_uncommittedBytes > scale * (16 << 20) || m_sinceCommit.hasExpired(scale * 2000);
}

void CollectionWriter::commit()
{
    for (const auto& [key, found] : std::exchange(m_found, {}))
        m_database.run("INSERT INTO findings (import, custodian, origin, found) VALUES (?, ?, ?, ?) "
                       "ON CONFLICT (import, custodian, origin) DO UPDATE SET found = findings.found + excluded.found",
                       std::get<0>(key), std::get<1>(key), std::get<2>(key), found);
    m_blocks.flush();
    m_transaction->commit();
    m_transaction.emplace(m_database);
    m_uncommittedBytes = 0;
    m_sinceCommit.restart();
}

void CollectionWriter::finish()
{
    m_database.run("UPDATE imports SET finished = ? WHERE id = ?", QDateTime::currentMSecsSinceEpoch(), m_import);
    commit();
    m_database.local().run("PRAGMA shrink_memory");
}

} // namespace winnow
