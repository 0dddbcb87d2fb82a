#pragma once

#include "engine/expertise/directory.h"
#include "engine/expertise/lexicon.h"

namespace winnow {

/// A text whose practices are known.
struct Example {
    Bag bag;
    std::vector<int> practices; ///< Never empty. They share the text equally; one that is repeated gets more.
};

/// A firm as the models see it. Attorneys, matters and practices are numbered by their places in the Firm.
struct Corpus {
    Lexicon lexicon;
    int practiceCount = 0;
    std::vector<Bag> descriptions; ///< With each practice's name.
    std::vector<Bag> bios;
    std::vector<std::vector<int>> practicesOf; ///< Each attorney.
    std::vector<Bag> narratives;
    std::vector<std::vector<int>> teams; ///< The attorneys of each matter.
    /// The bios, narratives and descriptions that have a practice. A matter with none takes its team's.
    std::vector<Example> examples;
};

Corpus corpusOf(const Firm& firm);

} // namespace winnow
