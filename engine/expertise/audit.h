#pragma once

#include "engine/expertise/advisor.h"
#include "engine/text/progress.h"

namespace winnow {

/// A tag for staff to accept or reject.
struct TagQuestion {
    int entry = 0;
    int practice = 0;
    bool isDoubtful = false; ///< It is recorded but looks wrong. Otherwise it looks right but is missing.
    float score = 0;         ///< From 0 to 1: how sure the model is of that.
};

/// What each entry's text says about its practices, by a model that never saw that entry's own tags.
struct TagAudit {
    std::vector<std::vector<PracticeScore>> likely; ///< By entry: the practices that stand out.
    std::vector<TagQuestion> questions;             ///< Surest first.
};

std::shared_ptr<const TagAudit> auditTags(const Advisor& advisor, const Monitor& monitor = {});

/// The questions that staff have not answered. None without an audit.
std::vector<TagQuestion> openQuestions(const Advisor& advisor);

/// The practices that an entry seems to have, but that are neither recorded nor rejected. None without an audit.
std::vector<PracticeScore> inferredPractices(const Advisor& advisor, int entry);

} // namespace winnow
