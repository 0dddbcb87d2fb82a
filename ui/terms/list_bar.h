#pragma once

#include "engine/workbench/workbench.h"
#include "ui/widgets/notice.h"

#include <QCheckBox>
#include <QComboBox>

namespace winnow::ui {

/// Chooses the term list and what it is counted within, and makes, renames and removes lists.
class ListBar : public QWidget {
    Q_OBJECT

public:
    /// What it has to say goes in `notice`.
    ListBar(Workbench& workbench, Notice* notice);

    /// The chosen list as it is stored; none if the matter has no list.
    std::optional<TermList> list() const;
    /// The chosen saved search's query; empty for the whole matter.
    QString scope() const { return m_scopes->currentData().toString(); }

    void newList();
    void newPrivilegeList();

Q_SIGNALS:
    /// Another list or scope was chosen, or the lists were changed.
    void changed();
    void exportWanted();

private:
    void fill();
    void create(TermList list);
    void replaceTerms();
    void rename();
    void remove();
    void storeChoices();

    Workbench& m_workbench;
    Notice* m_notice;
    QComboBox* m_lists = new QComboBox;
    QComboBox* m_scopes = new QComboBox;
    QComboBox* m_fields = new QComboBox;
    QCheckBox* m_highlighted = new QCheckBox("Colour in the viewer");
};

} // namespace winnow::ui
