#pragma once

#include "engine/expertise/corpus.h"

namespace winnow {

/// Finds the cosine between a text and each of many others, touching only those that share a stem with it.
class Cosines {
public:
    explicit Cosines(const std::vector<Bag>& bags);

    /// One per bag, in their order.
    std::vector<double> with(const Bag& bag) const;

private:
    struct Posting {
        int bag = 0;
        float value = 0;
    };

    std::unordered_map<int, std::vector<Posting>> m_postings; ///< By stem.
    size_t m_count = 0;
};

/// How well an attorney's experience suits a text.
struct Fit {
    double score = 0;
    int similarMatters = 0;
};

/// Matches a text to attorneys by their bios and the matters that they worked on.
class Staffing {
public:
    explicit Staffing(const Corpus& corpus);

    /// One per attorney.
    std::vector<Fit> fits(const Bag& bag) const;

private:
    Cosines m_bios;
    Cosines m_narratives;
    std::vector<std::vector<int>> m_teams;
};

} // namespace winnow
