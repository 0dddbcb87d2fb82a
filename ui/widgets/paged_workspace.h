#pragma once

#include "engine/workbench/results.h"

#include <QListWidget>
#include <QStackedWidget>

namespace winnow::ui {

/// A workspace that is a list of named pages, of which one is shown.
class PagedWorkspace : public QWidget {
    Q_OBJECT

public:
    void showPage(const QString& name);

Q_SIGNALS:
    /// With no finder, it is the queue that is wanted.
    void documentsWanted(const winnow::Finder& finder, const QString& about);
    void failed(const QString& message);

protected:
    explicit PagedWorkspace(const QString& name);

    /// Passes on the page's documentsWanted() and failed(), if it has them.
    template <typename Page>
    Page* addPage(const QString& name, Page* page)
    {
        list(name, page);
        if constexpr (requires { &Page::documentsWanted; })
            connect(page, &Page::documentsWanted, this, &PagedWorkspace::documentsWanted);
        if constexpr (requires { &Page::failed; })
            connect(page, &Page::failed, this, &PagedWorkspace::failed);
        return page;
    }

private:
    void list(const QString& name, QWidget* page);

    QListWidget* m_names = new QListWidget;
    QStackedWidget* m_pages = new QStackedWidget;
};

} // namespace winnow::ui
