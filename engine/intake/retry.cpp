#include "engine/intake/retry.h"

#include "engine/intake/digest.h"
#include "engine/intake/family_merge.h"
#include "engine/intake/file_intake.h"
#include "engine/intake/load_content.h"
#include "engine/intake/signature.h"
#include "engine/intake/stored_source.h"
#include "engine/store/labelled_ranges.h"
#include "engine/text/error.h"

#include <QFileInfo>
#include <fstream>
#include <set>

namespace winnow {
namespace {

/// The documents that are wanted and have exceptions.
std::set<DocumentNumber> troubled(const Collection& collection, const std::vector<DocumentNumber>& wanted)
{
    const std::set<DocumentNumber> chosen(wanted.begin(), wanted.end());
    std::set<DocumentNumber> documents;
    collection.values(Attribute::Exception, [&](DocumentNumber document, const QString&) {
        if (chosen.empty() || chosen.contains(document))
            documents.insert(document);
    });
    return documents;
}

class Retrier {
public:
    Retrier(const RetryRequest& request, Collection& collection, const QString& idPrefix, const Monitor& monitor)
        : m_collection(collection), m_database(collection.database()), m_monitor(monitor),
          m_writer(collection, idPrefix), m_plan{.passwords = request.passwords, .readers = request.readers},
          m_files(m_writer, m_plan, monitor, m_outcome)
    {
        m_files.setClaims({[this](const FoundItem& found) {
                               if (found.isContainer)
                                   m_opened.insert(found.source.path, found.origin.container);
                               return m_claimed.contains(found.source.path);
                           },
                           [this](const FoundItem& found, QList<Item>& family) { take(found, family); }});
    }

    RetryResult run(const std::vector<DocumentNumber>& wanted)
    {
        const std::set<DocumentNumber> before = troubled(m_collection, wanted);
        RetryResult result{.tried = int(before.size())};
        std::set<DocumentNumber> tops;
        for (const DocumentNumber document : before)
            tops.insert(fileOf(document));
        try {
            std::map<std::tuple<int, QString, QByteArray>, QList<StoredSource>> lacking; // By container.
            for (Progress progress{"Retrying", 0, std::ssize(tops)}; const DocumentNumber top : tops) {
                if (const StoredSource first = storedSourcesOf(m_database, top).first(); first.origin.incomplete)
                    lacking[{first.import, first.origin.path, first.origin.container}] << first;
                else
                    retryFile(first);
                m_files.readers().then([this, progress] { m_monitor.report(progress); });
                ++progress.done;
            }
            for (const auto& [container, entries] : lacking)
                retryEntries(entries);
            m_files.readers().finish();
        } catch (const Cancelled&) {
            result.cancelled = true;
        }
        m_writer.commit();

        const std::set<DocumentNumber> after = troubled(m_collection, {});
        result.cleared = int(std::ranges::count_if(before, [&](int document) { return !after.contains(document); }));
        result.added = m_writer.added();
        result.notices = m_notices;
        return result;
    }

private:
    /// The document itself if it has a source, or else the nearest above it that has.
    DocumentNumber fileOf(DocumentNumber document) const
    {
        while (storedSourcesOf(m_database, document).isEmpty())
            document = m_collection.document(document, Collection::Text::Without).parent.value();
        return document;
    }

    /// The original that a row of `table` refers to, if it has one.
    QByteArray keptBytes(const QString& table, const QString& condition, const auto&... values) const
    {
        Statement row = m_database.run(
            QString("SELECT original_block, original_offset, original_size FROM %1 WHERE original_size > 0 AND %2")
                .arg(table, condition),
            values...);
        return row.next() ? BlockReader(m_database)
                                .read({row.wideNumber(0), row.wideNumber(1), row.wideNumber(2)})
                                .toByteArray()
                          : QByteArray();
    }

