#pragma once

#include "engine/index/token.h"

#include <QBitArray>
#include <memory>
#include <mutex>

namespace Xapian {
class Database;
class WritableDatabase;
} // namespace Xapian

namespace winnow {

/// A set of documents: one bit for each document number.
using DocumentSet = QBitArray;

std::vector<DocumentNumber> membersOf(const DocumentSet& set);
/// Those of the documents whose number is below `size`.
DocumentSet setOf(std::span<const DocumentNumber> documents, qsizetype size);

/// How much of the index is complete. Xapian commits it with the postings, which makes that the index's one commit.
struct IndexSize {
    int documents = 0;
    size_t words = 0;
};

/// Which documents hold which words, from Xapian. Safe to share between threads.
class Postings {
public:
    /// Throws Stale if the folder has no usable database.
    explicit Postings(const QString& folder);
    ~Postings();

    /// As it was when opened. Documents added since are never reported.
    IndexSize size() const { return m_size; }

    DocumentSet documentsWith(std::span<const WordId> words) const;
    /// How many postings the words have: at least as many as the documents with any of them.
    qint64 countOf(std::span<const WordId> words) const;
    /// By document: how often the words occur in it.
    std::vector<std::uint32_t> frequencies(std::span<const WordId> words) const;

private:
    template <typename Read>
    auto reading(Read read) const;

    mutable std::mutex m_mutex;
    std::unique_ptr<Xapian::Database> m_database;
    IndexSize m_size;
};

class PostingsWriter {
public:
    /// Creates the database if there is none. Throws Stale if there is one that cannot be used.
    explicit PostingsWriter(const QString& folder);
    ~PostingsWriter();

    /// As of the last commit.
    IndexSize size() const { return m_size; }

    void add(DocumentNumber document, Tokens tokens);
    /// Whether enough is held in memory that it is time to commit.
    bool isFull() const;
    void commit(IndexSize size);

private:
    QString m_folder;
    std::unique_ptr<Xapian::WritableDatabase> m_database;
    IndexSize m_size;
    std::vector<std::uint32_t> m_counts; ///< By word; all zero between documents.
    size_t m_uncommitted = 0;
};

} // namespace winnow
