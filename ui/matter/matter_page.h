#pragma once

#include "engine/workbench/results.h"
#include "engine/workbench/workbench.h"

#include <QListWidget>
#include <QStackedWidget>

namespace winnow::ui {

/// The Matter workspace: a list of named pages, of which one is shown.
class MatterPage : public QWidget {
    Q_OBJECT

public:
    explicit MatterPage(Workbench& workbench);

    void showPage(const QString& name);

Q_SIGNALS:
    /// With no finder, it is the queue that is wanted.
    void documentsWanted(const winnow::Finder& finder, const QString& about);
    void failed(const QString& message);

private:
    /// Passes on the page's documentsWanted() and failed(), if it has them.
    template <typename Page>
    Page* addPage(const QString& name, Page* page);

    QListWidget* m_names = new QListWidget;
    QStackedWidget* m_pages = new QStackedWidget;
};

} // namespace winnow::ui
