#pragma once

#include "engine/workbench/workbench.h"
#include "ui/widgets/parts.h"

namespace winnow::ui {

/// On request, the words behind the open document's score in a ranking.
class ScoreReasons : public QWidget {
public:
    explicit ScoreReasons(const Workbench& workbench);

    void display(std::optional<DocumentNumber> document, const QString& model);
    void toggle();

private:
    void explain();

    const Workbench& m_workbench;
    std::optional<DocumentNumber> m_document;
    QString m_model;
    bool m_isWanted = false;
    QPushButton* m_link = button({}, [this] { toggle(); }, "link");
    QLabel* m_words = label();
    Job m_job;
};

} // namespace winnow::ui
