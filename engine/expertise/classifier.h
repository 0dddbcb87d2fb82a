#pragma once

#include "engine/expertise/corpus.h"
#include "engine/expertise/themes.h"

namespace winnow {

/// Ranks practices for a text. The corpus must outlive it.
class PracticeClassifier {
public:
    /// `definitions` are as definitionsOf() gives them, or empty to learn from the examples alone. Every number of a
    /// practice is less than `practiceCount`. The same arguments give the same classifier.
    PracticeClassifier(const Corpus& corpus, PracticeLearner learner, int practiceCount,
                       std::vector<PracticeExample> examples, const std::vector<PracticeExample>& definitions,
                       const std::stop_token& stop = {});

    /// One for each practice, adding up to 1; exactly 0 for a practice of which it has learned nothing.
    std::vector<float> likelihoods(const SparseVector& counts) const;

private:
    struct Lesson;

    SparseVector vectorOf(const SparseVector& counts) const;
    void learnBayes(const Lesson& lesson);
    void learnMargins(const Lesson& lesson, const std::stop_token& stop);
    void learnThemes(const Lesson& lesson, const std::stop_token& stop);
    std::vector<float> votesFor(const SparseVector& vector) const;
    void learnDefinitions(const std::vector<PracticeExample>& definitions);

    const Corpus* m_corpus;
    PracticeLearner m_learner;
    std::vector<float> m_sizes; ///< How many examples each practice has.
    std::vector<bool> m_isSeen; ///< By term.

    // Each has a row for each practice.
    VectorRows m_lifts; ///< Naive Bayes: a term's log likelihood, less that of a term that the practice never uses.
    std::vector<float> m_floors;
    VectorRows m_margins;
    std::vector<float> m_biases;
    VectorRows m_definitions;

    std::optional<TextThemes> m_themes;
    std::vector<std::vector<int>> m_voters; ///< The practices of each of its texts.
};

} // namespace winnow
