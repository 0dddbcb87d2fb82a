#include "ui/matter/people_forms.h"

#include "engine/people/by_name.h"
#include "engine/workbench/role_marks.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/text_table.h"

#include <QComboBox>
#include <QListWidget>

namespace winnow::ui {

QString roleLabel(PrivilegeRole role)
{
    const QString badge = roleBadge(role);
    return badge.first(1).toUpper() + badge.sliced(1);
}

QString roleMeaning(PrivilegeRole role)
{
    return std::array{"Confers privilege: our lawyers",
                      "Preserves privilege: their agents, and common-interest parties",
                      "Neither confers nor breaks privilege: the client's own staff",
                      "Breaks privilege: outsiders and opposing counsel"}[size_t(role)];
}

void askDatedRole(QWidget* parent, const std::function<void(const RoleMark&)>& answered)
{
    auto* roles = new QComboBox;
    roles->setAccessibleName("Role");
    for (const PrivilegeRole role : allRoles)
        roles->addItem(roleLabel(role) + ". " + roleMeaning(role));
    roles->addItem("No role");
    QLineEdit* first = lineEdit("First day", "2001-03-31, or blank");
    QLineEdit* last = lineEdit("Last day", "2001-12-31, or blank");
    openForm(parent, "A role with dates",
             column({roles, row({caption("From"), first, caption("until"), last}),
                     label("On other days, the roles already given still hold.", "muted")}),
             "Save", [=] {
                 const auto place = size_t(roles->currentIndex());
                 answered({{},
                           place < allRoles.size() ? std::optional(allRoles[place]) : std::nullopt,
                           typedDay(first->text()),
                           typedDay(last->text())});
             });
    roles->setFocus();
}

void askMerger(QWidget* parent, const std::shared_ptr<const People>& people, const std::vector<PersonNumber>& some,
               const PeopleMarksCallback& answered)
{
    QLineEdit* other = lineEdit("The other person", "Their address, or one of their name forms");
    QBoxLayout* content = column(
        {label(QString(some.size() == 1 ? "Who else is %1?" : "Make these one person?\n%1").arg(listOf(*people, some))),
         other});
    other->setHidden(some.size() > 1);
    openForm(parent, "Merge people", content, "Merge", [=] {
        std::vector<PersonNumber> all = some;
        if (const auto holder = people->holderOf(other->text().simplified()))
            all.push_back(*holder);
        else if (some.size() == 1)
            throw InputError("No header has that address or form. You can also select several people, and then merge.");
        answered(mergerOf(*people, all));
    });
    if (some.size() == 1)
        other->setFocus();
}

void askSplit(QWidget* parent, const std::shared_ptr<const People>& people, PersonNumber person,
              const PeopleMarksCallback& answered)
{
    const Person& whole = people->all()[size_t(person)];
    if (whole.forms.size() < 2)
        throw InputError(whole.name + " has only one name form, so there is nothing to split.");
    auto* forms = new QListWidget;
    forms->setAccessibleName("Name forms");
    for (const FormNumber form : whole.forms)
        (new QListWidgetItem(people->correspondence().forms[size_t(form)].written(), forms))
            ->setCheckState(Qt::Unchecked);
    forms->setCurrentRow(0);
    openForm(parent, "Split a person",
             column({label("Tick, with Space, the forms that are not " + whole.name +
                           ". They become one other person, with no role."),
                     {forms, 1}}),
             "Split", [=] {
                 QStringList leaving;
                 for (int row = 0; row < forms->count(); ++row)
                     if (forms->item(row)->checkState() == Qt::Checked)
                         leaving << forms->item(row)->text();
                 if (leaving.isEmpty())
                     throw InputError("Tick at least one form.");
                 answered(splitOf(*people, leaving));
             });
    forms->setFocus();
}

void previewAttorneyList(QWidget* parent, const AttorneyList& list, const std::function<void()>& accepted)
{
    QList<QStringList> rows, settled; // Those that need a look come first.
    for (const ListedPerson& one : list.people)
        (one.outcome == ListedPerson::Outcome::Marked && one.others.isEmpty() ? settled : rows)
            << QStringList{one.listed, outcomeName(one.outcome), one.marked, one.others};
    auto* table = new TextTable("Attorney list", {"Listed", "Outcome", "Gets the role", "Like names that do not"}, 3);
    table->setRows(rows + settled);
    table->setMinimumSize(940, 360);
    openForm(parent, "Import an attorney list",
             column({label(describe(list)),
                     label("Nothing is stored yet. Mark the unknown and the ambiguous by hand afterwards.", "muted"),
                     {table, 1}}),
             "Give these roles", accepted);
}

} // namespace winnow::ui
