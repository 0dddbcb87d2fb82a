#pragma once

#include "engine/store/database.h"

#include <QDate>

namespace winnow {

/// What a person's presence on a message does to its privilege.
enum class PrivilegeRole : std::uint8_t { Conferring, Preserving, Neutral, Breaking };

inline constexpr std::array allRoles{PrivilegeRole::Conferring, PrivilegeRole::Preserving, PrivilegeRole::Neutral,
                                     PrivilegeRole::Breaking};

/// As it is stored and typed: "conferring".
QString roleName(PrivilegeRole role);
/// As a badge says it: "attorney", "agent", "neutral" or "third party".
QString roleBadge(PrivilegeRole role);
/// Takes either of those, in any letter case.
std::optional<PrivilegeRole> roleNamed(const QString& name);

/// The lead's call on a person or a domain. On the days that it covers, it replaces every earlier one.
struct RoleMark {
    QString subject;                   ///< A name form, an address, or "@" and a domain.
    std::optional<PrivilegeRole> role; ///< None takes earlier marks back.
    QDate first;                       ///< Invalid for no limit, as is `last`. Both days are included.
    QDate last;

    bool operator==(const RoleMark&) const = default;
};

/// A correction to how name forms were merged.
struct NameEdit {
    QString form;
    QString other; ///< A form of the person to merge with; empty to split `form` off as a person of its own.

    bool operator==(const NameEdit&) const = default;
};

/// All that the lead has said about people, oldest first. It names them in words, and so outlives derived/.
struct PeopleMarks {
    QList<RoleMark> roles;
    QList<NameEdit> edits;

    bool operator==(const PeopleMarks&) const = default;
};

PeopleMarks storedPeopleMarks(const Database& work);

/// Adds them all, or none. Throws InputError if a role ends before it starts.
void storePeopleMarks(Database& work, const PeopleMarks& marks, const QString& reviewer);

} // namespace winnow
