#pragma once

#include "engine/index/pairs.h"
#include "engine/index/postings.h"
#include "engine/index/rows.h"
#include "engine/index/vocabulary.h"

#include <future>

namespace winnow {

/// A matter's words as they were when it was opened: an unchanging view that any thread may read.
class Index {
public:
    /// Throws Stale if the folder holds no usable index.
    explicit Index(const QString& folder);

    int size() const { return m_postings.size().documents; }
    const Postings& postings() const { return m_postings; }
    /// Read when it is first asked for, since a document can be shown without it.
    const Vocabulary& vocabulary() const { return m_vocabulary.get(); }
    Tokens tokens(DocumentNumber document) const { return m_tokens[size_t(document)]; }
    PairFilter pairs(DocumentNumber document) const { return m_pairs[size_t(document)]; }

private:
    Postings m_postings;
    Rows<char> m_words;
    std::shared_future<Vocabulary> m_vocabulary;
    Rows<Token> m_tokens;
    Rows<std::uint64_t> m_pairs;
};

/// Extends an index. Only one may exist for a folder at a time; what it has not committed is dropped.
class IndexWriter {
public:
    /// Starts an index if the folder has none. Throws Stale if it has one that cannot be used.
    explicit IndexWriter(const QString& folder);

    int size() const { return m_size; }
    /// Adds the document whose number is size().
    void add(const Document& document);
    /// Whether enough is held in memory that it is time to commit.
    bool isFull() const { return m_postings.isFull(); }
    void commit();

private:
    PostingsWriter m_postings;
    Vocabulary m_vocabulary;
    RowWriter m_words;
    RowWriter m_tokens;
    RowWriter m_pairs;
    int m_size;
};

} // namespace winnow