    void retryFile(const StoredSource& first)
    {
        const Document document = m_collection.document(first.document, Collection::Text::Without);
        const Content content{.bytes = keptBytes("documents", "number = ?", first.document),
                              .name = document.metadata.fileName,
                              .type = document.metadata.type == "email" ? "message/rfc822" : "",
                              .passwords = m_plan.passwords};
        // A load file's row is never merged, and its digest is not that of its native.
        const bool isRow =
            !first.digest.isEmpty() && first.digest != digestOf(content.bytes) && first.origin.container.isEmpty() &&
            !m_database.run("SELECT fingerprint FROM documents WHERE number = ?", first.document).single<QByteArray>();
        if (content.bytes.isEmpty()) {
            // Of a container that could not be opened, the digest is known even if the file was too large to keep.
            if (first.digest.isEmpty() ||
                (isRow && QFileInfo(first.source.path).size() > fileSizeLimit && document.metadata.type == "other" &&
                 isOnDisk(first.source.path, first.digest)))
                retryFromDisk(first);
        } else if (isRow) {
            m_files.readers().read(content, [this, first](QList<Item>& family) { mergeRow(first.document, family); });
        } else if (!content.type.isEmpty() || containerKindOf(content.bytes) == ContainerKind::None) {
            m_files.readers().read(content, [this, first](QList<Item>& family) { merge(first, family); });
        } else {
            for (const StoredSource& copy : storedSourcesOf(m_database, first.document))
                if (copy.id == first.id || (copy.isCopy && m_opened.contains(first.source.path))) {
                    claiming({copy}, [&] { m_files.add(content, copy.source, copy.origin.path); });
                    if (copy.id != first.id)
                        share(copy, copy.source.path);
                }
            retireIfOpened(first);
        }
    }

    void retryFromDisk(const StoredSource& stored)
    {
        const QFileInfo file(stored.source.path);
        if (!file.isDir()) {
            claiming({stored},
                     [&] { m_files.add({file.filesystemFilePath(), stored.source.custodian, stored.origin.path}); });
            return retireIfOpened(stored);
        }
        if (file.isSymLink())
            return;
        claiming({stored}, [&] {
            for (const SourceFile& found : findFiles(file.filePath(), stored.source.custodian, m_monitor))
                m_files.add({found.path, stored.source.custodian, stored.origin.path});
        });
        if (m_met.contains(stored.source.path))
            return;
        shareContents(m_writer, m_database, stored, stored.source.path, {});
        retire(stored, "folder", "This folder has since been listed. Its files are documents of their own.");
    }

    void retryEntries(const QList<StoredSource>& entries)
    {
        const ItemOrigin& origin = entries.first().origin;
        const Source source{origin.path, entries.first().source.custodian};
        const QFileInfo file(origin.path);
        if (const QByteArray kept = keptBytes("containers", "digest = ?", origin.container); !kept.isEmpty()) {
            claiming(entries, [&] { m_files.add({kept, file.fileName()}, source, origin.path); });
        } else if (isOnDisk(origin.path, origin.container)) {
            claiming(entries, [&] { m_files.add({file.filesystemFilePath(), source.custodian, origin.path}); });
        } else {
            m_notices
                << QString("%1 is gone or has changed, so what it lacked could not be tried again.").arg(origin.path);
            return;
        }
        for (const StoredSource& entry : entries) {
            retireIfOpened(entry);
            if (const QString& path = entry.source.path; path.endsWith(unreadPart) && !m_met.contains(path) &&
                                                         m_opened.contains(path.chopped(unreadPart.size()))) {
                share(entry, path.chopped(unreadPart.size()));
                retire(entry, "container", "This part has since been read. What it held are documents of their own.");
            }
        }
    }

    bool isOnDisk(const QString& path, const QByteArray& digest) const
    {
        const QFileInfo file(path);
        if (!file.isFile())
            return false;
        std::ifstream stream(file.filesystemFilePath(), std::ios::binary);
        return digestOf(stream, m_monitor.stop) == digest;
    }

