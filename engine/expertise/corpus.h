#pragma once

#include "engine/expertise/lexicon.h"

namespace winnow {

/// A firm's text as the models see it. It does not depend on tags, so it outlasts any number of corrections.
/// Attorneys, matters, entries and practices are numbered by their places in the Firm.
class Corpus {
    /// The counts of each entry, then of each practice's name, then of each practice's description. They stand first
    /// because the members below are made from them.
    std::vector<SparseVector> m_counts;
    size_t m_entries;

public:
    explicit Corpus(const Firm& firm, const std::stop_token& stop = {});

    /// A bio; or a matter's title, narrative, client and industries.
    const SparseVector& countsOf(int entry) const { return m_counts[entry]; }
    size_t entryCount() const { return m_entries; }
    int practiceCount() const { return int((m_counts.size() - m_entries) / 2); }
    const SparseVector& nameOf(int practice) const { return m_counts[m_entries + practice]; }
    /// The name, the firm's description, and what the starter list says about a practice of that name.
    const SparseVector& descriptionOf(int practice) const { return nameOf(practiceCount() + practice); }

    const Lexicon lexicon;
    const TermWeights paper, subject, likeness;
    VectorRows bios;                         ///< By subject.
    VectorRows matters;                      ///< By likeness.
    std::vector<std::vector<int>> teams;     ///< The attorneys of each matter.
    std::vector<std::vector<int>> mattersOf; ///< The matters of each attorney.
};

/// A text and what is known of its practices.
struct PracticeExample {
    const SparseVector* counts = nullptr;
    std::vector<int> practices;
    std::vector<int> rejected; ///< Staff have said that it does not belong to these.
    bool isCorrected = false;  ///< Staff have looked at it, so it counts for more.
};

/// One for each entry, with its recorded practices if it has any. They point into `corpus`.
std::vector<PracticeExample> examplesOf(const Firm& firm, const Corpus& corpus);

/// The name, then the description, of each practice that can be a tag: a group that no entry is tagged with is only a
/// heading. `entries` are from examplesOf().
std::vector<PracticeExample> definitionsOf(const Firm& firm, const Corpus& corpus,
                                           const std::vector<PracticeExample>& entries);

} // namespace winnow
