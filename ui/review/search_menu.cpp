#include "ui/review/search_menu.h"

#include "engine/search/parser.h"
#include "engine/workbench/filters.h"
#include "ui/widgets/dialogs.h"

#include <QMenu>

namespace winnow::ui {

SearchMenu::SearchMenu(Workbench& workbench, const QueryEdit& box)
    : QPushButton("Saved searches"), m_workbench(workbench), m_box(box)
{
    setFocusPolicy(Qt::NoFocus);
    setRole(this, "menu");
    setMenu(new QMenu(this));
    connect(menu(), &QMenu::aboutToShow, this, [this] {
        try {
            fill();
        } catch (const Error& error) {
            Q_EMIT failed(error.message());
        }
    });
}

void SearchMenu::fill()
{
    const auto shown = [this](const QString& text) {
        return withoutMnemonic(fontMetrics().elidedText(text.left(300).simplified(), Qt::ElideRight, 520));
    };
    const auto addHeading = [this](const QString& text) {
        menu()->addSeparator();
        menu()->addAction(text)->setEnabled(false);
    };
    qDeleteAll(menu()->findChildren<QMenu*>());
    menu()->clear();
    menu()->addAction("Save this search…", this, &SearchMenu::save)->setEnabled(!m_box.text().isEmpty());

    const QList<SavedSearch> saved = m_workbench.state().searches;
    QMenu* removal = menu()->addMenu("Remove a saved search");
    removal->setEnabled(!saved.isEmpty());
    addHeading(saved.isEmpty() ? "No saved searches yet" : "Saved");
    for (const SavedSearch& search : saved) {
        menu()->addAction(shown(search.name), this, [=, this] { Q_EMIT chosen(search.query); });
        removal->addAction(shown(search.name), this, [=, this] {
            openForm(this, "Remove the saved search",
                     column({label(search.name), label(search.query.left(1000), "muted")}), "Remove",
                     [=, this] { m_workbench.change([&](Database& work) { removeSearch(work, search.name); }); });
        });
    }

    const QStringList recent = m_workbench.history();
    addHeading(recent.isEmpty() ? "No recent searches" : "Your recent searches");
    for (const QString& query : recent)
        menu()->addAction(shown(query), this, [=, this] { Q_EMIT chosen(query); });
}

void SearchMenu::save()
{
    askText(this, "Save this search", "Everyone on the matter will find it under this name.", {},
            [this, query = m_box.text()](const QString& name) {
                parseQuery(query, searchFields(m_workbench.state())); // A faulty search is refused.
                m_workbench.change([&](Database& work) { saveSearch(work, {name, query}); });
            });
}

} // namespace winnow::ui
