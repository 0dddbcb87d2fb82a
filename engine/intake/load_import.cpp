#include "engine/intake/load_import.h"

#include "engine/intake/digest.h"
#include "engine/store/page_images.h"
#include "engine/text/tokenizer.h"

#include <QFileInfo>
#include <QSet>

namespace winnow {
namespace {

Problem missingParent(const LoadFileRow& row)
{
    return {"missing", QString("Its parent, %1, is not in the matter.").arg(row.parentId)};
}

/// What is not there: "Its text file", "Its parent".
QSet<QString> absences(const QList<Problem>& problems)
{
    QSet<QString> things;
    for (const Problem& problem : problems)
        if (problem.reason == "missing" || problem.reason == "unreadable")
            things << problem.detail.section(',', 0, 0);
    return things;
}

QStringList detailsOf(const QList<Problem>& problems)
{
    QStringList details;
    std::ranges::transform(problems, std::back_inserter(details), &Problem::detail);
    details.sort();
    return details;
}

QByteArray digestOfPages(const LoadFileRow& row)
{
    return digestOf(row.imagePaths.join('\n').toUtf8());
}

void noteAddition(Database& database, DocumentNumber document, int import, const LoadFileRow& row, bool changedText)
{
    database.run("INSERT INTO additions (document, import, pages, changed_text) VALUES (?, ?, ?, ?)", document, import,
                 digestOfPages(row), int(changedText));
}

} // namespace

std::optional<DocumentNumber> documentOfRow(const Collection& collection, const LoadFile& file, const LoadFileRow& row)
{
    // The row comes before its id, since its ids may have been an ordinary column when it was imported.
    const auto same = collection.database()
                          .run("SELECT document FROM sources WHERE digest = ? AND path = ?", row.digest, file.path)
                          .single<DocumentNumber>();
    return same || row.item.id.isEmpty() ? same : collection.find(row.item.id);
}

RowIntake::RowIntake(Collection& collection, CollectionWriter& writer, ReaderPool& readers, const ImportPlan& plan,
                     const Monitor& monitor, ImportResult& result)
    : m_collection(collection), m_writer(writer), m_readers(readers), m_plan(plan), m_monitor(monitor),
      m_result(result), m_reader(plan.readers)
{
}

void RowIntake::checkIds()
{
    QHash<QString, QByteArray> planned;
    for (const LoadFile& file : m_plan.loadFiles)
        for (const LoadFileRow& row : file.rows) {
            const QString& id = row.item.id;
            const auto known = id.isEmpty() ? std::nullopt : m_collection.find(id);
            const bool twice = !id.isEmpty() && planned.value(id, row.digest) != row.digest;
            planned.insert(id, row.digest);
            if (!twice && (!known || m_writer.hasSource(row.digest)))
                continue;
            const QString origin =
                known ? m_collection.provenance(m_collection.document(*known)).sources.value(0).path : QString();
            const QString suffix = QFileInfo(origin).suffix().toLower();
            if (!twice && file.imagesOnly && QStringList{"dat", "csv", "tsv", "txt", "xlsx"}.contains(suffix))
                continue;
            throw InputError(
                QString("%1: the id “%2” in row %3 already names another document. Nothing was imported.")
                    .arg(QFileInfo(file.path).fileName(), id, QString::number(row.number)) +
                (suffix == "opt" && !file.imagesOnly
                     ? " If that one is only its pages, purge the import of the OPT file, and import the two together."
                     : ""));
        }
}

void RowIntake::add(const LoadFile& file, const std::function<void()>& done)
{
    m_result.notices += file.notices;
    m_writer.setOrigin({file.path});
    m_mended = m_withFilesMissing = 0;
    LinkedFiles files(file.folders);
    for (const LoadFileRow& row : file.rows) {
        const Source source{file.path, row.custodians.value(0, m_plan.custodian)};
        if (const auto known = documentOfRow(m_collection, file, row)) {
            // An OPT does not bring the documents that it only gives pages to.
            const bool onlyPages = file.imagesOnly && !m_writer.hasSource(row.digest);
            if (!onlyPages)
                m_writer.passOver(source, *known);
            ++m_result.known;
            if (onlyPages)
                givePages(*known, row, files);
            else if (row.namesFiles())
                mend(*known, row, files);
        } else {
            read(row, fetchRowFiles(row, files),
                 [this, &row, source](RowContent& content) { store(row, source, content); });
        }
        m_readers.then(done);
    }
    m_readers.finish();
    m_writer.commit(); // The next file may name these rows, whose text cannot be read until then.

    const QString name = QFileInfo(file.path).fileName();
    if (m_mended > 0)
        m_result.notices
            << QString("%1: %2 imported before gained files or text.").arg(name, counted(m_mended, "document"));
    if (m_withFilesMissing > 0)
        m_result.notices << QString("%1: files were missing for %2. Put them in the load file's folder, or choose the "
                                    "folder that holds them, and import it again; ids and coding will stay.")
                                .arg(name, counted(m_withFilesMissing, "document"));
}

void RowIntake::read(const LoadFileRow& row, RowFiles files, const std::function<void(RowContent&)>& take)
{
    const auto families = std::make_shared<QList<QList<Item>>>();
    for (Content content : files.toRead()) {
        content.passwords = m_plan.passwords;
        m_readers.read(content, [families](QList<Item>& family) { families->append(std::move(family)); });
    }
    const auto next = [this, families](Content content) {
        content.passwords = m_plan.passwords;
        return families->isEmpty() ? m_reader.read(content, m_monitor.stop) : families->takeFirst();
    };
    const qint64 weight = files.size();
    m_readers.then(
        [&row, files = std::move(files), next, take] {
            RowContent content = finishRow(row, files, next);
            take(content);
        },
        weight);
}

void RowIntake::store(const LoadFileRow& row, const Source& source, RowContent& content)
{
    m_writer.countFound(source.custodian, 1);
    m_withFilesMissing += absences(content.item.problems).isEmpty() ? 0 : 1;
    const auto parent = row.parentId.isEmpty() ? std::nullopt : m_collection.find(row.parentId);
    if (!parent && !row.parentId.isEmpty())
        content.item.problems << missingParent(row);
    const DocumentNumber document = parent ? m_writer.attach(content.item, *parent, source, row.digest)
                                           : m_writer.add({content.item}, source, row.digest);
    for (const QString& custodian : row.custodians.mid(1))
        m_writer.addSource(document, {source.path, custodian}, row.digest);
    if (!content.images.isEmpty())
        storePageImages(m_collection.database(), document, content.images);
}

void RowIntake::mend(DocumentNumber document, const LoadFileRow& row, LinkedFiles& files)
{
    const Document stored = m_collection.document(document, Collection::Text::Without);
    const QList<Problem> before = m_collection.provenance(stored).problems;
    if (before.isEmpty())
        return row.imagePaths.isEmpty() ? void() : givePages(document, row, files);
    read(row, fetchRowFiles(row, files), [this, &row, stored, before](RowContent& content) {
        QList<Problem>& problems = content.item.problems;
        m_withFilesMissing += absences(problems).isEmpty() ? 0 : 1;
        if (!stored.parent && !row.parentId.isEmpty())
            problems << missingParent(row);
        // A file that has gone since must not take its text away.
        if (!absences(before).contains(absences(problems)) || detailsOf(before) == detailsOf(problems))
            return;
        m_writer.replace(stored.number, content.item);
        noteAddition(m_collection.database(), stored.number, m_result.import, row, true);
        if (!content.images.isEmpty())
            storePageImages(m_collection.database(), stored.number, content.images);
        ++m_mended;
    });
}

void RowIntake::givePages(DocumentNumber document, const LoadFileRow& row, LinkedFiles& files)
{
    if (Database& database = m_collection.database(); hasPageImages(database, document)) {
        // If another import added these same pages, they now outlast a purge of that one.
        Statement same = database.run("SELECT max(changed_text) FROM additions WHERE document = ? AND pages = ?",
                                      document, digestOfPages(row));
        if (const auto changedText = same.single<int>())
            noteAddition(database, document, m_result.import, row, *changedText != 0);
        return;
    }
    const Document stored = m_collection.document(document);
    const Provenance provenance = m_collection.provenance(stored);
    const bool lacksText = isStandInText(stored.text, provenance.properties);
    RowFiles pages =
        fetchRowFiles({.item = {.text = lacksText ? QString() : stored.text}, .imagePaths = row.imagePaths}, files);
    const auto originalSize = m_collection.database()
                                  .run("SELECT coalesce(original_size, 0) FROM documents WHERE number = ?", document)
                                  .single<qint64>();
    if (!pages.item.problems.isEmpty()) { // With some pages left out it would pass for whole.
        ++m_withFilesMissing;
        return;
    }
    if (pages.images.size() == 1 && originalSize == pages.images[0].bytes.size()) // That image is its original.
        return;
    QByteArrayList images;
    std::ranges::transform(pages.images, std::back_inserter(images), &Content::bytes);
    read(row, std::move(pages), [this, &row, stored, provenance, images](RowContent& content) {
        storePageImages(m_collection.database(), stored.number, images);
        ++m_mended;
        const bool changesText = content.item.text != stored.text && Tokenizer(content.item.text).next();
        noteAddition(m_collection.database(), stored.number, m_result.import, row, changesText);
        if (!changesText)
            return;
        QList<Problem> problems = provenance.problems + content.item.problems;
        problems.removeIf([](const Problem& problem) { return problem.reason == "no-text"; });
        m_writer.replace(stored.number, {.metadata = stored.metadata,
                                         .text = content.item.text,
                                         .properties = provenance.properties,
                                         .problems = problems,
                                         .ranges = content.item.ranges});
    });
}

} // namespace winnow
