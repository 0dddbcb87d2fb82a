#pragma once

#include "engine/workbench/holds.h"
#include "engine/workbench/results.h"
#include "engine/workbench/workbench.h"
#include "ui/widgets/notice.h"
#include "ui/widgets/text_table.h"

namespace winnow::ui {

/// The documents that stop a delivery, each with why and what to do about it. Hidden while there are none.
class HoldsPanel : public QWidget {
    Q_OBJECT

public:
    HoldsPanel(Workbench& workbench, const QString& name);

    void display(const QList<ProductionHold>& holds);
    const QList<ProductionHold>& holds() const { return m_holds; }
    /// Opens every held document in Review.
    void openAll();

Q_SIGNALS:
    void documentsWanted(const winnow::Finder& finder, const QString& about);
    /// The lead has cleared some.
    void changed();

private:
    void open(const ProductionHold& hold);
    void askToClear(int row);
    void askToClearHidden();
    void clear(const QList<ProductionHold>& holds, const QString& reason);

    Workbench& m_workbench;
    QList<ProductionHold> m_holds;
    TextTable* m_table;
    QLabel* m_remedy = label({}, "muted");
    QPushButton* m_clearHidden;
};

} // namespace winnow::ui
