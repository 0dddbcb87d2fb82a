#pragma once

#include "engine/workbench/term_run.h"

#include <QAbstractTableModel>
#include <QTableView>

namespace winnow::ui {

/// A term report as a table: the two totals, then a row for each term.
class TermModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { Label, Text, Documents, WithFamily, Unique, Occurrences, Coded, ColumnCount };

    /// The figures of one row, worked out in the background.
    struct Figures {
        std::array<qint64, ColumnCount> counts{};
        qint64 positive = 0; ///< Of those under Coded.
    };

    static std::vector<Figures> figuresOf(const std::shared_ptr<const TermRun>& run);
    /// The documents behind a cell.
    static DocumentSet documentsOf(const ReportLine& line, int column);

    /// Null shows nothing.
    void setRun(std::shared_ptr<const TermRun> run, std::vector<Figures> figures);
    ReportLine lineAt(int row) const { return {m_run, row + ReportLine::anyTerm}; }
    bool hasNumber(const QModelIndex& index) const;

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : int(m_figures.size()); }
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : ColumnCount; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int column, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

Q_SIGNALS:
    void switched(int place, bool on);

private:
    QString textAt(const QModelIndex& index) const;

    std::shared_ptr<const TermRun> m_run;
    std::vector<Figures> m_figures;
};

class TermTable : public QTableView {
    Q_OBJECT

public:
    TermTable();

    TermModel& terms() { return m_model; }
    /// Shows a run, with the line at `place` selected.
    void display(std::shared_ptr<const TermRun> run, std::vector<TermModel::Figures> figures, int place);
    /// The selected line, if a run is shown.
    std::optional<ReportLine> line() const;

Q_SIGNALS:
    void lineChanged();
    /// A number was clicked, or Enter was pressed on it.
    void opened(const winnow::ReportLine& line, const winnow::DocumentSet& documents, const QString& about);
    void editWanted();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    void open(const QModelIndex& index);

    TermModel m_model;
};

} // namespace winnow::ui
