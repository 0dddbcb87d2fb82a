#include "ui/matter/load_file_preview.h"

#include "engine/text/file.h"
#include "engine/workbench/imported_coding.h"
#include "ui/widgets/dialogs.h"

#include <QComboBox>
#include <QFileInfo>

namespace winnow::ui {
namespace {

/// Nothing unless the source is a load file, or the user has said that it is.
std::optional<LoadPreview> previewOf(const QString& path, const MatterFolder& matter, LoadOptions options,
                                     const QTimeZone& zone)
{
    if (QStringList paths{path}; takeLoadFiles(paths, options).isEmpty())
        return {};
    options.fields = fieldsForImport(matter);
    return previewLoadFile(path, zone, DateOrder::Unknown, options);
}

bool couldBeTable(const QString& path)
{
    return QStringList{"csv", "tsv", "dat", "xlsx"}.contains(QFileInfo(path).suffix().toLower());
}

} // namespace

LoadFilePreview::LoadFilePreview(const Matter& matter) : m_matter(matter.folder()), m_zone(matter.settings().zone)
{
    const auto takeFolder = [this](const QString& folder) { m_folder->setText(folder); };
    m_chooseFolder = button("Choose…", [=, this] { chooseFolder(this, "Folder of the files", takeFolder); });
    m_body = holding(column({row({{m_folder, 1}, m_chooseFolder}),
                             heading("Each row of this load file becomes a document"),
                             {m_columns, 1},
                             m_values}));
    m_offer = holding(row({label("This table will be one document.", "muted"),
                           button("Make each row a document",
                                  [this] {
                                      m_options.everyFile = true;
                                      refresh();
                                  }),
                           Stretch()}));
    m_folded = holding(row({button("Columns and folder…", [this] { refresh(); }), Stretch()}));
    setLayout(padded(column({m_folded, m_offer, m_summary, m_body}), 0, 0));
    m_columns->setMinimumHeight(fontMetrics().height() * 19);
    m_columns->setColumnWidth(0, fontMetrics().averageCharWidth() * 20);
    m_columns->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    hide();

    connect(m_columns, &ColumnMapping::changed, this, &LoadFilePreview::takeMapping);
    connect(m_folder, &QLineEdit::textChanged, this, &LoadFilePreview::refresh);
    connect(&m_reading, &Job::failed, this, [this](const QString& message) {
        m_offer->hide();
        m_folded->hide();
        m_body->setHidden(m_preview.header.isEmpty());
        m_summary->warn(message);
        show();
    });
}

void LoadFilePreview::setSource(const QString& path)
{
    m_path = path;
    m_options = {};
    m_preview = {};
    m_folder->clear();
    hide();
    refresh();
}

void LoadFilePreview::fold()
{
    const bool wasShown = m_body->isVisible() || m_folded->isVisible();
    m_reading.cancel();
    m_offer->hide();
    m_body->hide();
    m_summary->inform({});
    m_folded->show();
    setVisible(wasShown);
}

LoadOptions LoadFilePreview::options() const
{
    LoadOptions options = m_options;
    options.folder = typedPath(m_folder->text());
    return options;
}

void LoadFilePreview::refresh()
{
    m_reading.start([path = m_path, matter = m_matter, options = options(),
                     zone = m_zone](const Monitor&) { return previewOf(path, matter, options, zone); },
                    [this](const std::optional<LoadPreview>& preview) { display(preview); });
}

void LoadFilePreview::display(const std::optional<LoadPreview>& preview)
{
    m_folded->hide();
    m_offer->setVisible(!preview);
    m_body->setVisible(preview.has_value());
    setVisible(preview || couldBeTable(m_path));
    if (!preview)
        return m_summary->inform({});

    // What the user is working in is not built again under their hands.
    const LoadPreview before = std::exchange(m_preview, *preview);
    if (before.header != m_preview.header || m_options.columns.isEmpty()) {
        QStringList labels;
        QStringList mapping(m_preview.header.size());
        for (const LoadTarget& target : std::as_const(m_preview.targets)) {
            labels << target.label;
            if (const qsizetype column = m_preview.mapping.indexOf(target.name); column >= 0)
                mapping[column] = target.label;
        }
        if (mapping != m_columns->mapping() || before.header != m_preview.header)
            m_columns->display(m_preview.header, m_preview.firstRows, labels, mapping);
    }
    if (before.values != m_preview.values || m_preview.values.isEmpty())
        displayValues();
    m_columns->setHidden(m_preview.header.isEmpty());
    QWidget* last = m_chooseFolder;
    for (QComboBox* choice : m_columns->findChildren<QComboBox*>())
        setTabOrder(std::exchange(last, choice), choice);
    for (int value = 0; value < m_values->count(); ++value) {
        auto* choice = m_values->itemAt(value)->widget()->findChild<QComboBox*>();
        setTabOrder(std::exchange(last, choice), choice);
    }

    const QString summary = (QStringList{describe(m_preview)} + m_preview.notices).join(' ');
    if (!m_preview.obstacle.isEmpty())
        m_summary->warn(m_preview.obstacle);
    else if (m_preview.lost > 0)
        m_summary->warn(summary + " If the files are in another folder, choose it below.");
    else
        m_summary->inform(summary);
}

void LoadFilePreview::displayValues()
{
    while (const std::unique_ptr<QLayoutItem> item{m_values->takeAt(0)})
        delete item->widget();
    for (const OpenCodingValue& open : std::as_const(m_preview.values)) {
        const QString key = open.field.name + ':' + open.value;
        const QString question = QString("In %1, “%2” means").arg(open.field.label, open.value.left(60));
        auto* meaning = new QComboBox;
        meaning->setAccessibleName(question);
        meaning->setPlaceholderText("Choose");
        meaning->addItem("Not coded", QString());
        for (const Choice& choice : open.field.choices)
            if (!choice.retired)
                meaning->addItem(choice.label, choice.name);
        const auto given = std::ranges::find(m_options.values, key, &Property::name);
        meaning->setCurrentIndex(given == m_options.values.end() ? -1 : meaning->findData(given->value));
        connect(meaning, &QComboBox::currentIndexChanged, this, [this, key, meaning] {
            m_options.values.removeIf([&](const Property& value) { return value.name == key; });
            m_options.values.push_back({key, meaning->currentData().toString()});
            refresh();
        });
        m_values->addWidget(holding(row({caption(question), meaning, Stretch()})));
    }
}

void LoadFilePreview::takeMapping()
{
    m_options.columns.clear();
    for (const QString& label : m_columns->mapping()) {
        const auto target = std::ranges::find(m_preview.targets, label, &LoadTarget::label);
        m_options.columns.push_back({'#' + QString::number(m_options.columns.size() + 1),
                                     target == m_preview.targets.end() ? QString() : target->name});
    }
    refresh();
}

} // namespace winnow::ui
