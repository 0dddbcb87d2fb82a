#pragma once

#include "engine/intake/load_content.h"
#include "engine/intake/reader.h"
#include "engine/intake/reader_pool.h"
#include "engine/store/collection_writer.h"

namespace winnow {

/// The document that a row has become; nothing if it has not been imported.
std::optional<DocumentNumber> documentOfRow(const Collection& collection, const LoadFile& file, const LoadFileRow& row);

/// Takes the rows of a plan's load files into a collection.
class RowIntake {
public:
    RowIntake(Collection& collection, CollectionWriter& writer, ReaderPool& readers, const ImportPlan& plan,
              const Monitor& monitor, ImportResult& result);

    /// Throws InputError if a row gives an id that another document has.
    void checkIds();
    /// Stores the rows that are new, and calls `done` after each row. A row that was stored without some of its files
    /// gains those that can now be had, and an OPT gives its pages to documents that have none. May throw Cancelled.
    void add(const LoadFile& file, const std::function<void()>& done);

private:
    /// Has the row's files read, and then calls `take` in its turn.
    void read(const LoadFileRow& row, RowFiles files, const std::function<void(RowContent&)>& take);
    void store(const LoadFileRow& row, const Source& source, RowContent& content);
    void mend(DocumentNumber document, const LoadFileRow& row, LinkedFiles& files);
    void givePages(DocumentNumber document, const LoadFileRow& row, LinkedFiles& files);

    Collection& m_collection;
    CollectionWriter& m_writer;
    ReaderPool& m_readers;
    const ImportPlan& m_plan;
    const Monitor& m_monitor;
    ImportResult& m_result;
    Reader m_reader; ///< For pages that turn out to be needed only once the native has been read.
    int m_mended = 0;
    int m_withFilesMissing = 0;
};

} // namespace winnow
