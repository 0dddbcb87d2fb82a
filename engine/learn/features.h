#pragma once

#include "engine/index/index.h"
#include "engine/learn/linear.h"
#include "engine/text/progress.h"

namespace winnow {

/// Each document as a unit-length TF-IDF vector of hashed features: the stems of its words, pairs of them, and the
/// words of its subject and sender. Counts are mapped from a file; IDF is of the collection as it is now.
class Features {
public:
    static constexpr size_t dimensions = 1 << 20;

    /// The first `size` documents. Throws Stale if the folder has fewer.
    Features(const QString& folder, int size);

    int size() const { return int(m_rows.size()); }
    SparseVector vector(DocumentNumber document) const;
    /// The model's margin for every document.
    std::vector<float> margins(const LinearModel& model) const;

    /// How many documents the folder has features for.
    static int storedIn(const QString& folder);
    /// Adds those of the index's documents that the folder lacks.
    static void extend(const QString& folder, const Index& index, const Monitor& monitor);

private:
    /// A feature's index above twelve bits that count it.
    using Entry = std::uint32_t;

    Rows<Entry> m_rows;
    std::vector<float> m_idf;
    std::vector<float> m_scales; ///< By document: what makes its length 1.
};

} // namespace winnow
