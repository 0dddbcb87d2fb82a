#include "ui/matter/firm_panel.h"

#include "engine/text/file.h"
#include "ui/widgets/dialogs.h"

#include <QDir>

namespace winnow::ui {

FirmPanel::FirmPanel(Workbench& workbench) : m_workbench(workbench)
{
    QBoxLayout* layout = column({title("Your firm's expertise"), m_summary});
    for (QLineEdit* path : {m_attorneys, m_matters, m_practices}) {
        const auto browse = [this, path] {
            chooseFile(this, path->accessibleName(), "Tables (*.csv *.tsv *.txt *.xlsx);;All files (*)",
                       [path](const QString& chosen) { path->setText(chosen); });
        };
        layout->addLayout(row({{path, 1}, button("File…", browse)}));
        connect(path, &QLineEdit::returnPressed, this, &FirmPanel::start);
    }
    const auto useAnother = [this] {
        chooseFile(this, "The firm's directory", {}, [this](const QString& path) {
            m_outcome->inform({});
            m_outcome->attempt([&] { m_workbench.useDirectory(path); });
        });
    };
    QPushButton* import = button("Import", [this] { start(); });
    layout->addLayout(row({button("Use another directory…", useAnother, "link"), Stretch(), import}));
    layout->addWidget(m_outcome);
    setRole(this, "card");
    setLayout(padded(layout, 16, 14));

    connect(&workbench, &Workbench::advisorChanged, this, &FirmPanel::describeDirectory);
    connect(&m_importing, &Job::failed, m_outcome, &Notice::warn);
    connect(&m_importing, &Job::runningChanged, import, &QWidget::setDisabled);
    describeDirectory();
}

void FirmPanel::start()
{
    const FirmFiles files{typedPath(m_attorneys->text()), typedPath(m_matters->text()), typedPath(m_practices->text())};
    if ((files.attorneys + files.matters + files.practices).isEmpty())
        return m_outcome->warn("Choose at least one table, in CSV or XLSX.");
    m_outcome->inform("Importing…");
    m_importing.start(
        [files, directory = m_workbench.matter().directory()](const Monitor&) {
            QDir().mkpath(QFileInfo(directory).path());
            return importFirm(directory, files);
        },
        [this](const FirmImport& result) {
            m_outcome->inform((QStringList{describe(result)} + result.notices).join('\n'));
            m_workbench.loadAdvisor();
        });
}

void FirmPanel::describeDirectory()
{
    const Advisor* advisor = m_workbench.advisor().get();
    m_summary->setToolTip(plainTip(QDir::toNativeSeparators(m_workbench.matter().directory())));
    m_summary->setText(advisor ? QString("The sidebar draws on %1, %2 and %3.")
                                     .arg(counted(advisor->firm().attorneys.size(), "attorney"),
                                          counted(advisor->firm().matters.size(), "past matter"),
                                          counted(advisor->firm().practices.size(), "practice area"))
                               : "Import biographies and past matters once, from CSV or XLSX, and the sidebar of every "
                                 "matter suggests whom to ask.");
}

} // namespace winnow::ui
