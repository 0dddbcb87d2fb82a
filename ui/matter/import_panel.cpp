#include "ui/matter/import_panel.h"

#include "engine/text/file.h"
#include "ui/matter/controls.h"
#include "ui/matter/load_file_preview.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/theme.h"

namespace winnow::ui {

ImportPanel::ImportPanel(Workbench& workbench)
    : m_workbench(workbench), m_loadFile(new LoadFilePreview(workbench.matter()))
{
    Job& job = workbench.importJob();
    const auto take = [this](const QString& path) { m_source->setText(path); };
    QWidget* form =
        holding(column({row({{m_source, 1},
                             button("Folder…", [=, this] { chooseFolder(this, "Folder to import", take); }),
                             button("File…", [=, this] { chooseFile(this, "File to import", {}, take); })}),
                        row({{m_custodian, 1}, button("Import", [this] { start(DateOrder::Unknown); }, "primary")})}));
    m_dateOrders = holding(row({button("The month comes first", [this] { start(DateOrder::MonthFirst); }),
                                button("The day comes first", [this] { start(DateOrder::DayFirst); }), Stretch()}));
    m_review = button("Start reviewing", [this] { Q_EMIT reviewWanted(); }, "primary");
    setRole(this, "card");
    setLayout(padded(
        column({title("Import documents"),
                label("Your files are never changed: the matter keeps its own copy. Importing the same "
                      "source again adds only what is new.",
                      "muted"),
                form, m_preview, m_loadFile, row({{new ProgressStrip(job), 1}, cancelButton(job)}), m_outcome,
                m_dateOrders, row({m_review, Stretch()}), Stretch(),
                label("Winnow reads Outlook's PST and MSG files, other mail, PDF, Office files, scans, archives, and "
                      "DAT, OPT and CSV load files. What it cannot read is kept, and listed on the next page.",
                      "muted")}),
        16, 14));
    setFocusProxy(m_source);
    m_preview->setFont(scaledFont(0.92));
    for (QWidget* later : std::initializer_list<QWidget*>{m_dateOrders, m_review, m_preview})
        later->hide();

    for (QLineEdit* edit : {m_source, m_custodian}) {
        connect(edit, &QLineEdit::textChanged, this, &ImportPanel::previewCustodians);
        connect(edit, &QLineEdit::returnPressed, this, [this] { start(DateOrder::Unknown); });
    }
    connect(m_source, &QLineEdit::textChanged, this, [this] { m_loadFile->setSource(source()); });
    connect(&job, &Job::runningChanged, m_loadFile, &QWidget::setDisabled);
    connect(&job, &Job::runningChanged, form, &QWidget::setDisabled);
    connect(&job, &Job::failed, this, &ImportPanel::showFailure);
    connect(&workbench, &Workbench::imported, this, [this](const ImportResult& result) {
        m_outcome->inform((QStringList{describe(result)} + result.notices).join("\n\n"));
        m_review->setVisible(result.added.documents > 0);
        m_review->setFocus();
    });
}

QString ImportPanel::source() const
{
    return typedPath(m_source->text());
}

void ImportPanel::previewCustodians()
{
    m_previewing.start(
        [path = m_custodian->text().trimmed().isEmpty() ? source() : QString()](const Monitor&) {
            return path.isEmpty() ? QStringList() : custodiansOfFolder(path);
        },
        [this](const QStringList& names) {
            constexpr qsizetype listed = 4;
            m_preview->setText("Custodians, from the folder names: " + names.mid(0, listed).join(", ") +
                               (names.size() > listed ? " and " + grouped(names.size() - listed) + " more" : ""));
            m_preview->setHidden(names.isEmpty());
        });
}

void ImportPanel::start(DateOrder order)
{
    if (source().isEmpty())
        return m_outcome->warn("Choose a folder or file to import.");
    m_outcome->inform({});
    m_dateOrders->hide();
    m_review->hide();
    m_loadFile->fold();
    m_workbench.startImport(
        {.paths = {source()}, .custodian = m_custodian->text(), .dateOrder = order, .load = m_loadFile->options()});
}

void ImportPanel::showFailure(const QString& message, const std::exception_ptr& error)
{
    m_outcome->warn(message);
    try {
        std::rethrow_exception(error);
    } catch (const AmbiguousDate&) {
        m_dateOrders->show();
    } catch (const std::exception&) {
        m_dateOrders->hide();
    }
}

} // namespace winnow::ui
