#include "ui/team/sharing_page.h"

#include "engine/workbench/team.h"

#include <QDir>

namespace winnow::ui {
namespace {

QString rankLabel(TeamRank rank)
{
    return std::array{"Reviewer", "Checker", "Lead"}.at(size_t(rank));
}

QString rightsOf(Shared what, TeamRank rank)
{
    if (what == Shared::Directory)
        return rank == TeamRank::Lead ? "Import, and add and remove members" : "Browse, and correct tags";
    return std::array{"Read, code, annotate and redact", "Code, and do quality control", "Everything"}.at(size_t(rank));
}

} // namespace

SharingPage::SharingPage(Shared what, std::function<QString()> place, std::function<QString()> failure)
    : m_what(what), m_place(std::move(place)), m_failure(std::move(failure))
{
    m_offer = offer();
    m_team = team();
    setLayout(row({card(padded(column({m_outcome, {m_offer, 1}, {m_team, 1}}, 10), 16, 14))}));
    connect(&m_changing, &Job::failed, m_outcome, &Notice::warn);
    connect(&m_changing, &Job::runningChanged, m_adding, &QWidget::setDisabled);
    connect(m_login, &QLineEdit::returnPressed, this, &SharingPage::add);
    connect(m_table, &TextTable::rowActedOn, this, &SharingPage::remove);
}

QWidget* SharingPage::offer()
{
    const auto share = [this](const QString& place) {
        Q_EMIT shared(place);
        refresh();
        setFocus();
    };
    m_publish = button(
        "&Publish to a server…", [=, this] { askToPublish(this, m_place(), [=, this] { share(m_place()); }); },
        "primary");
    QBoxLayout* buttons = row({m_publish});
    if (m_what == Shared::Directory)
        buttons->addWidget(button("&Join the firm's directory…", [=, this] { askToJoin(this, m_what, share); }));
    buttons->addStretch();
    const bool isMatter = m_what == Shared::Matter;
    return holding(column(
        {title(isMatter ? "This matter is on this computer only" : "This directory is on this computer only"),
         label(isMatter
                   ? "To review it with others, publish it to your firm's PostgreSQL server. Each reviewer then joins "
                     "from their own computer, and no two are served the same family. Never share its folder on a "
                     "network drive, which can lose decisions."
                   : "Publish it to your firm's PostgreSQL server, and everyone whom you add gets its imports and "
                     "corrections. If someone else has published it, join theirs.",
               "muted"),
         buttons, Stretch()},
        10));
}

QWidget* SharingPage::team()
{
    m_rank->setAccessibleName("Rank");
    for (const TeamRank rank : {TeamRank::Reviewer, TeamRank::Checker, TeamRank::Lead})
        if (m_what == Shared::Matter || rank != TeamRank::Checker)
            m_rank->addItem(rankLabel(rank), int(rank));
    m_table->setActionColumn(3);
    m_adding = holding(row({{m_login, 1}, m_rank, button("&Add, or change rank", [this] { add(); }, "primary")}));
    m_logIn = button("Enter &password…", [this] { askForPassword(this, m_address, [this] { refresh(); }); });
    const auto changePassword = [this] {
        askForNewPassword(this, m_address, [this] { m_outcome->inform("Your password has been changed."); });
    };
    const auto archive = [this] {
        askToBringBack(this, m_place(), [this](const QString& path) {
            m_outcome->inform(QString("The archive is in %1.").arg(QDir::toNativeSeparators(path)));
        });
    };
    return holding(column({title("The team"),
                           m_where,
                           m_offline,
                           m_adding,
                           {m_table, 1},
                           row({m_logIn, button("&Change your password…", changePassword),
                                button("&Bring back for the archive…", archive), Stretch(),
                                button("&Leave…", [this] { confirmLeaving(); })})},
                          10));
}

void SharingPage::refresh()
{
    if (!isVisible())
        return;
    QString address;
    QList<TeamMember> members;
    const bool exists = QFileInfo::exists(m_place());
    try {
        if (exists) {
            const Database copy = openShared(m_place());
            address = copy.server();
            members = teamMembers(copy);
        }
    } catch (const Error& error) {
        return m_outcome->warn(error.message());
    }
    m_publish->setEnabled(exists);
    m_offer->setVisible(address.isEmpty());
    m_team->setHidden(address.isEmpty());
    if (address.isEmpty())
        return setFocusProxy(m_publish);

    m_address = ServerAddress::from(address);
    const bool isLead = members.contains({m_address.login, TeamRank::Lead});
    m_where->setText(QString("This computer has a copy of %1.").arg(address) +
                     (isLead ? "" : " Only a lead can add or remove members."));
    m_offline->warn(m_failure());
    m_logIn->setVisible(!m_failure().isEmpty());
    m_adding->setVisible(isLead);
    setFocusProxy(isLead ? static_cast<QWidget*>(m_login) : m_table);
    if (std::exchange(m_members, members) == members)
        return;
    QList<QStringList> rows;
    for (const auto& [login, rank] : std::as_const(members))
        rows << QStringList{login, rankLabel(rank), rightsOf(m_what, rank),
                            isLead && login != m_address.login ? "Remove…" : ""};
    m_table->setRows(rows);
}

void SharingPage::changeMembers(const std::function<QString(const Database&)>& change)
{
    m_changing.start([place = m_place(), change](const Monitor&) { return change(openShared(place)); },
                     [this](const QString& outcome) {
                         m_outcome->inform(outcome);
                         m_login->clear();
                         m_adding->setEnabled(true);
                         m_login->setFocus();
                         refresh();
                     });
}

void SharingPage::add()
{
    changeMembers(
        [member = TeamMember{m_login->text(), TeamRank(m_rank->currentData().toInt())}](const Database& copy) {
            const QString password = admitMember(copy, member);
            return invitationOf(copy, member.login) +
                   (password.isEmpty() ? " They keep the password that they have."
                                       : " Their first password, which is shown only now, is " + password);
        });
}

void SharingPage::remove(int row)
{
    if (m_table->cells(row).last().isEmpty())
        return;
    const QString login = m_members[row].login;
    openForm(
        this, "Remove " + login,
        column({label(QString("The server will refuse %1 from now on, and their work will stay. Decisions that their "
                              "computer has not yet sent will not arrive, and it keeps its copy until they leave.")
                          .arg(login))}),
        "Remove", [=, this] {
            changeMembers(
                [login](const Database& copy) { return dismissMember(copy, login), "Removed " + login + '.'; });
        });
}

void SharingPage::confirmLeaving()
{
    openForm(
        this, "Leave the team",
        column({label("This removes the copy from this computer, once your work has reached the server. You remain a "
                      "member, and can join again.")}),
        "Leave", [this] { Q_EMIT leaveWanted(); });
}

} // namespace winnow::ui
