#pragma once

#include "engine/index/index.h"
#include "engine/people/people.h"

namespace winnow {

struct LikelyAttorney {
    PersonNumber person = 0;
    QString reason; ///< "Signs “general counsel” on 12 messages"
};

/// The people with no role of their own who sign as lawyers, or whose name is one of `firm`; the likeliest first.
/// Throws Cancelled soon after a stop.
std::vector<LikelyAttorney> likelyAttorneys(const People& people, const Index& index, const QStringList& firm,
                                            const std::stop_token& stop = {});

} // namespace winnow
