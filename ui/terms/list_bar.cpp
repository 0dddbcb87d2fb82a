#include "ui/terms/list_bar.h"

#include "ui/terms/list_forms.h"

#include <QMenu>

namespace winnow::ui {

ListBar::ListBar(Workbench& workbench, Notice* notice) : m_workbench(workbench), m_notice(notice)
{
    auto* menu = new QMenu(this);
    menu->addAction("&New list…", this, &ListBar::newList);
    menu->addAction("New list of the usual &privilege terms", this, &ListBar::newPrivilegeList);
    menu->addAction("Next &version from a file or paste…", this, &ListBar::replaceTerms);
    menu->addAction("&Rename…", this, &ListBar::rename);
    menu->addAction("Re&move…", this, &ListBar::remove);
    auto* lists = new QPushButton("&Lists");
    setRole(lists, "menu");
    lists->setMenu(menu);
    for (const auto& [box, name] : {std::pair{m_lists, "Term list"}, {m_scopes, "Within"}, {m_fields, "Judged by"}}) {
        box->setAccessibleName(name);
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setMinimumContentsLength(box == m_fields ? 10 : 16);
    }
    for (const CodingField& field : workbench.state().fields)
        if (field.isLearnable())
            m_fields->addItem(field.label, field.name);
    setLayout(row({m_lists, lists, new QWidget, caption("Within", "muted"), m_scopes, new QWidget,
                   caption("Judged by", "muted"), m_fields, new QWidget, m_highlighted, Stretch(),
                   button("Export…", [this] { Q_EMIT exportWanted(); })}));

    connect(m_lists, &QComboBox::activated, this, &ListBar::fill);
    connect(m_scopes, &QComboBox::activated, this, &ListBar::changed);
    connect(m_fields, &QComboBox::activated, this, &ListBar::storeChoices);
    connect(m_highlighted, &QCheckBox::clicked, this, &ListBar::storeChoices);
    connect(&workbench, &Workbench::listsChanged, this, &ListBar::fill);
    fill();
}

std::optional<TermList> ListBar::list() const
{
    const QList<TermList>& lists = m_workbench.state().lists;
    const auto chosen = std::ranges::find(lists, m_lists->currentData().toInt(), &TermList::id);
    return chosen == lists.end() ? std::nullopt : std::optional(*chosen);
}

void ListBar::fill()
{
    const MatterState& state = m_workbench.state();
    const QVariant listId = m_lists->currentData();
    m_lists->clear();
    for (const TermList& list : state.lists)
        m_lists->addItem(list.name, list.id);
    const int kept = m_lists->findData(listId);
    m_lists->setCurrentIndex(kept >= 0 ? kept : m_lists->count() - 1);

    const QString scopeName = m_scopes->currentText();
    m_scopes->clear();
    m_scopes->addItem("The whole matter");
    for (const SavedSearch& search : state.searches)
        m_scopes->addItem(search.name, search.query);
    m_scopes->setCurrentText(scopeName);

    if (const auto chosen = list()) {
        m_fields->setCurrentIndex(m_fields->findData(chosen->field));
        m_highlighted->setChecked(chosen->highlighted);
    }
    Q_EMIT changed();
}

void ListBar::newList()
{
    askForTerms(parentWidget(), {}, [this](const QString& name, const ListFile& file) {
        create({.name = name, .field = responsiveField, .highlighted = true, .terms = file.terms});
        m_notice->inform(file.notices.join('\n'));
    });
}

void ListBar::newPrivilegeList()
{
    m_notice->attempt([this] {
        create({.name = "Privilege terms",
                .field = privilegeField,
                .terms = readPastedList(privilegeTerms.join('\n')).terms});
    });
}

void ListBar::create(TermList list)
{
    m_workbench.change(
        [&](Database& work) { list = storeVersion(work, list, "As first entered", m_workbench.reviewer()); });
    m_lists->setCurrentIndex(m_lists->findData(list.id));
    fill();
}

void ListBar::replaceTerms()
{
    askForTerms(parentWidget(), list()->name, [this, list = *list()](const QString&, const ListFile& file) mutable {
        list.terms = file.terms;
        m_workbench.change(
            [&](Database& work) { storeVersion(work, list, "Read from a file or paste", m_workbench.reviewer()); });
        m_notice->inform(file.notices.join('\n'));
    });
}

void ListBar::rename()
{
    askText(this, "Rename the list", "The list's name", list()->name,
            [this, list = *list()](const QString& name) mutable {
                list.name = name;
                m_workbench.change([&](Database& work) { storeSettings(work, list); });
            });
}

void ListBar::remove()
{
    openForm(this, "Remove the list",
             column({label(QString("Remove “%1” and its versions from this workspace?").arg(list()->name))}), "Remove",
             [this, id = list()->id] { m_workbench.change([&](Database& work) { removeList(work, id); }); });
}

void ListBar::storeChoices()
{
    TermList chosen = *list();
    chosen.field = m_fields->currentData().toString();
    chosen.highlighted = m_highlighted->isChecked();
    if (!m_notice->attempt([&] { m_workbench.change([&](Database& work) { storeSettings(work, chosen); }); }))
        fill();
}

} // namespace winnow::ui
