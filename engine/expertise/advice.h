#pragma once

#include "engine/expertise/staffing.h"
#include "engine/store/document.h"

namespace winnow {

/// One of the firm's attorneys who is on a document.
struct AttorneyOnDocument {
    int attorney = 0;
    QString place;         ///< "From", "To", "Cc", "Bcc" or "Named".
    bool isByName = false; ///< No address bears it out, so it could be a namesake.
};

/// "From", "To, by name only, departed" and the like.
QString describe(const Advisor& advisor, const AttorneyOnDocument& present);

/// What stands beside a document.
struct Advice {
    std::vector<PracticeScore> practices; ///< Up to three; none for a document that is about no practice.
    std::vector<SuggestedAttorney> toAsk; ///< Up to three; none if there is no practice.
    std::vector<AttorneyOnDocument> present;
};

/// The work is bounded, since only the start of a long text is read.
Advice adviceOn(const Document& document, const Advisor& advisor);

} // namespace winnow
