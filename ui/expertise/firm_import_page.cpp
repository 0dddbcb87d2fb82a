#include "ui/expertise/firm_import_page.h"

#include "engine/expertise/starter.h"
#include "engine/text/file.h"
#include "engine/workbench/firm.h"
#include "ui/widgets/column_mapping.h"
#include "ui/widgets/dialogs.h"

#include <QComboBox>
#include <QDir>
#include <QPlainTextEdit>

namespace winnow::ui {

FirmImportPage::FirmImportPage(const FirmContext& context)
    : FirmPage(context), m_kind(new QComboBox), m_mapping(new ColumnMapping), m_notices(new QPlainTextEdit)
{
    m_kind->setAccessibleName("What to import");
    m_kind->addItems({"Attorneys", "Past matters", "Practice areas"});
    m_notices->setAccessibleName("Import notices");
    m_notices->setReadOnly(true);
    m_notices->setTabChangesFocus(true);
    const auto take = [this](const QString& path) {
        m_path->setText(QDir::toNativeSeparators(path));
        preview();
    };
    const auto chooseTable = [=, this] {
        chooseFile(this, m_kind->currentText(), "Tables (*.csv *.tsv *.txt *.xlsx *.json *.jsonl);;All files (*)",
                   take);
    };
    const auto useAnother = [this] {
        chooseFile(this, "The firm's directory", {},
                   [this](const QString& path) { attempt([&] { m_context.desk.useDirectory(path); }); });
    };
    m_import = button(
        "Import",
        [this] {
            m_file->mapping = m_mapping->mapping();
            import(*m_file);
        },
        "primary");
    QLayout* form = column(
        {title("Import your firm's people and work"),
         label(
             "Start with attorneys and their biographies; tags are optional. Importing again updates what is here and "
             "keeps your corrections. Past matters are confidential unless a column says that they are publishable.",
             "muted"),
         row({m_kind,
              {m_path, 1},
              button("File…", chooseTable),
              button("Folder…", [=, this] { chooseFolder(this, m_kind->currentText(), take); })}),
         m_columns,
         new ProgressStrip(m_reading),
         m_outcome,
         {m_mapping, 30},
         {m_notices, 10},
         row({Stretch(), m_import}),
         Stretch(),
         row({{m_where, 1},
              button(
                  "Add the starter list of practices", [this] { import(readStarterList()); }, "link"),
              button("Use another directory…", useAnother, "link")})},
        10);
    setLayout(row({card(padded(form, 16, 14))}));
    setFocusProxy(m_path);

    connect(m_path, &QLineEdit::returnPressed, this, &FirmImportPage::preview);
    connect(m_path, &QLineEdit::textEdited, this, &FirmImportPage::forgetPreview);
    connect(m_kind, &QComboBox::currentIndexChanged, this, &FirmImportPage::preview);
    connect(&m_context.desk, &FirmDesk::changed, this, &FirmImportPage::describeDirectory);
    for (const Job* job : {&m_reading, &m_importing})
        connect(job, &Job::failed, m_outcome, &Notice::warn);
    describeDirectory();
    preview();
}

void FirmImportPage::describeDirectory()
{
    m_where->setText("The directory is kept in " + QDir::toNativeSeparators(m_context.desk.path()) + '.');
}

void FirmImportPage::forgetPreview()
{
    m_reading.cancel();
    m_file.reset();
    m_mapping->hide();
    m_import->hide();
    QStringList targets = targetsOf(FirmTableKind(m_kind->currentIndex()));
    targets.removeIf([](const QString& target) { return target.endsWith(" and id"); });
    m_columns->setText("Columns that can be used: " + targets.join(", ") + ". Press Enter for a preview.");
}

void FirmImportPage::preview()
{
    forgetPreview();
    showNotices({});
    m_outcome->inform({});
    const QString path = typedPath(m_path->text());
    if (path.isEmpty())
        return;
    m_reading.start(
        [path, kind = FirmTableKind(m_kind->currentIndex())](const Monitor& monitor) {
            return readFirmSource(kind, path, {}, monitor);
        },
        [this](FirmTable file) {
            QList<QStringList> firstRows;
            for (const TableRow& row : std::span(file.table.rows).first(std::min<size_t>(20, file.table.rows.size())))
                firstRows << row.cells;
            m_mapping->display(file.table.header, firstRows, targetsOf(file.kind), file.mapping);
            m_columns->setText(counted(std::ssize(file.table.rows), "row") +
                               " found. Check what each column will be imported as.");
            showNotices(file.notices);
            m_file = std::move(file);
            m_mapping->show();
            m_import->show();
            m_import->setFocus();
        });
}

void FirmImportPage::import(const FirmTable& file)
{
    if (m_importing.isRunning())
        return;
    m_outcome->inform("Importing…");
    m_importing.start(
        [file, directory = m_context.desk.path()](const Monitor&) {
            QDir().mkpath(QFileInfo(directory).path());
            return importFirm(directory, {file});
        },
        [this](const FirmImport& result) {
            m_path->clear();
            m_path->setFocus();
            forgetPreview();
            m_outcome->inform(describe(result) + " Import more, or see them under Directory.");
            showNotices(result.notices);
            m_context.desk.reload();
        });
}

void FirmImportPage::showNotices(const QStringList& notices)
{
    m_notices->setPlainText(notices.join('\n'));
    m_notices->setHidden(notices.isEmpty());
}

} // namespace winnow::ui
