#include "ui/matter/privilege_log_page.h"

#include "engine/deliver/log_record.h"
#include "ui/widgets/dialogs.h"

#include <QDir>

namespace winnow::ui {

PrivilegeLogPage::PrivilegeLogPage(Workbench& workbench)
    : m_workbench(workbench),
      m_table(new TextTable("Privilege log",
                            {"Document", "Log number", "Bates", "Date", "Description", "To look at", "#"}, 4))
{
    m_scope->setAccessibleName("Which documents");
    m_scope->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_table->setActionColumn(6);
    setRole(m_entry, "note");
    m_entry->setMargin(8);
    m_entry->setAlignment(Qt::AlignTop);
    m_entry->setMinimumHeight(fontMetrics().height() * 3 + 16);
    m_entry->hide();
    const auto choose = [this] {
        chooseNewFile(this, "Privilege log", "Excel workbook (*.xlsx);;PDF (*.pdf);;CSV (*.csv)",
                      [this](const QString& path) { save(path); });
    };
    setRole(this, "card");
    setLayout(padded(column({row({title("Privilege log"), Stretch(), m_scope}),
                             m_summary,
                             m_outcome,
                             {m_table, 1},
                             m_entry,
                             row({caption("Also export, though they can be privileged:", "muted"), m_subjects,
                                  m_fileNames, m_notes, Stretch(), button("&Export…", choose, "primary")},
                                 12)}),
                     16, 14));
    setFocusProxy(m_table);

    connect(m_scope, &QComboBox::activated, this, &PrivilegeLogPage::refresh);
    connect(m_table, &TextTable::rowActedOn, this, &PrivilegeLogPage::edit);
    connect(m_table, &TextTable::rowOpened, this, [this](int row) {
        const DocumentNumber document = m_log.entries[size_t(row)].document;
        if (const int size = m_workbench.state().snapshot->size(); document < size)
            Q_EMIT documentsWanted(finderOf(setOf({&document, 1}, size)), "From the privilege log.");
    });
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &PrivilegeLogPage::showEntry);
    for (Job* job : {&m_listing, &m_saving})
        connect(job, &Job::failed, m_outcome, &Notice::warn);
    for (const auto change : {&Workbench::documentsChanged, &Workbench::codingChanged})
        connect(&workbench, change, this, &PrivilegeLogPage::refresh);
}

void PrivilegeLogPage::showEvent(QShowEvent*)
{
    const int chosen = m_scope->currentData().toInt();
    m_scope->clear();
    m_scope->addItem("All responsive families", 0);
    m_outcome->attempt([this] {
        for (const ProductionRecord& record : storedProductions(m_workbench.matter().work().database()))
            m_scope->addItem(record.name(), record.number);
    });
    m_scope->setCurrentIndex(std::max(m_scope->findData(chosen), 0));
    refresh();
}

void PrivilegeLogPage::refresh()
{
    if (!isVisible() || !m_workbench.state().snapshot)
        return;
    m_summary->setText("Drafting the log…");
    m_listing.start(
        [known = m_workbench.state(), production = m_scope->currentData().toInt()](const Monitor& monitor) {
            const DeliveryState state = deliveryStateOf(known.snapshot->folder().path, &known, monitor);
            return privilegeLogOf(state, loggedDocuments(state, production), monitor.stop);
        },
        [this](const PrivilegeLog& log) { display(log); });
}

void PrivilegeLogPage::display(const PrivilegeLog& log)
{
    m_log = log;
    QList<QStringList> rows;
    for (const LogEntry& entry : log.entries)
        rows << QStringList{entry.id,
                            entry.number.isEmpty() ? "–" : entry.number,
                            entry.bates.isEmpty() ? "–" : entry.bates.section(" - ", 0, 0),
                            entry.date.left(10),
                            entry.description,
                            entry.warnings.join("; "),
                            "Edit…"};
    m_table->setRows(rows);
    if (!m_table->currentIndex().isValid())
        m_table->setCurrentIndex(m_table->model()->index(0, 0));
    const auto doubtful =
        std::ranges::count_if(log.entries, [](const LogEntry& one) { return !one.warnings.isEmpty(); });
    m_summary->setText(
        rows.isEmpty() ? "Nothing to log yet. A document comes here once it is coded privileged and its family is "
                         "responsive."
                       : QString("%1 withheld or redacted, %2 with something to look at. Enter opens one; Space edits "
                                 "its description.")
                             .arg(counted(rows.size(), "document"), grouped(doubtful)));
    showEntry();
}

void PrivilegeLogPage::showEntry()
{
    const int row = m_table->currentIndex().row();
    m_entry->setHidden(row < 0 || row >= std::ssize(m_log.entries));
    if (m_entry->isHidden())
        return;
    const LogEntry& entry = m_log.entries[size_t(row)];
    QStringList facts{entry.basis.isEmpty() ? "Basis " + notStated : entry.basis, formName(entry.form)};
    for (const auto& [field, name] : {std::pair{Field::From, "From "}, {Field::To, "To "}, {Field::Cc, "Cc "}})
        if (const QString names = namesIn(entry, field); !names.isEmpty())
            facts << name + (names.size() > 80 ? names.left(80) + "…" : names);
    m_entry->setText(entry.description.left(400) + '\n' + facts.join("  ·  ") + '\n' + entry.warnings.join(". "));
}

void PrivilegeLogPage::edit(int row)
{
    const LogEntry entry = m_log.entries[size_t(row)];
    QLineEdit* text = lineEdit("Description");
    text->setText(entry.description);
    openForm(this, "Describe " + entry.id,
             column({label("The other side reads this. Say what kind of document it is and what it is about, without "
                           "what it says."),
                     text, label("Saving it empty goes back to the draft: " + entry.draft, "muted")}),
             "Save",
             [=, this] {
                 m_workbench.change([&](Database& work) {
                     storeDescription(work, entry.document, text->text() == entry.draft ? QString() : text->text(),
                                      m_workbench.reviewer());
                 });
                 refresh();
             })
        ->setMinimumWidth(1000);
    text->setFocus();
}

void PrivilegeLogPage::save(const QString& path)
{
    if (!m_workbench.state().snapshot)
        return;
    const LogStyle style{.hasSubjects = m_subjects->isChecked(),
                         .hasFileNames = m_fileNames->isChecked(),
                         .hasNotes = m_notes->isChecked()};
    m_outcome->inform("Saving…");
    m_saving.start(
        [=, known = m_workbench.state(), production = m_scope->currentData().toInt()](const Monitor& monitor) {
            const DeliveryState state = deliveryStateOf(known.snapshot->folder().path, &known, monitor);
            return exportPrivilegeLog(state, loggedDocuments(state, production), path, style, monitor.stop).warnings();
        },
        [=, this](const QStringList& warnings) {
            const QString saved = QString("Saved %1.").arg(QDir::toNativeSeparators(path));
            warnings.isEmpty() ? m_outcome->inform(saved)
                               : m_outcome->warn(saved + " Before you serve it:\n" + warnings.join('\n'));
            refresh();
        });
}

} // namespace winnow::ui
