#pragma once

#include "engine/intake/reader.h"
#include "engine/intake/reader_pool.h"
#include "engine/store/collection_writer.h"

namespace winnow {

/// Follows a container's path, on the document that stands for what could not be read of it.
inline const QString unreadPart = " > (unread part)";

/// A top-level item on its way to the store.
struct FoundItem {
    Source source;
    ItemOrigin origin;
    QByteArray digest; ///< Of its bytes; empty for a loose file that gave none.
    bool isContainer = false;
};

/// Takes files into a collection: opens those that are containers, has the rest read, counts what it finds, and stores
/// whatever is new. Every call may throw Cancelled, and what has been stored by then is whole.
class FileIntake {
public:
    /// By these a retry takes over the items that are already documents.
    struct Claims {
        std::function<bool(const FoundItem&)> wants = [](const FoundItem&) { return false; };
        /// The family is empty for a container.
        std::function<void(const FoundItem&, QList<Item>&)> take;
    };

    /// Of the plan, it uses the custodian, passwords and readers.
    FileIntake(CollectionWriter& writer, const ImportPlan& plan, const Monitor& monitor, ImportResult& result);

    void setClaims(Claims claims) { m_claims = std::move(claims); }
    void add(const SourceFile& file);
    /// Likewise for the matter's own copy of a file.
    void add(Content content, const Source& source, const QString& origin);
    /// Work that is queued here takes its turn among the files.
    ReaderPool& readers() { return m_readers; }

private:
    using Loader = std::function<std::variant<QByteArray, Problem>()>;

    /// False if it is no container. With no `path`, the content has the bytes.
    bool addContainer(const std::filesystem::path& path, const Content& content, const FoundItem& file,
                      const Loader& load);
    void addOpened(const FoundItem& container);
    /// Without bytes or `readable`, the item only stands for the content, with the problems.
    void addItem(FoundItem found, Content content, const QList<Problem>& problems, bool readable);
    void store(const FoundItem& found, QList<Item>& family);
    bool passOver(const FoundItem& found);

    CollectionWriter& m_writer;
    const ImportPlan& m_plan;
    const Monitor& m_monitor;
    ImportResult& m_result;
    Claims m_claims;
    Reader m_unpacker;
    ReaderPool m_readers;
};

} // namespace winnow
