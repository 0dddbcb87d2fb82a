#pragma once

#include "engine/intake/load_preview.h"
#include "engine/workbench/job.h"
#include "engine/workbench/matter.h"
#include "ui/widgets/column_mapping.h"
#include "ui/widgets/notice.h"

namespace winnow::ui {

/// Shows how a load file would be imported, and lets the user change that. It is hidden for any other source.
class LoadFilePreview : public QWidget {
    Q_OBJECT

public:
    explicit LoadFilePreview(const Matter& matter);

    /// Starts again with another source.
    void setSource(const QString& path);
    /// Makes room for the outcome of the import, and leaves a button that shows the preview again.
    void fold();
    /// What the user has said about it.
    LoadOptions options() const;

private:
    void refresh();
    void display(const std::optional<LoadPreview>& preview);
    void displayValues();
    void takeMapping();

    MatterFolder m_matter;
    QTimeZone m_zone;
    QString m_path;
    LoadOptions m_options;
    LoadPreview m_preview;
    ColumnMapping* m_columns = new ColumnMapping("Keep as a column");
    QLineEdit* m_folder = lineEdit("Folder of files", "Folder of its text, natives and images, if not its own");
    QBoxLayout* m_values = column({});
    Notice* m_summary = new Notice;
    QWidget* m_chooseFolder;
    QWidget* m_body;
    QWidget* m_offer;
    QWidget* m_folded;
    Job m_reading;
};

} // namespace winnow::ui