    /// Runs `add` to its end, with the items at these sources' paths going to take().
    void claiming(const QList<StoredSource>& sources, const std::function<void()>& add)
    {
        m_files.readers().finish();
        m_writer.chooseImport(sources.first().import);
        for (const StoredSource& stored : sources) {
            m_claimed.insert(stored.source.path, stored);
            m_met.remove(stored.source.path);
            m_opened.remove(stored.source.path);
        }
        add();
        m_files.readers().finish();
        m_claimed.clear();
    }

    void take(const FoundItem& found, const QList<Item>& family)
    {
        const StoredSource stored = m_claimed.value(found.source.path);
        m_met << found.source.path;
        if (found.isContainer) {
            m_writer.addContainer(found.source, stored.document);
            return;
        }
        if (found.digest != stored.digest && !family.first().original.isEmpty() &&
            m_writer.hasSource(found.digest, found.source.path)) {
            m_notices << QString("%1 has since been imported as another document.").arg(found.source.path);
            return;
        }
        if (!family.first().original.isEmpty())
            m_database.run("UPDATE sources SET digest = ?, incomplete = ? WHERE id = ?", found.digest,
                           int(found.origin.incomplete), stored.id);
        merge(stored, family);
    }

    void merge(const StoredSource& stored, const QList<Item>& family)
    {
        m_writer.chooseImport(stored.import);
        m_writer.setOrigin(stored.origin);
        m_writer.countFound(stored.source.custodian, mergeFamily(m_writer, m_collection, stored.document, family));
        if (m_writer.isFull())
            m_writer.commit();
    }

    void mergeRow(DocumentNumber number, const QList<Item>& family)
    {
        const Document stored = m_collection.document(number);
        const Provenance known = m_collection.provenance(stored);
        const bool hasAttachments =
            m_database.run("SELECT 1 FROM documents WHERE parent = ?", number).single<int>().has_value();
        if (const auto item = rowAfterRetry({.metadata = stored.metadata,
                                             .text = stored.text,
                                             .properties = known.properties,
                                             .problems = known.problems,
                                             .ranges = labelledRanges(m_collection, number)},
                                            hasAttachments, family))
            m_writer.replace(number, *item);
    }

    void share(const StoredSource& stub, const QString& container)
    {
        if (m_opened.contains(container))
            shareContents(m_writer, m_database, stub, container, m_opened.value(container));
    }

    /// Only once all its entries are in, so that a retry that is cut short finds the exception again.
    void retireIfOpened(const StoredSource& stored)
    {
        share(stored, stored.source.path);
        if (m_opened.contains(stored.source.path))
            retire(stored, "container",
                   "This container has since been opened. What it held are documents of their own.");
    }

    /// The document stays, for the sake of its id and coding, but only says what became of it.
    void retire(const StoredSource& stored, const QString& type, const QString& text)
    {
        const Document document = m_collection.document(stored.document, Collection::Text::Without);
        m_writer.replace(stored.document,
                         {.metadata = {.type = type, .fileName = document.metadata.fileName}, .text = text});
    }

    Collection& m_collection;
    Database& m_database;
    const Monitor& m_monitor;
    CollectionWriter m_writer;
    ImportPlan m_plan;
    ImportResult m_outcome;
    QStringList m_notices;
    QHash<QString, StoredSource> m_claimed; ///< By path.
    QSet<QString> m_met;                    ///< The claimed paths that were found again.
    QHash<QString, QByteArray> m_opened; ///< The paths of the containers that were opened, with their files' digests.
    FileIntake m_files;
};

} // namespace

QString describe(const RetryResult& result)
{
    if (result.tried == 0)
        return "There were no exceptions to retry.";
    QString text = QString("Retried %1, and read %2 of them in full.")
                       .arg(counted(result.tried, "document"), grouped(result.cleared));
    if (result.added.documents + result.added.duplicates > 0)
        text += ' ' + describe(ImportResult{result.added});
    return result.cancelled ? "Cancelled. " + text : text;
}

RetryResult runRetry(const RetryRequest& request, Collection& collection, const QString& idPrefix,
                     const Monitor& monitor)
{
    return Retrier(request, collection, idPrefix, monitor).run(request.documents);
}

} // namespace winnow
