#pragma once

#include "engine/expertise/records.h"
#include "ui/expertise/firm_page.h"

class QComboBox;
class QPlainTextEdit;

namespace winnow::ui {

class ColumnMapping;

/// Fills the firm's directory, one file or folder at a time, after a preview of its columns.
class FirmImportPage : public FirmPage {
public:
    explicit FirmImportPage(const FirmContext& context);

private:
    void describeDirectory();
    void preview();
    void forgetPreview();
    void import(const FirmTable& file);
    void showNotices(const QStringList& notices);

    QComboBox* m_kind;
    QLineEdit* m_path =
        lineEdit("File or folder", "A CSV, XLSX or JSON file, or a folder of saved pages and documents");
    ColumnMapping* m_mapping;
    QPushButton* m_import = nullptr;
    QLabel* m_columns = label({}, "muted");
    QLabel* m_where = label({}, "muted");
    Notice* m_outcome = new Notice;
    QPlainTextEdit* m_notices;
    std::optional<FirmTable> m_file;
    Job m_reading, m_importing;
};

} // namespace winnow::ui
