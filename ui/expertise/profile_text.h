#pragma once

#include "engine/expertise/audit.h"
#include "engine/expertise/staffing.h"

/// Text for a RichPane. An "open" link holds the number of an entry; "accept", "reject" and "undo" that of a practice.
namespace winnow::ui {

/// An attorney's or a past matter's page.
QString profileText(const Advisor& advisor, int entry);
/// A tag in question, with the evidence.
QString questionText(const Advisor& advisor, const TagQuestion& question);
QString proposalText(const Advisor& advisor, const TeamProposal& proposal);

} // namespace winnow::ui
