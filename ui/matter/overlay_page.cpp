#include "ui/matter/overlay_page.h"

#include "engine/text/file.h"
#include "ui/review/privilege_confirmation.h"
#include "ui/widgets/dialogs.h"

#include <QDir>

namespace winnow::ui {

OverlayPage::OverlayPage(Workbench& workbench)
    : m_workbench(workbench),
      m_changes(new TextTable("Changes", {"Document", "Field", "Now", "Would be", "Warning"}, 4))
{
    const auto browse = [this] {
        chooseFile(this, "An overlay", "Tables (*.csv *.dat *.tsv *.txt *.xlsx);;All files (*)",
                   [this](const QString& path) {
                       m_path->setText(QDir::toNativeSeparators(path));
                       read();
                   });
    };
    QLayout* importForm = row({{m_path, 1}, button("File…", browse), button("&Preview", [this] { read(); })});
    m_preview = holding(column({{m_mapping, 2}, {m_changes, 3}, row({m_emptyBlanks, Stretch(), m_apply})}));
    m_preview->hide();
    QLabel* about =
        label("An overlay is a table of coding from elsewhere. You will see what would change before anything does.",
              "muted");
    setLayout(column(
        {{card(padded(column({title("Import coding"), about, importForm, m_outcome, {m_preview, 100}, Stretch()}), 16,
                      14)),
          1},
         card(padded(exportForm(), 16, 14))},
        10));
    setFocusProxy(m_path);

    connect(m_path, &QLineEdit::returnPressed, this, &OverlayPage::read);
    connect(m_mapping, &ColumnMapping::changed, this, &OverlayPage::preview);
    connect(m_emptyBlanks, &QCheckBox::toggled, this, &OverlayPage::preview);
    connect(&m_previewing, &Job::failed, m_outcome, &Notice::warn);
    connect(&m_exporting, &Job::failed, m_exported, &Notice::warn);
    connect(m_changes, &TextTable::rowOpened, this, [this](int row) {
        Q_EMIT documentsWanted(
            finderOf(setOf({&m_plan.changes[row].document, 1}, m_workbench.state().snapshot->size())),
            "From the overlay's preview.");
    });
}

QLayout* OverlayPage::exportForm()
{
    auto* query = new QueryEdit("Documents to export", "A search, or nothing for every coded document",
                                "It is saved as CSV, DAT or XLSX, with reviewers' notes.",
                                [this] { return m_workbench.fieldsForTyping(); });
    const auto write = [=, this](const QString& path) {
        m_exporting.start([state = m_workbench.state(), text = query->text(),
                           path](const Monitor& monitor) { return exportOverlay(state, text, path, monitor.stop); },
                          [=, this](int count) {
                              m_exported->inform(QString("Saved the coding of %1, notes included, in %2.")
                                                     .arg(counted(count, "document"), QDir::toNativeSeparators(path)));
                          });
    };
    const auto choose = [=, this] {
        if (m_workbench.state().snapshot)
            chooseNewFile(this, "Coding", "CSV (*.csv);;Concordance (*.dat);;Excel workbook (*.xlsx)", write);
    };
    query->addBeside(button("&Export…", choose));
    connect(query, &QueryEdit::submitted, this, choose);
    return column({title("Export coding"), query, m_exported});
}

void OverlayPage::read()
{
    m_preview->hide();
    m_outcome->inform("Reading…");
    m_previewing.start(
        [path = typedPath(m_path->text()), fields = m_workbench.state().fields](const Monitor&) {
            return std::make_shared<const Table>(readOverlay(path, fields));
        },
        [this](std::shared_ptr<const Table> file) {
            m_file = std::move(file);
            const QList<CodingField>& fields = m_workbench.state().fields;
            QStringList targets{overlayIdColumn};
            for (const CodingField& field : fields)
                if (!field.retired)
                    targets << field.name;
            QList<QStringList> first;
            for (const TableRow& row : std::span(m_file->rows).first(std::min<size_t>(m_file->rows.size(), 3)))
                first << row.cells;
            m_mapping->display(m_file->header, first, targets, guessOverlayMapping(*m_file, fields));
            m_preview->show();
            preview();
        });
}

void OverlayPage::preview()
{
    m_plan = {};
    m_changes->setRows({});
    m_apply->setEnabled(false);
    if (!m_file || !m_workbench.state().snapshot)
        return;
    m_previewing.start(
        [state = m_workbench.state(), file = m_file, mapping = m_mapping->mapping(),
         blanks = m_emptyBlanks->isChecked()](const Monitor&) { return previewOverlay(state, *file, mapping, blanks); },
        [this](const OverlayPlan& plan) {
            m_plan = plan;
            std::ranges::stable_sort(m_plan.changes, {},
                                     [](const OverlayChange& one) { return !one.removesPrivilege; });
            QList<QStringList> rows;
            for (const OverlayChange& change : std::as_const(m_plan.changes)) {
                const CodingField& field = m_workbench.state().field(change.field);
                const auto shown = [&](const QString& value) {
                    return value.isEmpty() ? "(blank)" : field.labelOf(value);
                };
                rows << QStringList{change.id, field.label, shown(change.before), shown(change.after),
                                    change.removesPrivilege ? "Removes privilege" : ""};
            }
            m_changes->setRows(rows);
            m_apply->setEnabled(!rows.isEmpty());
            m_apply->setText(plan.unknownIds.isEmpty() ? "Appl&y" : "Appl&y without the unknown ids");
            plan.losingPrivilege + plan.unknownIds.size() > 0 ? m_outcome->warn(describe(plan))
                                                              : m_outcome->inform(describe(plan));
        });
}

void OverlayPage::apply()
{
    if (m_plan.losingPrivilege == 0)
        return save(false);
    confirmPrivilegeRemoval(this,
                            QString("The overlay would remove or weaken the privilege call on %1, which could then be "
                                    "produced. Its other changes are made either way.")
                                .arg(counted(m_plan.losingPrivilege, "document")),
                            [this](bool removes) { save(removes); });
}

void OverlayPage::save(bool removesPrivilege)
{
    const QList<Decision> decisions = m_plan.decisions(removesPrivilege);
    const bool isSaved = m_outcome->attempt([&] {
        m_workbench.change([](Database&) {}); // Takes in what others have just coded.
        checkOverlayIsCurrent(m_plan, m_workbench.matter().work().coding());
        m_workbench.save(decisions);
    });
    if (!isSaved)
        return;
    m_preview->hide();
    m_outcome->inform(describeApplied(m_plan, removesPrivilege));
    m_plan = {};
    m_changes->setRows({});
}

} // namespace winnow::ui
