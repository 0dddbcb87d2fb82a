#pragma once

#include "engine/expertise/directory.h"

#include <QSet>
#include <memory>
#include <stop_token>
#include <vector>

namespace winnow {

class Corpus;
struct FirmLessons;
struct TagAudit;

/// A firm and what has been learned about it, as a value that is cheap to copy and that any thread may use. It keeps
/// no text that it is asked about. Its answers number attorneys, matters and practices by their places in `firm`.
///
/// A correction to `firm` or a change to `screened` decides at once who may be suggested and what may be quoted.
/// Rankings follow after relearned().
struct Advisor {
    Firm firm;
    QSet<QString> screened; ///< The ids of the attorneys who are screened from the open matter.
    std::shared_ptr<const Corpus> corpus;
    std::shared_ptr<const FirmLessons> lessons;
    std::shared_ptr<const TagAudit> audit; ///< Null until auditTags() has been run.

    bool maySuggest(int attorney) const
    {
        return !firm.attorneys[attorney].hasDeparted() && !screened.contains(firm.attorneys[attorney].id);
    }
};

Advisor learnFirm(Firm firm, const std::stop_token& stop = {});
/// Learns from the tags as they now stand, without reading the firm's text again.
Advisor relearned(Advisor advisor, const std::stop_token& stop = {});

struct PracticeScore {
    int practice = 0;
    float score = 0; ///< From 0 to 1.
};

/// Every practice that can be a tag, best first, for a narrative or a bio. The scores add up to 1.
std::vector<PracticeScore> rankPractices(const Advisor& advisor, const QString& text);

} // namespace winnow
