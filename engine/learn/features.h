#pragma once

#include "engine/index/index.h"
#include "engine/learn/linear.h"
#include "engine/text/progress.h"

namespace winnow {

/// What one word of a document adds to its margin, with all its forms and its part in pairs.
struct WordPush {
    Token token; ///< Where it first stands. A word that names the sender is apart from the same word in the text.
    float push = 0;
};

/// Each document as a unit-length TF-IDF vector of hashed features: the stems of its words, pairs of them, and the
/// words of its subject and sender. Counts are mapped from a file; IDF is of the collection as it is now.
class Features {
public:
    static constexpr size_t dimensions = 1 << 20;

    /// What it takes two passes over every document to learn.
    struct Weighting {
        std::vector<float> idf;    ///< By feature.
        std::vector<float> scales; ///< By document: what makes its length 1.
    };

    /// Of the first `size` documents. Throws Stale if the folder has fewer.
    static Weighting weigh(const QString& folder, int size);
    /// Of the documents that were weighed.
    Features(const QString& folder, Weighting weighting);

    int size() const { return int(m_rows.size()); }
    /// The documents with a word in their subject or body. The others have no features.
    const DocumentSet& withWords() const { return m_withWords; }

    SparseVector vector(DocumentNumber document) const;
    /// The vector that a document from outside the collection would have in it.
    SparseVector vector(const Document& outsider) const;
    /// The model's margin for every document.
    std::vector<float> margins(const LinearModel& model) const;
    /// Shares out a document's margin, without the bias, among its words. `index` is what the features were made from.
    std::vector<WordPush> pushes(const LinearModel& model, const Index& index, DocumentNumber document) const;

    /// The share of the documents that have a feature. It must be one that a vector holds.
    float frequency(std::uint32_t feature) const;

    /// The feature of a word from the tokenizer, in any matter.
    static std::uint32_t ofWord(std::string_view word);

    /// How many documents the folder has features for.
    static int storedIn(const QString& folder);
    /// Adds those of the index's documents that the folder lacks.
    static void extend(const QString& folder, const Index& index, const Monitor& monitor);

private:
    /// A feature's index above twelve bits that count it.
    using Entry = std::uint32_t;

    SparseVector vectorOf(std::span<const Entry> entries) const;

    Rows<Entry> m_rows;
    std::vector<float> m_idf;
    std::vector<float> m_scales;
    DocumentSet m_withWords;
};

} // namespace winnow
