#include "app/cli/team_commands.h"

#include "engine/store/outbox.h"
#include "engine/team/members.h"
#include "engine/team/passwords.h"
#include "engine/team/sharing.h"
#include "engine/workbench/team.h"

#include <QFileInfo>
#include <openssl/evp.h>

namespace winnow::cli {
namespace {

QString login;

/// From the terminal, unseen; with no terminal, from standard input.
QString askPassword(const QString& prompt, bool twice = false)
{
    std::array<char, 1024> typed{};
    if (EVP_read_pw_string(typed.data(), int(typed.size()) - 1, prompt.toUtf8(), int(twice)) != 0 || typed[0] == 0)
        throw InputError(twice ? "The password was not given twice alike." : "No password was given.");
    return QString::fromUtf8(typed.data());
}

void logInAsking(const ServerAddress& address)
{
    try {
        logIn(address, {});
    } catch (const ServerUnreachable& failure) {
        if (!failure.wantsPassword)
            throw;
        logIn(address, askPassword(QString("Password of %1 on %2: ").arg(address.login, address.host)));
    }
}

void publishTo(const QStringList& arguments, const QCommandLineParser&)
{
    const ServerAddress address = ServerAddress::from(arguments[1]);
    openShared(arguments[0]);
    logInAsking(lobbyOf(address));
    publish(arguments[0], address, progressMonitor());
    tell(QString("Published as %1. Add people with “winnow-cli team add”.").arg(address.text()));
}

void join(const QStringList& arguments, const QCommandLineParser&)
{
    const ServerAddress address = ServerAddress::from(arguments[0]);
    logInAsking(address);
    joinTeam(address, arguments[1], progressMonitor());
    tell(QString("Joined as %1.").arg(address.login));
}

void add(const QStringList& arguments, const QCommandLineParser& options)
{
    const Database copy = openShared(arguments[0]);
    const TeamMember member{arguments[1], TeamRank(choiceOf(options, "rank", teamRankNames))};
    const QString password = admitMember(copy, member);
    tell(invitationOf(copy, member.login) + (password.isEmpty()
                                                 ? " They keep the password that they have."
                                                 : " Their first password, which is shown only now, is:"));
    if (!password.isEmpty())
        printLine(password);
}

void members(const QStringList& arguments, const QCommandLineParser&)
{
    synchronize(arguments[0], progressMonitor());
    printRow({"login", "rank"});
    for (const TeamMember& member : teamMembers(openShared(arguments[0])))
        printRow({member.login, teamRankNames[int(member.rank)]});
}

void synchronizeNow(const QStringList& arguments, const QCommandLineParser&)
{
    const ServerAddress address = serverOf(openShared(arguments[0]));
    logInAsking(address);
    synchronize(arguments[0], progressMonitor());
    if (QFileInfo(arguments[0]).isDir())
        stateOf(Matter(arguments[0]));
    tell(QString("In step with %1.").arg(address.text()));
}

void newPassword(const QStringList& arguments, const QCommandLineParser&)
{
    const ServerAddress address = serverOf(openShared(arguments[0]));
    logInAsking(address);
    changePassword(address, askPassword("New password: ", true));
}

void leave(const QStringList& arguments, const QCommandLineParser& options)
{
    const ServerAddress address = serverOf(openShared(arguments[0]));
    if (!options.isSet("apply"))
        return tell(QString("This would remove this computer's copy of %1. Add --apply to do so.").arg(address.text()));
    leaveTeam(arguments[0], options.isSet("lose-unsent"));
}

/// Whatever is wrong with a place is for the command to say, or to put right.
QString loginAt(const QString& place)
try {
    return teamLogin(openShared(place));
} catch (const Error&) {
    return {};
}

} // namespace

const QString& loginInUse()
{
    return login;
}

void withTeam(const Command& command, const QString& place, const std::function<void()>& run)
{
    const bool isMatter = command.arguments.startsWith("MATTER");
    login = isMatter || command.arguments.startsWith("DIRECTORY") ? loginAt(place) : QString();
    if (const QString warning = isMatter ? networkFolderWarning(place) : QString(); !warning.isEmpty())
        tell(warning);
    if (login.isEmpty())
        return run();
    try {
        synchronize(place, progressMonitor());
    } catch (const Error& failure) {
        tell(failure.message() + " What follows is from this computer's copy, which may be out of date.");
    }
    run();
    if (!isMatter)
        return;
    const Database copy = openShared(place);
    try {
        if (unsentDecisions(copy) > 0) {
            checkReachable(serverOf(copy));
            sendDecisions(copy);
        }
    } catch (const Error&) {
        tell(QString("Kept on this computer until the server takes them: %1. Any later command sends them.")
                 .arg(counted(unsentDecisions(copy), "decision")));
    }
}

QList<Command> teamCommands()
{
    return {{"team publish",
             "PLACE ADDRESS",
             "Put a matter, or a firm's directory, on a server. An address is like ana@db.example.com/acme.",
             {},
             publishTo},
            {"team join", "ADDRESS PLACE", "Make this computer's copy, at a new place.", {}, join},
            {"team add",
             "PLACE LOGIN",
             "Add a member, or change their rank. For a new login, print its first password.",
             {{"rank", "reviewer, checker or lead", "RANK", "reviewer"}},
             add},
            {"team remove",
             "PLACE LOGIN",
             "Shut a member out. Their work stays.",
             {},
             [](const QStringList& arguments, const QCommandLineParser&) {
                 dismissMember(openShared(arguments[0]), arguments[1]);
             }},
            {"team members", "PLACE", "Print the members as CSV.", {}, members},
            {"team sync",
             "PLACE",
             "Send and receive now, asking for your password if it has changed. Fails if it cannot.",
             {},
             synchronizeNow},
            {"team password", "PLACE", "Change your password on the server.", {}, newPassword},
            {"team archive",
             "PLACE NEW",
             "Bring all that the server holds back to a new local matter or directory.",
             {},
             [](const QStringList& arguments, const QCommandLineParser&) {
                 bringBack(arguments[0], arguments[1], progressMonitor());
             }},
            {"team leave",
             "PLACE",
             "Remove this computer's copy.",
             {{"apply", "Do it"}, {"lose-unsent", "Even if some of your decisions cannot be sent"}},
             leave}};
}

} // namespace winnow::cli
