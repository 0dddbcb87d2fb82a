#include "ui/review/coding_panel.h"

#include "ui/widgets/keys.h"
#include "ui/widgets/theme.h"

#include <QGridLayout>

namespace winnow::ui {

CodingPanel::CodingPanel(const QList<CodingField>& fields, QWidget* page) : m_page(page)
{
    setLayout(column({}, 6));
    m_clearKey = addKey("blank", "Leave every choice blank", "0", [this] { clear(); });
    m_keys.clear(); // That one outlives any change of fields.
    setFields(fields);
}

QAction* CodingPanel::addKey(const QString& id, const QString& text, const QString& key,
                             const std::function<void()>& run)
{
    QAction* made = action(m_page, withoutMnemonic(text), {}, run);
    bindKeys(made, "coding/" + id, {QKeySequence(key)});
    made->setAutoRepeat(false);
    connect(made, &QAction::changed, this, &CodingPanel::refresh);
    return m_keys.emplaceBack(made);
}

void CodingPanel::setFields(const QList<CodingField>& fields)
{
    qDeleteAll(std::exchange(m_keys, {}));
    for (const Section& section : std::exchange(m_sections, {}))
        delete section.widget;
    m_clear = nullptr;
    m_fields = fields;
    QList<Section> sections;
    for (const CodingField& field : fields) {
        if (field.retired) {
            m_chosen.remove(field.name);
            continue;
        }
        Section& section = sections.emplaceBack(Section{field, new QWidget, heading(field.label)});
        field.kind == FieldKind::Text ? addText(section) : addChoices(section);
        layout()->addWidget(section.widget);
    }
    m_sections = sections;
    refresh();
}

void CodingPanel::addChoices(Section& section)
{
    const CodingField& field = section.field;
    for (const Choice& choice : field.choices) {
        const auto run = [this, field, name = choice.name] { pick(field, name); };
        QPushButton* option = button({}, run, "choice");
        option->setCheckable(true);
        option->setFocusPolicy(Qt::NoFocus);
        option->setAccessibleName(choice.label);
        option->setAccessibleDescription(field.label);
        option->setToolTip(plainTip(choice.label));
        option->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        const QString text =
            field.isLearnable() || field.name == flagField ? choice.label : field.label + ": " + choice.label;
        section.options.append(
            {choice, option, choice.retired ? nullptr : addKey(field.name + '/' + choice.name, text, choice.key, run)});
    }
    std::ranges::stable_partition(section.options, [](const Option& option) { return option.key != nullptr; });

    auto* grid = new QGridLayout;
    grid->setSpacing(4);
    const auto place = [grid](QWidget* widget) { grid->addWidget(widget, grid->count() / 2, grid->count() % 2); };
    for (const Option& option : std::as_const(section.options))
        place(option.button);
    if (field.name == privilegeField) {
        place(m_clear = button({}, [this] { clear(); }, "link"));
        m_clear->setFocusPolicy(Qt::NoFocus);
        m_clear->setAccessibleName(m_clearKey->text());
    }
    // A field of one choice shares its line, to leave room for the panels below.
    const bool isOneLine = section.options.size() == 1;
    section.heading->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    section.widget->setLayout(isOneLine ? row({{section.heading, 1}, {grid, 1}}, 4)
                                        : column({section.heading, grid}, 2));
}

void CodingPanel::addText(Section& section)
{
    const CodingField& field = section.field;
    TextBox* box = section.text = new TextBox(field);
    box->completeFrom([this, name = field.name] { return m_earlierValues ? m_earlierValues(name) : QStringList(); });
    connect(box, &TextBox::edited, this, [this, name = field.name](const QString& text) { choose({{name, text}}); });
    connect(box, &TextBox::finished, this, &CodingPanel::finished);
    const QString key = field.name == notesField ? "C" : field.name == subjectMatterField ? "M" : "";
    section.key = addKey(field.name, "Go to " + field.label, key, [this, box, name = field.name] {
        // Reaching for a detail says that its owner is meant, as picking one does.
        if (m_isOpen && ownerOf(m_fields, name) && !box->isVisible())
            m_chosen = withOwnerOf(m_fields, m_saved, m_chosen, name), refresh(), Q_EMIT chosen();
        box->begin();
    });
    section.widget->setLayout(column({section.heading, box}, 2));
}

void CodingPanel::display(std::optional<CodingValues> saved)
{
    m_isOpen = saved.has_value();
    m_saved = saved.value_or(CodingValues());
    refresh();
}

CodingValues CodingPanel::choices() const
{
    CodingValues values = withoutStaleDetails(m_fields, m_saved, m_chosen);
    for (QString& value : values)
        value = value.trimmed();
    return values;
}

void CodingPanel::choose(const CodingValues& values)
{
    if (!m_isOpen)
        return;
    m_chosen.insert(values);
    refresh();
    Q_EMIT chosen();
}

void CodingPanel::discard()
{
    m_chosen.clear();
    m_asked.clear();
    refresh();
}

void CodingPanel::pick(const CodingField& field, const QString& choice)
{
    if (!m_isOpen)
        return;
    choose(afterPicking(m_fields, m_saved, m_chosen, field, choice));
    Q_EMIT picked(field.name);
}

void CodingPanel::clear()
{
    CodingValues blank;
    for (const Section& section : std::as_const(m_sections))
        if (!section.text && section.field.name != flagField)
            blank[section.field.name] = QString();
    choose(blank);
}

QString CodingPanel::ask(const QString& field, const QString& suggestion)
{
    m_asked = field;
    const Section& section =
        *std::ranges::find(std::as_const(m_sections), field, [](const Section& one) { return one.field.name; });
    if (section.text && !suggestion.isEmpty())
        choose({{field, suggestion}});
    refresh();
    if (section.text) {
        section.text->begin();
        return suggestion.isEmpty() ? "Type it, then Enter." : "Enter takes this one; or type another.";
    }
    QStringList keys;
    for (const Option& option : section.options)
        if (option.key && !option.key->shortcut().isEmpty())
            keys << keyText(*option.key);
    return keys.isEmpty() ? QString() : "Press " + keys.join(" or ") + '.';
}

void CodingPanel::refresh()
{
    const CodingValues shown = overlaid(m_saved, withoutStaleDetails(m_fields, m_saved, m_chosen));
    const QStringList required = requiredFields(m_fields, shown);
    for (const Section& section : std::as_const(m_sections)) {
        const QString& name = section.field.name;
        const QString value = shown.value(name);
        const bool isWanted = required.contains(name) && value.trimmed().isEmpty();
        const bool isInUse = required.contains(name) || !value.isEmpty() || (section.text && section.text->hasFocus());
        section.widget->setVisible((section.text || !section.options.isEmpty()) &&
                                   (isInUse || !ownerOf(m_fields, name)));
        section.heading->setText(section.field.label + (isWanted ? " (required)" : ""));
        setRole(section.heading, isWanted && name == m_asked ? "error" : "heading");
        for (const auto& [choice, option, key] : section.options) {
            const bool on = choicesIn(value).contains(choice.name);
            const QString lead = on ? "✓" : key ? keyText(*key) : "";
            option->setChecked(on);
            option->setEnabled(m_isOpen);
            option->setVisible(key || choicesIn(m_saved.value(name)).contains(choice.name));
            option->setText(withKey(lead, withoutMnemonic(choice.label)));
        }
        if (section.text) {
            section.heading->setVisible(name != notesField);
            section.text->setEnabled(m_isOpen);
            section.text->setText(value);
            const QString key = keyText(*section.key);
            section.text->setPlaceholder(section.field.label + (key.isEmpty() ? key : "  ( " + key + " )"));
        }
    }
    if (m_clear) {
        m_clear->setText(withKey(keyText(*m_clearKey), "Leave blank"));
        m_clear->setEnabled(m_isOpen);
    }
}

} // namespace winnow::ui
