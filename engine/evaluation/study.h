#pragma once

#include "engine/index/token.h"

#include <QStringList>
#include <memory>

namespace winnow {

struct StudiedDocument {
    Tokens tokens; ///< In the words of the matter that is trained on, wherever the document is from.
    bool positive = false;
    int matter = 0; ///< 0 is the one that is trained on.
    int fold = 0;
    std::vector<Span> boilerplate;
    std::vector<std::vector<Span>> occurrences; ///< By term.
};

/// The coded documents that hold a term, as an experiment sees them.
struct Study {
    QStringList terms;
    /// With one, models are cross-validated within it. With more, they are trained on the first and tested on the rest.
    QStringList matters;
    std::vector<StudiedDocument> documents;
    std::vector<std::shared_ptr<const void>> owners; ///< Of the tokens.
};

} // namespace winnow
