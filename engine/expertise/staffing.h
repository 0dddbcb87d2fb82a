#pragma once

#include "engine/expertise/advisor.h"
#include "engine/learn/linear.h"

namespace winnow {

struct Clues;

struct SimilarMatter {
    int matter = 0;
    float likeness = 0; ///< A cosine.
};

struct SuggestedAttorney {
    int attorney = 0;
    float score = 0;                 ///< Comparable only within one answer.
    std::optional<int> practice;     ///< Theirs that is nearest to the text.
    bool isInferred = false;         ///< That practice is not recorded.
    QStringList sharedWords;         ///< Words of the text that their bio uses too.
    std::vector<int> similarMatters; ///< Theirs, closest first.
};

/// Short plain text, one fact a line. Of past matters it gives a count, and names only one that is publishable.
QString reasonFor(const Firm& firm, const SuggestedAttorney& suggestion);

/// How a firm's experience bears on one text.
class Experience {
public:
    /// `counts` are the text's. The advisor must outlive this.
    Experience(const Advisor& advisor, const SparseVector& counts);

    enum class Confidential : bool { LeftOut, Included };

    /// Closest first.
    std::vector<SimilarMatter> closestMatters(size_t count, Confidential confidential) const;
    /// For each attorney, how well their matters and their bio suit the text.
    const std::vector<float>& fromMatters() const { return m_fromMatters; }
    const std::vector<float>& fromBios() const { return m_fromBios; }

    /// An attorney with the grounds for suggesting them. `likelihoods` are the text's, by practice.
    SuggestedAttorney suggestion(int attorney, float score, const std::vector<float>& likelihoods,
                                 const Clues& clues) const;

private:
    const Advisor& m_advisor;
    std::vector<float> m_likeness; ///< By matter.
    float m_similarFrom = 0;
    std::vector<float> m_fromMatters, m_fromBios;
};

/// `count` attorneys for a matter's narrative, best first, or all who may be suggested if they are fewer.
std::vector<SuggestedAttorney> rankAttorneys(const Advisor& advisor, const QString& text, size_t count);

/// What the firm can offer for a new matter.
struct TeamProposal {
    std::vector<PracticeScore> practices;   ///< Empty if none stands out.
    std::vector<SimilarMatter> matters;     ///< Confidential ones too.
    std::vector<SimilarMatter> publishable; ///< The closest that a pitch may quote.
    std::vector<SuggestedAttorney> team;    ///< Best first.
    std::vector<std::vector<int>> covers;   ///< For each member, which of `practices` are theirs.
    std::vector<int> uncovered;             ///< The practices for which there is nobody to suggest.
};

/// The team has the best attorney of each of the matter's practices, and then the best of the rest up to `size`.
/// Nobody is in it without some grounds.
TeamProposal proposeTeam(const Advisor& advisor, const QString& text, size_t size);

} // namespace winnow
