#pragma once

#include "engine/workbench/reading.h"
#include "engine/workbench/results.h"
#include "engine/workbench/workbench.h"

#include <QAbstractListModel>
#include <QCache>
#include <QTableView>

namespace winnow::ui {

/// Documents in order. Only the rows that are looked at are read, in the background, so any length costs the same.
class DocumentModel : public QAbstractListModel {
    Q_OBJECT

public:
    explicit DocumentModel(const Workbench& workbench);

    const Results& results() const { return m_results; }
    void setResults(Results results);
    /// Null until the row has been read, which asking sets going.
    const Summary* summary(int row) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

Q_SIGNALS:
    void failed(const QString& message);

private:
    void fetch();

    const Workbench& m_workbench;
    Results m_results;
    QCache<DocumentNumber, Summary> m_summaries{2000};
    mutable QList<DocumentNumber> m_wanted;
    mutable QTimer m_soon;
    Job m_fetching;
};

/// The list beside the viewer: each document's title, sender, date, snippet, score and coding.
class DocumentList : public QTableView {
    Q_OBJECT

public:
    explicit DocumentList(const Workbench& workbench);

    DocumentModel& documents() { return m_model; }
    /// Selects a document's row, or none if it is not listed, without emitting chosen().
    void markCurrent(std::optional<DocumentNumber> document);
    /// Shows the scores of this model's ranking, unless it shows privilege scores.
    void showRanking(const QString& model) { m_ranked = model; }
    void showPrivilegeScores(bool shown) { m_showsPrivilege = shown; }

Q_SIGNALS:
    void chosen(winnow::DocumentNumber document);

protected:
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;

private:
    void paintRow(QPainter& painter, QRect area, int row) const;

    const Workbench& m_workbench;
    DocumentModel m_model;
    QString m_ranked = responsiveField;
    bool m_showsPrivilege = false;
    bool m_isMarking = false;
};

/// "Responsive · Privileged"; empty for a document with no coding.
QString codingLabel(const MatterState& state, DocumentNumber document);

} // namespace winnow::ui
