#pragma once

#include "engine/store/database.h"

namespace winnow {

/// A reviewer codes, a checker also does quality control, and a lead does everything.
enum class TeamRank : std::uint8_t { Reviewer, Checker, Lead };

/// By TeamRank: what the record and the command line call each.
inline const QStringList teamRankNames{"reviewer", "checker", "lead"};

struct TeamMember {
    QString login;
    TeamRank rank = TeamRank::Reviewer;

    bool operator==(const TeamMember&) const = default;
};

/// By login. `copy` is a matter's work product, or a firm's directory.
QList<TeamMember> teamMembers(const Database& copy);

/// Adds a member, or changes their rank. If the server has no such login it makes one, and returns its first password,
/// which is kept nowhere. Throws InputError.
QString admitMember(const Database& copy, const TeamMember& member);

/// Says where a member joins.
QString invitationOf(const Database& copy, const QString& login);

/// From now on the server refuses them. What they did stays. Throws InputError if they are not a member.
void dismissMember(const Database& copy, const QString& login);

} // namespace winnow
