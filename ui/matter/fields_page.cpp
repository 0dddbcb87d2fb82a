#include "ui/matter/fields_page.h"

#include "engine/workbench/kin.h"
#include "engine/workbench/recoding.h"
#include "ui/widgets/dialogs.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>

namespace winnow::ui {
namespace {

const QStringList kindLabels{"One choice", "Several choices", "Text"};

template <typename Item>
qsizetype placeOf(const QList<Item>& items, const QString& name)
{
    return std::ranges::find(items, name, &Item::name) - items.begin();
}

QCheckBox* addCheck(QBoxLayout* layout, const QString& text, bool isChecked)
{
    auto* box = new QCheckBox(withoutMnemonic(text));
    box->setChecked(isChecked);
    layout->addWidget(box);
    return box;
}

} // namespace

void FieldsPage::changeCurrent(const auto& edit)
{
    m_notice->attempt([&] {
        change([&, place = current()](QList<CodingField>& fields) {
            const qsizetype field = placeOf(fields, place.field);
            QList<Choice>& choices = fields[field].choices;
            place.choice.isEmpty() ? edit(fields, field) : edit(choices, placeOf(choices, place.choice));
            return place;
        });
    });
}

FieldsPage::FieldsPage(Workbench& workbench) : m_workbench(workbench)
{
    const auto edit = [this] { current().choice.isEmpty() ? editField(current().field) : editChoice(current()); };
    const auto shift = [this](int step) {
        changeCurrent([step](auto& items, qsizetype place) {
            items.move(place, std::clamp<qsizetype>(place + step, 0, items.size() - 1));
        });
    };
    const auto retire = [this] {
        changeCurrent([](auto& items, qsizetype place) { items[place].retired = !items[place].retired; });
    };
    QBoxLayout* buttons = row({});
    const auto offer = [&](const QString& text, const QString& key, const std::function<void()>& run) {
        QPushButton* made = button(text, run);
        made->setToolTip(action(this, text, {QKeySequence(key)}, run)->shortcut().toString(QKeySequence::NativeText));
        buttons->addWidget(made);
    };
    offer("Add a field…", "Shift+A", [this] { editField({}); });
    offer("Add a choice…", "A", [this] { editChoice({current().field, {}}); });
    offer("Edit…", "E", edit);
    offer("Move up", "Ctrl+Up", [shift] { shift(-1); });
    offer("Move down", "Ctrl+Down", [shift] { shift(1); });
    offer("Retire or restore", "Delete", retire);
    buttons->addStretch();

    setRole(this, "card");
    setLayout(padded(column({title("Fields"),
                             label("What reviewers code, in this order. A change reaches them at once. Nothing is ever "
                                   "deleted: a retired field or choice stays on its documents, and can be searched.",
                                   "muted"),
                             {m_table, 1},
                             m_notice,
                             buttons}),
                     16, 14));
    setFocusProxy(m_table);
    connect(m_table, &TextTable::rowOpened, this, edit);
    connect(&workbench, &Workbench::fieldsChanged, this, [this] { list(current()); });
    list({});
}

void FieldsPage::list(Place kept)
{
    const MatterState& state = m_workbench.state();
    QList<QStringList> rows;
    m_places.clear();
    for (const CodingField& field : state.fields) {
        QStringList kin;
        std::ranges::transform(field.propagation, std::back_inserter(kin), kinWord);
        m_places.append({field.name, {}});
        rows << QStringList{field.label, field.retired ? "Retired" : kindLabels[int(field.kind)], "", field.name + ':',
                            kin.isEmpty() ? "" : "A save copies it to the " + kin.join(" and ")};
        for (const Choice& choice : field.retired ? QList<Choice>() : field.choices) {
            QStringList needed;
            for (const QString& name : choice.needs)
                needed << state.field(name).label;
            m_places.append({field.name, choice.name});
            rows << QStringList{"      " + choice.label, choice.retired ? "Retired" : "",
                                choice.retired ? "" : choice.key, field.name + ':' + choice.name,
                                needed.isEmpty() ? "" : "Requires " + needed.join(" and ")};
        }
    }
    m_table->setRows(rows);
    m_table->selectRow(int(std::max<qsizetype>(0, m_places.indexOf(kept))));
}

void FieldsPage::change(const std::function<Place(QList<CodingField>&)>& edit)
{
    m_workbench.catchUp();
    QList<CodingField> fields = m_workbench.state().fields;
    const Place place = edit(fields);
    m_workbench.change([&](Database& work) { changeFields(work, fields, m_workbench.reviewer()); });
    m_notice->inform({});
    list(place);
}

void FieldsPage::editField(const QString& name)
{
    const CodingField old = name.isEmpty() ? CodingField() : m_workbench.state().field(name);
    QLineEdit* text = lineEdit("Label", "Confidentiality");
    text->setText(old.label);
    auto* kind = new QComboBox;
    kind->setAccessibleName("Kind");
    kind->addItems(kindLabels);
    kind->setCurrentIndex(int(old.kind));
    kind->setEnabled(name.isEmpty());
    QBoxLayout* reach = column({}, 4);
    QMap<Kin, QCheckBox*> copies;
    for (const Kin kin : {Kin::Family, Kin::Thread, Kin::Duplicates})
        copies[kin] = addCheck(reach, "Its " + kinWord(kin), old.propagation.contains(kin));

    auto* form = new QFormLayout;
    form->addRow("Label", text);
    form->addRow("Kind", kind);
    form->addRow("A save copies it to", reach);
    form->addRow(label("A copy never replaces a call made by hand, and teaches no model. A queue about this field "
                       "passes over the documents that get one.",
                       "muted"));
    openForm(this, name.isEmpty() ? "Add a field" : "Edit the field", form, "Save", [=, this] {
        change([&](QList<CodingField>& fields) {
            CodingField& field =
                name.isEmpty()
                    ? fields.emplaceBack(newField(m_workbench.state(), text->text(), FieldKind(kind->currentIndex())))
                    : fields[placeOf(fields, name)];
            field.label = text->text().simplified();
            field.propagation = copies.keys();
            field.propagation.removeIf([&](Kin kin) { return !copies[kin]->isChecked(); });
            return Place{field.name, {}};
        });
    });
    text->setFocus();
}

void FieldsPage::editChoice(const Place& place)
{
    const QList<CodingField>& all = m_workbench.state().fields;
    const CodingField& field = m_workbench.state().field(place.field);
    if (field.kind == FieldKind::Text || field.retired)
        return m_notice->inform(QString("%1 takes no choices. Select another field first.").arg(field.label));
    const Choice old = place.choice.isEmpty() ? newChoice(all, field, {}) : *field.choice(place.choice);
    QLineEdit* text = lineEdit("Label");
    text->setText(old.label);
    auto* key = new QComboBox;
    key->setAccessibleName("Key");
    key->addItems(QStringList{"None"} + choiceKeys());
    key->setCurrentText(old.key);
    QBoxLayout* rule = column({}, 4);
    QMap<QString, QCheckBox*> needs;
    for (const CodingField& other : all)
        if (other.name != field.name && !other.retired)
            needs[other.name] = addCheck(rule, other.label, old.needs.contains(other.name));

    auto* form = new QFormLayout;
    form->addRow("Label", text);
    form->addRow("Key", key);
    form->addRow("It requires", rule);
    openForm(this, place.choice.isEmpty() ? "Add a choice to " + field.label : "Edit the choice", form, "Save",
             [=, this] {
                 change([&](QList<CodingField>& fields) {
                     CodingField& owner = fields[placeOf(fields, place.field)];
                     Choice& choice = place.choice.isEmpty()
                                          ? owner.choices.emplaceBack(newChoice(fields, owner, text->text()))
                                          : owner.choices[placeOf(owner.choices, place.choice)];
                     choice.label = text->text().simplified();
                     choice.key = key->currentIndex() > 0 ? key->currentText() : QString();
                     choice.needs.removeIf([&](const QString& name) { return needs.contains(name); });
                     for (const CodingField& other : std::as_const(fields))
                         if (needs.contains(other.name) && needs[other.name]->isChecked())
                             choice.needs << other.name;
                     return Place{owner.name, choice.name};
                 });
             });
    text->setFocus();
}

} // namespace winnow::ui
