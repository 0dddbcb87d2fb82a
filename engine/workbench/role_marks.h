#pragma once

#include "engine/people/likely_attorneys.h"
#include "engine/workbench/state.h"

namespace winnow {

/// The people who have each word of `typed` in one of their forms, with the most documents first.
std::vector<PersonNumber> peopleMatching(const People& people, const QString& typed);

/// A person's own roles, and any that their domain gives or overrides.
QString describeRole(const People& people, PersonNumber person);

/// Invalid for a blank. Throws InputError unless it is one day, beyond doubt.
QDate typedDay(const QString& text);

/// What makes these people one. Throws InputError if they are one already, or have different roles.
PeopleMarks mergerOf(const People& people, std::span<const PersonNumber> some);

/// What takes these forms from their person and makes them another, with no role. The rest keep the person's roles.
/// Throws InputError unless they are some, and not all, of one person's forms.
PeopleMarks splitOf(const People& people, const QStringList& forms);

/// likelyAttorneys() for a matter. `directory` is the firm's, which need not exist.
std::vector<LikelyAttorney> suggestAttorneys(const MatterState& state, const QString& directory,
                                             const std::stop_token& stop = {});

/// For each document, a bit for each way in which a role is on it or on the message that carried it; empty if no one
/// has a role.
std::vector<std::uint16_t> roleSignsOf(const MatterState& state, const std::stop_token& stop = {});

} // namespace winnow
