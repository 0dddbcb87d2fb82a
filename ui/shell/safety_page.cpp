#include "ui/shell/safety_page.h"

#include "engine/text/wording.h"
#include "engine/workbench/check.h"
#include "engine/workbench/restore.h"
#include "engine/workbench/team.h"
#include "ui/widgets/dialogs.h"

#include <QDir>

namespace winnow::ui {

SafetyPage::SafetyPage(MatterFolder folder, QString reviewer)
    : m_folder(std::move(folder)), m_reviewer(std::move(reviewer))
{
    QPushButton* open = idleButton("Open the matter", [this] { Q_EMIT openWanted(m_folder.path); }, "primary");
    QLayout* top =
        row({title("Check and restore", 1.4), {label(QDir::toNativeSeparators(m_folder.path), "muted"), 1}, open}, 16);
    setLayout(padded(column({top, m_outcome, new ProgressStrip(m_working), {backupsCard(), 1}, {checkCard(), 1}}, 10),
                     16, 12));
    setFocusProxy(m_backups);
    for (const Job* own : {&m_listing, &m_working})
        connect(own, &Job::failed, m_outcome, &Notice::warn);
    connect(m_backups, &TextTable::rowOpened, this, &SafetyPage::offerRestore);
    list();
}

QPushButton* SafetyPage::idleButton(const QString& text, const std::function<void()>& pressed, const char* role)
{
    QPushButton* made = button(text, pressed, role);
    connect(&m_working, &Job::runningChanged, made, &QWidget::setDisabled);
    return made;
}

QWidget* SafetyPage::backupsCard()
{
    QLayout* top = row({title("Backups"),
                        {m_aboutBackups, 1},
                        idleButton("Back up now", [this] { backUpNow(); }),
                        idleButton("Restore the chosen one…", [this] { offerRestore(); })},
                       12);
    return card(padded(column({top, {m_backups, 1}}), 16, 14));
}

QWidget* SafetyPage::checkCard()
{
    QLabel* about = label("Reads every document, decision and backup, and rebuilds a damaged index.", "muted");
    QLayout* top = row({title("Check"), {about, 1}, idleButton("Check the matter", [this] { check(); })}, 12);
    return card(padded(column({top, {m_parts, 1}}), 16, 14));
}

void SafetyPage::list()
{
    m_listing.start(
        [folder = m_folder](const Monitor&) {
            const QList<Backup> backups = backupsOf(folder);
            QList<QStringList> rows;
            for (const Backup& backup : backups) {
                const std::optional<int> decisions = backup.decisions();
                rows << QStringList{backup.time.toString("yyyy-MM-dd HH:mm:ss 'UTC'"), describe(backup.reason),
                                    decisions ? counted(*decisions, "decision") : "Cannot be read"};
            }
            return std::tuple(backups, rows, isCopyOfServer(folder));
        },
        [this](const auto& found) {
            const auto& [backups, rows, isTeams] = found;
            m_listed = backups;
            m_backups->setRows(rows);
            m_backups->selectRow(0);
            m_aboutBackups->setText(isTeams ? "This is a copy of a team's matter, which is backed up on its server."
                                    : rows.isEmpty() ? "None yet. One is made every ten minutes while you work."
                                                     : "Coding and other work product, but not the documents.");
        });
}

void SafetyPage::backUpNow()
{
    m_working.start(
        [folder = m_folder](const Monitor& monitor) { return backUp(folder, BackupReason::Requested, monitor.stop); },
        [this](const Backup& backup) {
            m_outcome->inform("Saved " + QDir::toNativeSeparators(backup.path) + '.');
            list();
        });
}

void SafetyPage::offerRestore()
{
    const int row = m_backups->currentIndex().row();
    if (row < 0)
        return m_outcome->warn("There is no backup to restore.");
    if (m_working.isRunning())
        return;
    const Backup backup = m_listed[row];
    m_working.start([folder = m_folder, backup](const Monitor&) { return effectOfRestore(folder, backup); },
                    [this, backup](const QStringList& notices) {
                        openForm(this, "Restore a backup",
                                 column({label(notices.join("\n\n")), label("What it replaces is kept.", "muted")}),
                                 "Restore", [this, backup] { restore(backup); });
                    });
}

void SafetyPage::restore(const Backup& backup)
{
    m_working.start([folder = m_folder, backup,
                     reviewer = m_reviewer](const Monitor&) { return restoreBackup(folder, backup, reviewer); },
                    [this](const QStringList& notices) {
                        m_outcome->inform("Restored. " + notices.join('\n'));
                        m_parts->setRows({});
                        Q_EMIT restored();
                        list();
                    });
}

void SafetyPage::check()
{
    m_outcome->inform({});
    m_working.start(
        [path = m_folder.path](const Monitor& monitor) {
            if (isCopyOfServer({path}))
                try { // Decisions may have come ahead of their documents.
                    synchronize(path, monitor);
                } catch (const Error& error) {
                    qWarning("%s", error.what());
                }
            return checkMatter(path, monitor);
        },
        [this](const QList<CheckedPart>& parts) {
            QList<QStringList> rows;
            for (const CheckedPart& part : parts)
                for (const QString& detail : part.details())
                    rows << QStringList{part.name, part.result(), detail};
            m_parts->setRows(rows);
            isSound(parts) ? m_outcome->inform(describe(parts)) : m_outcome->warn(describe(parts));
        });
}

} // namespace winnow::ui
