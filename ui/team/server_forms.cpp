#include "ui/team/server_forms.h"

#include "engine/expertise/schema.h"
#include "engine/team/passwords.h"
#include "engine/team/sharing.h"
#include "engine/text/file.h"
#include "engine/workbench/matter.h"
#include "engine/workbench/team.h"
#include "ui/widgets/notice.h"

#include <QDir>
#include <QFormLayout>
#include <QStandardPaths>

namespace winnow::ui {
namespace {

using ServerWork = std::function<QString(const Monitor&)>;

/// `prepare` reads the form, and gives the work. Cancel stops that, but what it has finished is still passed on.
void openServerForm(QWidget* parent, const QString& name, QFormLayout* form, const QString& verb,
                    const std::function<ServerWork()>& prepare, const TextCallback& done)
{
    auto* dialog = new QDialog(parent);
    auto* job = new Job;
    job->setParent(dialog);
    auto* notice = new Notice;
    const auto finish = [=](const QString& result) {
        dialog->accept();
        done(result);
    };
    QPushButton* main = button(verb, [=] { notice->attempt([&] { job->start(prepare(), finish); }); }, "primary");
    QPushButton* cancel = button("Cancel", [=] { job->isRunning() ? job->interrupt() : dialog->reject(); });
    QObject::connect(job, &Job::failed, notice, &Notice::warn);
    QObject::connect(job, &Job::runningChanged, main, &QWidget::setDisabled);

    form->setVerticalSpacing(10);
    dialog->setLayout(
        padded(column({{form, 1}, notice, new ProgressStrip(*job), row({Stretch(), cancel, main})}, 14), 20, 18));
    main->setDefault(true);
    dialog->setWindowTitle(name);
    dialog->setMinimumWidth(560);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

QLineEdit* addPassword(QFormLayout* form, const QString& name, const QString& placeholder = {})
{
    QLineEdit* password = lineEdit(name, placeholder);
    password->setEchoMode(QLineEdit::Password);
    form->addRow(name, password);
    return password;
}

struct Login {
    QLineEdit* address;
    QLineEdit* password;
};

Login addLogin(QFormLayout* form)
{
    QLineEdit* address = lineEdit("Address", "your-login@db.example.com/name");
    form->addRow("Address", address);
    return {address, addPassword(form, "Password", "Leave it empty if this computer already has it")};
}

QLineEdit* addFolder(QFormLayout* form)
{
    QLineEdit* folder = lineEdit("Keep it in");
    folder->setText(QDir::toNativeSeparators(QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation)));
    const auto browse = [folder] {
        chooseFolder(folder->window(), "Keep it in", [folder](const QString& path) { folder->setText(path); });
    };
    form->addRow("Keep it in", row({{folder, 1}, button("Choose…", browse)}));
    return folder;
}

QString placeIn(const QLineEdit& folder, const QString& name)
{
    if (typedPath(folder.text()).isEmpty())
        throw InputError("Choose a folder to keep it in.");
    return QDir(typedPath(folder.text())).absoluteFilePath(safeFileName(name));
}

} // namespace

void askToPublish(QWidget* parent, const QString& place, const std::function<void()>& published)
{
    auto* form = new QFormLayout;
    const Login login = addLogin(form);
    form->addRow(label("Your administrator gives you the login and the server. You choose the name after the slash. "
                       "Everyone on the server can see that name, so a matter number is best.",
                       "muted"));
    const auto prepare = [=]() -> ServerWork {
        return [place, address = ServerAddress::from(login.address->text()),
                password = login.password->text()](const Monitor& monitor) {
            logIn(lobbyOf(address), password);
            publish(place, address, monitor);
            return place;
        };
    };
    openServerForm(parent, "Publish to a server", form, "Publish", prepare,
                   [published](const QString&) { published(); });
}

void askToJoin(QWidget* parent, Shared what, const TextCallback& joined)
{
    auto* form = new QFormLayout;
    const Login login = addLogin(form);
    const QLineEdit* folder = what == Shared::Matter ? addFolder(form) : nullptr;
    form->addRow(label("The lead gives you the address and your first password. This computer keeps a copy of its own, "
                       "so choose its own disk.",
                       "muted"));
    const auto prepare = [=]() -> ServerWork {
        const ServerAddress address = ServerAddress::from(login.address->text());
        return [=, password = login.password->text(),
                place = folder ? placeIn(*folder, address.database)
                               : userFolder() + '/' + address.database + ".directory.db"](const Monitor& monitor) {
            logIn(address, password);
            if (holdsRecord(address, directorySchema()) != (what == Shared::Directory))
                throw InputError(what == Shared::Matter
                                     ? "That is a firm's directory. Join it under Expertise, Sharing."
                                     : "That is not a firm's directory.");
            if (!QFileInfo::exists(place) || openShared(place).server() != address.text())
                joinTeam(address, place, monitor);
            return place;
        };
    };
    openServerForm(parent, what == Shared::Matter ? "Join a team's matter" : "Join the firm's directory", form, "Join",
                   prepare, joined);
}

void askToBringBack(QWidget* parent, const QString& place, const TextCallback& written)
{
    auto* form = new QFormLayout;
    const QLineEdit* folder = addFolder(form);
    form->addRow(label("It will hold all that is on the server now, and need no server. Decisions that are still on "
                       "someone's offline computer will not be in it.",
                       "muted"));
    const auto prepare = [=]() -> ServerWork {
        const QString name =
            serverOf(openShared(place)).database + " archive " + QDate::currentDate().toString(Qt::ISODate);
        return [place, to = placeIn(*folder, QFileInfo(place).isDir() ? name : name + ".db")](const Monitor& monitor) {
            bringBack(place, to, monitor);
            return to;
        };
    };
    openServerForm(parent, "Bring back for the archive", form, "Bring back", prepare, written);
}

void askForPassword(QWidget* parent, const ServerAddress& address, const std::function<void()>& done)
{
    auto* form = new QFormLayout;
    const QLineEdit* password = addPassword(form, "Password");
    const auto prepare = [=]() -> ServerWork {
        return [address, typed = password->text()](const Monitor&) { return logIn(address, typed), QString(); };
    };
    openServerForm(parent, "Log in as " + address.login, form, "Log in", prepare, [done](const QString&) { done(); });
}

void askForNewPassword(QWidget* parent, const ServerAddress& address, const std::function<void()>& done)
{
    auto* form = new QFormLayout;
    const QLineEdit* password = addPassword(form, "New password", "At least 12 characters");
    const QLineEdit* again = addPassword(form, "Once more");
    const auto prepare = [=]() -> ServerWork {
        if (password->text() != again->text())
            throw InputError("The two are not alike.");
        return
            [address, typed = password->text()](const Monitor&) { return changePassword(address, typed), QString(); };
    };
    openServerForm(parent, "Change your password", form, "Change", prepare, [done](const QString&) { done(); });
}

} // namespace winnow::ui
