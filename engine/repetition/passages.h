#pragma once

#include "engine/repetition/boilerplate.h"
#include "engine/repetition/threads.h"

namespace winnow {

/// The fewest words on end that make a passage.
inline constexpr int passageLength = 10;

/// Words of one document that another has too.
struct SharedPassage {
    DocumentNumber document = 0;
    DocumentNumber source = 0;
    Span span; ///< In the document's tokens; locate() gives its text.
    /// Differs whenever the document's shared words do, or the sources that have them.
    Fingerprint sharing = 0;
};

struct PassageEvidence {
    const Index& index;
    const Correspondence& correspondence;
    const Threads& threads;
    const Boilerplate& boilerplate;
    /// If given, says which words of a document do not count, such as those that are redacted.
    std::function<bool(DocumentNumber, Span)> isExcused;
};

/// Each of `among` that has a passage of one of `sources` other than itself, in order, with its longest. Boilerplate
/// and quoted headers are no part of a passage. A source's message that is too short to have one counts where it is
/// quoted whole, under its sender's name or in its thread. Reads each document once. Throws Cancelled soon after a
/// stop.
std::vector<SharedPassage> sharedPassages(const PassageEvidence& evidence, const DocumentSet& sources,
                                          const DocumentSet& among, const std::stop_token& stop = {});

} // namespace winnow
