#pragma once

#include "engine/team/members.h"
#include "ui/team/server_forms.h"
#include "ui/widgets/notice.h"
#include "ui/widgets/text_table.h"

#include <QComboBox>

namespace winnow::ui {

/// Publishes a matter or a firm's directory, and then shows and manages its team.
class SharingPage : public QWidget {
    Q_OBJECT

public:
    /// `failure` says why the copy is out of step with its server, if it is.
    SharingPage(Shared what, std::function<QString()> place, std::function<QString()> failure);

    /// Reads the place again, if the page is in view.
    void refresh();
    /// Shows the failure of `action`, if it throws one.
    void attempt(const std::function<void()>& action) { m_outcome->attempt(action); }

Q_SIGNALS:
    /// What is at this place, newly published or joined, should now be used as a copy.
    void shared(const QString& place);
    /// The user has confirmed it.
    void leaveWanted();

protected:
    void showEvent(QShowEvent*) override { refresh(); }

private:
    QWidget* offer();
    QWidget* team();
    void add();
    void remove(int row);
    void confirmLeaving();
    void changeMembers(const std::function<QString(const Database&)>& change);

    Shared m_what;
    std::function<QString()> m_place, m_failure;
    ServerAddress m_address;
    QList<TeamMember> m_members;
    QWidget *m_offer = nullptr, *m_team = nullptr, *m_adding = nullptr;
    QPushButton *m_publish = nullptr, *m_logIn = nullptr;
    QLabel* m_where = label({}, "muted");
    TextTable* m_table = new TextTable("Members", {"Login", "Rank", "May", ""}, 2);
    QLineEdit* m_login = lineEdit("Login to add", "A login, such as ana.ruiz");
    QComboBox* m_rank = new QComboBox;
    Notice* m_offline = new Notice;
    Notice* m_outcome = new Notice(Notice::Dismissal::ByButton);
    Job m_changing;
};

} // namespace winnow::ui
