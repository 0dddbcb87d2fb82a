#include "ui/progress/seeds_page.h"

#include "engine/text/file.h"
#include "engine/workbench/model_export.h"
#include "engine/workbench/rankings.h"
#include "engine/workbench/seeding.h"
#include "ui/widgets/dialogs.h"

#include <QComboBox>
#include <QFormLayout>
#include <QListWidget>
#include <QPlainTextEdit>

namespace winnow::ui {
namespace {

/// By SeedKind. A portable model's file says which of the last two it is.
const QStringList explanations{
    "Say what is sought, as a request for production would.",
    "A list of search terms, in a TXT, CSV, XLSX or DOCX file. Their best hits stand in for positive documents.",
    QString(
        "Queues serve at random until %1 documents are positive. Where few are, that takes a great deal of reading.")
        .arg(positivesFromRandomSeeding),
    "An earlier matter, or a table with the columns text and label. They train, and never enter this collection.",
    "A ranking or an occurrence model that Winnow exported from another matter."};

QComboBox* chooser(const QString& name, const QStringList& items)
{
    auto* box = new QComboBox;
    box->setAccessibleName(name);
    box->addItems(items);
    return box;
}

} // namespace

SeedsPage::SeedsPage(Workbench& workbench) : LeadPage(workbench)
{
    action(this, "Add a seed", {Qt::Key_N}, [this] { askForSeed(); });
    action(this, "Remove the seed", {Qt::Key_Delete}, [this] { removeChosen(); });
    action(this, "Export a portable model", {Qt::Key_X}, [this] { askForExport(); });
    QPushButton* remove = button("Remove…", [this] { removeChosen(); });
    connect(m_table->model(), &QAbstractItemModel::modelReset, remove,
            [=, this] { remove->setDisabled(m_listed.isEmpty()); });
    QPushButton* add = button("Add a seed…", [this] { askForSeed(); }, "primary");
    setLayout(column({card(padded(
        column({row({title("Seeds"), Stretch(), button("Export a model…", [this] { askForExport(); }), remove, add}),
                label(QString("The usual way to start is to search in Review and code a few dozen hits, "
                              "which needs nothing here. A seed gives a model "
                              "something to start from before that. It fades as coding grows, and counts "
                              "for nothing after %1 positive documents.")
                          .arg(positivesThatReplaceSeeds),
                      "muted"),
                new ProgressStrip(m_job),
                m_notice,
                m_none,
                {m_table, 100},
                Stretch()}),
        16, 14))}));
    setFocusProxy(add);
}

void SeedsPage::refresh()
{
    const MatterState& state = m_workbench.state();
    m_listed = state.seeds;
    QList<QStringList> rows;
    for (const Seed& seed : std::as_const(m_listed))
        rows << QStringList{labelOf(seed.kind) + (seed.removed ? " (removed)" : ""), wordFor(state, seed.model),
                            seed.about, seed.consent,
                            seed.time.toTimeZone(state.zone).toString("MMM d, yyyy") + ", " + seed.reviewer};
    m_table->setRows(rows);
    m_table->setHidden(rows.isEmpty());
    m_none->setVisible(rows.isEmpty());
}

void SeedsPage::askForSeed()
{
    QComboBox* kind =
        chooser("Kind", {"A description", "A lexicon", "Random order", "Drop-in documents", "A portable model"});
    QComboBox* model = modelChooser(responsiveField);
    QComboBox* consent = chooser("Confirmation", QStringList{"Not confirmed"} + seedConsents);
    QLabel* explanation = label({}, "muted");
    explanation->setFixedHeight(2 * fontMetrics().lineSpacing());
    explanation->setAlignment(Qt::AlignTop);
    auto* description = new QPlainTextEdit;
    description->setAccessibleName("Description");
    description->setTabChangesFocus(true);
    QLineEdit* path = lineEdit("Seed file");
    const auto take = [path](const QString& chosen) { path->setText(chosen); };
    QPushButton* folder = button("Matter…", [=] { chooseFolder(path->window(), "Earlier matter", take); });
    QLayout* source = row({{path, 1}, folder, button("File…", [=] { chooseFile(path->window(), "Seed", {}, take); })});

    auto* form = new QFormLayout;
    form->addRow("Start from", kind);
    form->addRow(QString(), explanation);
    form->addRow("Model", model);
    form->addRow("Sought", description);
    form->addRow("From", source);
    form->addRow("I confirm", consent);
    const auto chosenKind = [kind] { return SeedKind(kind->currentIndex()); };
    QDialog* dialog = openForm(this, "Add a seed", form, "Add", [=, this] {
        const Seed given{.model = model->currentData().toString(),
                         .kind = chosenKind(),
                         .consent = seedConsents.value(consent->currentIndex() - 1),
                         .reviewer = m_workbench.reviewer()};
        if (given.isFromAnotherMatter() && given.consent.isEmpty())
            throw InputError("Confirm that the client is the same or has consented. That is kept on the record.");
        m_notice->inform({});
        m_job.start(
            [given, state = m_workbench.state(), text = description->toPlainText(),
             file = typedPath(path->text())](const Monitor& monitor) {
                return newSeed(state, given, given.kind == SeedKind::Description ? text : file, monitor);
            },
            [this](const NewSeed& seed) {
                m_notice->attempt(
                    [&] { m_workbench.change([&](Database& work) { storeSeed(work, seed.seed, seed.content); }); });
            });
    });
    const auto arrange = [=] {
        explanation->setText(explanations[kind->currentIndex()]);
        form->setRowVisible(description, chosenKind() == SeedKind::Description);
        form->setRowVisible(source, chosenKind() != SeedKind::Description && chosenKind() != SeedKind::Random);
        form->setRowVisible(consent, chosenKind() >= SeedKind::DropIns);
        folder->setVisible(chosenKind() == SeedKind::DropIns);
        form->activate();
        dialog->layout()->activate();
        dialog->resize(dialog->width(), dialog->sizeHint().height());
    };
    connect(kind, &QComboBox::currentIndexChanged, dialog, arrange);
    arrange();
    dialog->setMinimumWidth(660);
    kind->setFocus();
}

void SeedsPage::removeChosen()
{
    const int row = m_table->currentIndex().row();
    if (row < 0 || row >= m_listed.size())
        return m_notice->inform("Choose a seed in the table first.");
    openForm(this, "Remove the seed",
             column({label(
                 "Its content is erased, and the model learns again without it. The record that it was used stays.")}),
             "Remove",
             [this, id = m_listed[row].id] { m_workbench.change([&](Database& work) { removeSeed(work, id); }); });
}

void SeedsPage::askForExport()
{
    QComboBox* model = modelChooser(responsiveField);
    QComboBox* kind = chooser("Kind", {"The ranking of documents", "The scoring of occurrences"});
    auto* form = new QFormLayout;
    form->addRow("Model", model);
    form->addRow("Part", kind);
    openForm(this, "Export a model", form, "Show its words", [=, this] {
        const QString name = model->currentData().toString();
        m_notice->inform({});
        m_job.start([name, state = m_workbench.state(),
                     part = kind->currentIndex() == 0 ? SeedKind::RankingModel : SeedKind::OccurrenceModel](
                        const Monitor& monitor) { return portableModel(state, name, part, monitor); },
                    [=, this](const PortableModel& portable) { offer(portable, name); });
    });
    model->setFocus();
}

void SeedsPage::offer(const PortableModel& model, const QString& name)
{
    auto* words = new QListWidget;
    words->setAccessibleName("Words");
    words->setWrapping(true);
    words->setResizeMode(QListView::Adjust);
    words->setMinimumSize(860, 380);
    for (const PortableWord& word : model.words)
        (new QListWidgetItem(word.word, words))->setCheckState(Qt::Checked);
    words->sortItems();
    QLayout* content = column(
        {label(portableModelCaution),
         label(QString("These %1 are all that it holds. Untick any that should not leave, with a click or Space.")
                   .arg(counted(words->count(), "word")),
               "muted"),
         {words, 1}});
    openForm(this, "The model's words", content, "Choose a file…", [=, this] {
        QStringList struck;
        for (int row = 0; row < words->count(); ++row)
            if (words->item(row)->checkState() == Qt::Unchecked)
                struck << words->item(row)->text();
        chooseNewFile(this, name + " model", "Portable model (*.json)",
                      [this, name, kept = without(model, struck)](const QString& path) {
                          if (m_notice->attempt([&] {
                                  m_workbench.change([&](Database& work) {
                                      exportModel(kept, name, path, work, m_workbench.reviewer());
                                  });
                              }))
                              m_notice->inform("Saved " + path + '.');
                      });
    });
    words->setFocus();
}

} // namespace winnow::ui
