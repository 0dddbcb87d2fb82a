#pragma once

#include "engine/expertise/browse.h"
#include "ui/expertise/firm_page.h"

class QCheckBox;
class QComboBox;
class QTreeWidget;

namespace winnow::ui {

class RichPane;
class TextTable;

/// The practice tree, a search of attorneys or past matters, and the page of the one that is chosen.
class DirectoryPage : public FirmPage {
public:
    explicit DirectoryPage(const FirmContext& context);

    /// Each clears the search first.
    void showEntry(EntryKind kind, const QString& id);
    void showPractice(const QString& name);

private:
    struct Found;

    QLayout* arrange();
    void refresh(const AdvisorPointer& advisor) override;
    void clearSearch();
    void search();
    void list(const AdvisorPointer& advisor, Found found);
    void fillTree(const Firm& firm, const std::vector<PracticeDepth>& depth);
    void showProfile(const AdvisorPointer& advisor, int entry);
    void follow(const QString& verb, int number);
    void correct(const QString& practice, std::optional<bool> verdict);
    void addPractice();
    EntryKind kind() const;

    QTreeWidget* m_tree;
    QLineEdit* m_words = lineEdit("Search the firm", "Search names, biographies and matters");
    QComboBox *m_kind, *m_office, *m_industry, *m_language;
    QLabel* m_count = label({}, "muted");
    TextTable* m_list;
    RichPane* m_profile;
    QCheckBox *m_mark, *m_screened;
    QWidget* m_controls = nullptr;

    QString m_practice;                          ///< Empty for all.
    QString m_wantedId;                          ///< The entry to choose in the next list, if it is there.
    AdvisorPointer m_listed, m_shown, m_counted; ///< What the numbers of the list, the profile and the tree refer to.
    std::vector<int> m_entries;
    int m_entry = -1;
    Job m_searching, m_describing;
};

} // namespace winnow::ui
