#include "ui/review/bulk_form.h"

#include "engine/text/wording.h"
#include "ui/widgets/dialogs.h"

#include <QScrollArea>

namespace winnow::ui {

BulkForm::BulkForm(QWidget* parent, const Workbench& workbench, std::vector<DocumentGroup> scopes,
                   const CodingValues& values, const Confirmed& confirmed)
    : m_workbench(workbench), m_scopes(std::move(scopes)), m_panel(new CodingPanel(workbench.state().fields, this))
{
    for (const auto& [name, documents] : m_scopes)
        m_scope->addItem(name + ": " + counted(std::ssize(documents), "document"));
    m_scope->setAccessibleName("Documents to code");
    m_mode->setAccessibleName("What to do");
    m_mode->addItems({"Give them this coding", "Take this coding off them"});
    m_outcome->setAccessibleName("What will change");
    m_outcome->setMinimumHeight(4 * fontMetrics().lineSpacing());
    m_outcome->setAlignment(Qt::AlignTop);
    m_panel->display(CodingValues());
    m_panel->choose(values);
    auto* scrolling = new QScrollArea;
    scrolling->setWidget(holding(column({m_panel, Stretch()})));
    scrolling->setWidgetResizable(true);
    scrolling->setFocusPolicy(Qt::NoFocus);
    scrolling->setMinimumHeight(22 * fontMetrics().lineSpacing());
    setLayout(column({m_scope, m_mode, {scrolling, 1}, m_outcome}));

    for (const QComboBox* box : {m_scope, m_mode})
        connect(box, &QComboBox::currentIndexChanged, this, &BulkForm::count);
    connect(m_panel, &CodingPanel::chosen, this, &BulkForm::count);
    connect(m_panel, &CodingPanel::finished, this, [this] { m_scope->setFocus(); });
    connect(&workbench, &Workbench::codingChanged, this, &BulkForm::count);
    connect(&m_counting, &Job::failed, m_outcome, &QLabel::setText);
    openForm(parent, "Code many documents", column({this}), "Code them", [this, confirmed] {
        if (!m_plan || !m_plan->brokenRule.isEmpty() || m_plan->changed + m_plan->losingPrivilege == 0)
            throw InputError("Nothing has been coded. " + m_outcome->text());
        confirmed(m_bulk, *m_plan);
    });
    m_scope->setFocus();
    count();
}

void BulkForm::count()
{
    m_plan.reset();
    m_counting.cancel();
    m_bulk = {m_scopes[size_t(m_scope->currentIndex())].documents, m_panel->choices(),
              m_mode->currentIndex() == 0 ? BulkMode::Add : BulkMode::Remove};
    const MatterState& state = m_workbench.state();
    QStringList blanked;
    for (const CodingField& field : state.fields) {
        if (!m_bulk.values.contains(field.name) || !m_bulk.values[field.name].isEmpty())
            continue;
        // A choice that was picked and picked again, or text that was deleted, means "leave this field alone".
        if (field.kind == FieldKind::Single && field.choices.size() > 1 && m_bulk.mode == BulkMode::Add)
            blanked << field.label;
        else
            m_bulk.values.remove(field.name);
    }
    m_outcome->setText(m_bulk.values.isEmpty() ? "Choose the coding, with the same keys as for one document."
                                               : "Counting…");
    if (m_bulk.values.isEmpty())
        return;
    m_counting.start([bulk = m_bulk, state](const Monitor&) { return bulk.plan(state.fields, state.coding); },
                     [this, blanked](BulkPlan plan) {
                         m_outcome->setText(
                             !plan.brokenRule.isEmpty()
                                 ? plan.brokenRule
                                 : (blanked.isEmpty() ? "" : "Left blank: " + blanked.join(", ") + ". ") +
                                       describePlan(plan, std::ssize(m_bulk.documents)) + " One undo takes it back.");
                         m_plan = std::move(plan);
                     });
}

} // namespace winnow::ui
