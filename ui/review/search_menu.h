#pragma once

#include "engine/workbench/workbench.h"
#include "ui/widgets/query_edit.h"

namespace winnow::ui {

/// The button beside the search box: saved searches, and the reviewer's recent ones.
class SearchMenu : public QPushButton {
    Q_OBJECT

public:
    SearchMenu(Workbench& workbench, const QueryEdit& box);

Q_SIGNALS:
    void chosen(const QString& query);
    void failed(const QString& message);

private:
    void fill();
    void save();

    Workbench& m_workbench;
    const QueryEdit& m_box;
};

} // namespace winnow::ui
