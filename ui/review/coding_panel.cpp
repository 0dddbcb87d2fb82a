#include "ui/review/coding_panel.h"

#include <QGridLayout>

namespace winnow::ui {

CodingPanel::CodingPanel(const QList<CodingField>& fields, QWidget* page)
{
    QBoxLayout* layout = column({}, 6);
    QGridLayout* grid = nullptr;
    for (const CodingField& field : fields) {
        if (!field.isLearnable())
            continue;
        grid = new QGridLayout;
        grid->setSpacing(6);
        for (int place = 0; const Choice& choice : field.choices) {
            const auto pick = [this, name = field.name, choice] { choose(name, choice.name); };
            QPushButton* option = button({}, pick, "choice");
            option->setCheckable(true);
            option->setFocusPolicy(Qt::NoFocus);
            option->setAccessibleName(choice.label);
            option->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
            grid->addWidget(option, place / 2, place % 2);
            ++place;
            m_options.push_back({field.name, choice, option});
            action(page, choice.label, {QKeySequence(QString::number(m_options.size()))}, pick)->setAutoRepeat(false);
        }
        layout->addWidget(heading(field.label));
        layout->addLayout(grid);
    }
    const auto clear = [this] {
        for (const QString& field : m_saved.keys())
            choose(field, {});
    };
    QPushButton* blank = button("0  Leave blank", clear, "link");
    blank->setFocusPolicy(Qt::NoFocus);
    grid->addWidget(blank, grid->count() / 2, grid->count() % 2);
    action(page, "Leave every field blank", {Qt::Key_0}, clear);
    setLayout(layout);
    refresh();
}

void CodingPanel::display(std::optional<DocumentNumber> document, const Coding& coding)
{
    if (document != std::exchange(m_document, document))
        m_chosen.clear();
    for (const Option& option : m_options)
        m_saved[option.field] = document ? coding.choice(*document, option.field) : QString();
    refresh();
}

QList<Decision> CodingPanel::unsaved() const
{
    QList<Decision> decisions;
    for (const auto& [field, choice] : m_chosen.asKeyValueRange())
        decisions.push_back({*m_document, field, choice});
    return decisions;
}

void CodingPanel::discard()
{
    m_chosen.clear();
    refresh();
}

void CodingPanel::choose(const QString& field, const QString& choice)
{
    if (!m_document)
        return;
    m_chosen[field] = choice;
    refresh();
    Q_EMIT chosen();
}

void CodingPanel::refresh()
{
    m_chosen.removeIf([this](const auto& entry) { return entry.value() == m_saved.value(entry.key()); });
    for (int key = 1; const auto& [field, choice, option] : m_options) {
        const bool on = m_chosen.value(field, m_saved.value(field)) == choice.name;
        option->setChecked(on);
        option->setEnabled(m_document.has_value());
        option->setText((on ? "✓" : QString::number(key)) + "  " + withoutMnemonic(choice.label));
        ++key;
    }
}

} // namespace winnow::ui
