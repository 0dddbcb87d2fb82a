#pragma once

#include "ui/widgets/notice.h"

#include <QDir>

/// What the pages of the Matter workspace share.
namespace winnow::ui {

/// Shown while the job runs.
inline QPushButton* cancelButton(Job& job, const QString& text = "Cancel")
{
    QPushButton* cancel = button(text, [&job] { job.interrupt(); });
    cancel->hide();
    QObject::connect(&job, &Job::runningChanged, cancel, &QWidget::setVisible);
    return cancel;
}

/// The chosen folder if it is empty, or else `name` inside it.
inline QString deliveryFolder(const QString& chosen, const QString& name)
{
    const QDir folder(chosen);
    const bool isEmpty = folder.isEmpty(QDir::AllEntries | QDir::NoDotAndDotDot | QDir::Hidden | QDir::System);
    return QDir::toNativeSeparators(isEmpty ? chosen : folder.filePath(name));
}

} // namespace winnow::ui
