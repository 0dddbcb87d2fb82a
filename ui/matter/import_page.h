#pragma once

#include "engine/workbench/results.h"
#include "engine/workbench/workbench.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/text_table.h"

namespace winnow::ui {

/// Importing, beside what the matter holds so far.
class ImportPage : public QWidget {
    Q_OBJECT

public:
    explicit ImportPage(Workbench& workbench);

Q_SIGNALS:
    /// With no finder, it is the queue that is wanted.
    void documentsWanted(const winnow::Finder& finder, const QString& about);
    void failed(const QString& message);

private:
    void count();
    void open(const DocumentGroup& group);

    Workbench& m_workbench;
    QLabel* m_documents = title({}, 1.7);
    QLabel* m_duplicates = title({}, 1.7);
    QLabel* m_exceptionCount = title({}, 1.7);
    TextTable* m_custodians = new TextTable("Custodians", {"Custodian", "#Documents"}, 0);
    TextTable* m_exceptions = new TextTable("Exceptions", {"Document", "Reason", "Detail", "Source"}, 3);
    QLabel* m_noExceptions = label("None. Anything that cannot be read is listed here, with the reason.", "muted");
    std::vector<DocumentGroup> m_held;
    QList<Exception> m_listed;
    Job m_counting;
};

} // namespace winnow::ui
