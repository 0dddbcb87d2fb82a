#pragma once

#include "engine/expertise/advisor.h"

namespace winnow {

/// Each part that is not empty must hold. Case and accents do not matter.
struct FirmSearch {
    EntryKind kind = EntryKind::Attorney;
    /// Each must be in the entry's text in some form, or start a word of its name. An attorney's matters count too.
    QString words;
    QString practice; ///< Recorded or inferred. A group takes in the practices under it.
    /// An attorney has the industries of their matters too, and a matter has the languages of its team.
    QString office, industry, language;
};

/// The entries that match, best first, and otherwise by name. Departed attorneys come last.
/// Throws InputError if there is no such practice.
std::vector<int> searchFirm(const Advisor& advisor, const FirmSearch& search);

/// The values that there are to filter by, in alphabetical order.
struct FirmFacets {
    QStringList offices, industries, languages;
};

FirmFacets facetsOf(const Firm& firm);

/// How deep the firm is in a practice. A group counts each attorney and matter under it once.
struct PracticeDepth {
    int recorded = 0; ///< Attorneys who have not departed.
    int inferred = 0; ///< Likewise, if they are not also recorded.
    int matters = 0;  ///< Recorded or inferred.
};

/// One for each practice.
std::vector<PracticeDepth> depthOf(const Advisor& advisor);

} // namespace winnow
