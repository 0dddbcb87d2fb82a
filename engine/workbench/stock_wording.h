#pragma once

#include "engine/repetition/passages.h"

#include <unordered_set>

/// Which words of privileged documents give nothing away. Being in many documents is never enough, since advice is
/// passed on too.
namespace winnow {

class Snapshot;

/// `boilerplate`, less the statements that were first made in one of `keptBack`. Those were pasted under other
/// messages, which makes them look like a footer.
Boilerplate trueBoilerplate(const Snapshot& snapshot, const Boilerplate& boilerplate, const DocumentSet& keptBack,
                            const std::stop_token& stop);

/// The signatures, disclaimers and courtesies that are too varied to be found as boilerplate: words of withheld
/// documents that read as such, and are in many unrelated documents too.
struct StockWording {
    std::unordered_set<Fingerprint> runs;
    DocumentSet sharing; ///< The other documents that have any words of the withheld, stock or not.
};

StockWording stockWordingOf(const Snapshot& snapshot, const Boilerplate& boilerplate, const DocumentSet& withheld,
                            const std::stop_token& stop);

} // namespace winnow
