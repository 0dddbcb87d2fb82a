#pragma once

#include "engine/workbench/term_run.h"
#include "engine/workbench/workbench.h"
#include "ui/widgets/notice.h"

namespace winnow::ui {

/// One tab of evidence about the selected line of a term report. It does its work only while it is in view.
class Detail : public QWidget {
    Q_OBJECT

public:
    void setLine(std::optional<ReportLine> line);

Q_SIGNALS:
    void opened(const winnow::ReportLine& line, const winnow::DocumentSet& documents, const QString& about);
    /// Follows opened(), for a place in its one document.
    void revealWanted(const winnow::TextRange& range);
    /// What is opened next should be in order of this field's scores.
    void orderWanted(const QString& field);
    void searchWanted(const QString& query);
    /// The term at this place should read differently; at a total's place, a term should be added.
    void termWanted(int place, const QString& text);

protected:
    Detail();

    /// Puts `content` under the note.
    void setContent(QWidget* content);
    /// Works something out about line(), which is sound, and then calls present().
    virtual void refresh() = 0;
    /// Works it out again, now or when it comes into view.
    void restart();
    /// Shows the note and, if there is any, the content.
    void present(const QString& note, bool hasContent);
    void openDocuments(std::span<const DocumentNumber> documents, const QString& which);
    void showEvent(QShowEvent* event) override;

    const ReportLine& line() const { return *m_line; }

    Job m_job;

private:
    std::optional<ReportLine> m_line;
    bool m_isStale = false;
    QLabel* m_note = label({}, "muted");
    QWidget* m_content = nullptr;
};

// Each tab is made by a function, since nothing outside needs more than a Detail.

Detail* contextDetail(const Workbench& workbench);
Detail* scoresDetail(Workbench& workbench);
Detail* wordsDetail();
Detail* timelineDetail();
Detail* custodianDetail();
Detail* sampleDetail(Workbench& workbench);
Detail* suggestionDetail();
Detail* versionsDetail(Workbench& workbench);

} // namespace winnow::ui
