#pragma once

#include "engine/people/people.h"
#include "engine/workbench/results.h"
#include "engine/workbench/workbench.h"
#include "ui/widgets/notice.h"
#include "ui/widgets/text_table.h"

class QComboBox;

namespace winnow::ui {

/// Lists the matter's people and domains, for the lead to give them roles and to correct how names were merged.
class PeoplePage : public QFrame {
    Q_OBJECT

public:
    explicit PeoplePage(Workbench& workbench);

Q_SIGNALS:
    void documentsWanted(const winnow::Finder& finder, const QString& about);

protected:
    void showEvent(QShowEvent* event) override;

private:
    enum class View : std::uint8_t { People, Marked, Likely, Domains };

    /// What the table shows.
    struct Listing {
        std::shared_ptr<const People> people;
        View view = View::People;
        std::vector<int> places; ///< By row: in the people's all(), or in their domains().
        QList<QStringList> rows;
        qsizetype total = 0;
    };

    static Listing listingOf(const MatterState& state, View view, const QString& typed, const QString& directory,
                             const std::stop_token& stop);
    QLayout* commands();
    void refresh();
    void display(Listing listing);
    void describeCurrent();
    /// The places of the selected rows. Throws InputError if there are none, or if people are needed and they are not.
    std::vector<int> selected(bool needsPeople) const;
    void mark(std::optional<PrivilegeRole> role, QDate first = {}, QDate last = {});
    void store(const PeopleMarks& marks, const QString& outcome);
    void merge();
    void importList(const QString& path);
    void openDocuments(int row);

    Workbench& m_workbench;
    Listing m_listing;
    PeopleMarks m_undoing; ///< What puts back the roles as they were before the last mark.
    QComboBox* m_view;
    QLineEdit* m_filter = lineEdit("Find a person or domain", "Find a name, address or domain  ( / )");
    QLabel* m_count = label({}, "muted");
    TextTable* m_table = new TextTable("People", {"Name", "Address", "#Documents", "Role"}, 3);
    QLabel* m_forms = label({}, "muted");
    Notice* m_outcome = new Notice;
    Job m_listingJob;
    Job m_importing;
};

} // namespace winnow::ui
