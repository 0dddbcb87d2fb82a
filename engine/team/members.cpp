#include "engine/team/members.h"

#include "engine/store/copy.h"
#include "engine/store/events.h"
#include "engine/store/sql_link.h"
#include "engine/team/sharing.h"

#include <QRandomGenerator>
#include <QRegularExpression>

namespace winnow {
namespace {

/// About 98 bits, in letters that cannot be mistaken when they are read out.
QString newPassword()
{
    const QString letters = "abcdefghjkmnpqrstvwxyz23456789";
    QStringList groups(4);
    for (QString& group : groups)
        while (group.size() < 5)
            group += letters[QRandomGenerator::system()->bounded(int(letters.size()))];
    return groups.join('-');
}

void setRank(const Database& copy, const QString& login, const std::optional<QString>& rank,
             const std::function<void()>& first = {})
{
    const QString me = serverOf(copy).login;
    const bool hasAuditTrail = copy.run("SELECT 1 FROM sqlite_master WHERE name = 'events'").single<int>().has_value();
    Transaction transaction(copy);
    if (!teamMembers(copy).contains({me, TeamRank::Lead}))
        throw InputError("Only a lead can add or remove members.");
    if (first)
        first();
    if (hasAuditTrail)
        logEvent(copy, me, "team",
                 rank ? QString("Made %1 a %2.").arg(login, *rank) : QString("Removed %1.").arg(login));
    copy.run("SELECT admit(?, ?)", login, rank);
    transaction.commit();
}

} // namespace

QList<TeamMember> teamMembers(const Database& copy)
{
    QList<TeamMember> members;
    for (Statement row = copy.run("SELECT login, rank FROM members ORDER BY login"); row.next();)
        members.append({row.text(0), TeamRank(teamRankNames.indexOf(row.text(1)))});
    return members;
}

QString admitMember(const Database& copy, const TeamMember& member)
{
    static const QRegularExpression form(R"(\A(?!pg_|public\z|none\z)[a-z0-9][a-z0-9._@-]{0,62}\z)");
    const QString login = member.login.trimmed().toLower();
    if (!login.contains(form))
        throw InputError(QString("“%1” cannot be a login. Use up to 63 plain letters, digits, dots, hyphens or "
                                 "underscores, as in ana.ruiz.")
                             .arg(member.login));
    QString password;
    setRank(copy, login, teamRankNames[int(member.rank)], [&] {
        if (copy.run("SELECT 1 FROM pg_roles WHERE rolname = ?", login).single<int>())
            return;
        const ServerAddress address = lobbyOf(serverOf(copy));
        const Database lobby(openServer(address));
        if (!lobby.run("SELECT 1 FROM pg_roles WHERE rolname = 'winnow_leads' AND pg_has_role(oid, 'USAGE')")
                 .single<int>())
            throw InputError(QString("The server has no login named %1, and does not let you make logins. Ask its "
                                     "administrator to put you in winnow_leads.")
                                 .arg(login));
        password = newPassword();
        lobby.run("SELECT winnow.add_login(?, ?)", login, passwordVerifier(address, password));
        closeIdleConnections();
    });
    return password;
}

QString invitationOf(const Database& copy, const QString& login)
{
    ServerAddress address = serverOf(copy);
    address.login = login.trimmed().toLower();
    return QString("%1 can join with the address %2.").arg(address.login, address.text());
}

void dismissMember(const Database& copy, const QString& login)
{
    const QString plain = login.trimmed().toLower();
    setRank(copy, plain, std::nullopt, [&] {
        if (std::ranges::count(teamMembers(copy), plain, &TeamMember::login) == 0)
            throw InputError(QString("“%1” is not a member.").arg(login));
        if (plain == teamLogin(copy))
            throw InputError("Another lead must remove you.");
    });
}

} // namespace winnow
