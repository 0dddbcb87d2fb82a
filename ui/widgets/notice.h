#pragma once

#include "engine/workbench/job.h"
#include "ui/widgets/parts.h"

#include <QProgressBar>

namespace winnow::ui {

/// A message in a tinted box, hidden while there is none. It never blocks the window.
class Notice : public QFrame {
    Q_OBJECT

public:
    enum class Dismissal : bool { Never, ByButton };

    explicit Notice(Dismissal dismissal = Dismissal::Never);

    /// An empty text hides it.
    void inform(const QString& text) { display(text, "note"); }
    void warn(const QString& text) { display(text, "alarm"); }
    QString text() const { return m_text->text(); }

    /// Runs `action`, and shows the failure that it throws, if any. Returns whether it succeeded.
    bool attempt(const std::function<void()>& action);

private:
    void display(const QString& text, const char* role);

    QLabel* m_text = label();
};

/// A job's stage and a bar, shown while it runs.
class ProgressStrip : public QWidget {
    Q_OBJECT

public:
    explicit ProgressStrip(const Job& job);
};

} // namespace winnow::ui
