#include "ui/widgets/notice.h"

#include <QTimer>

namespace winnow::ui {

Notice::Notice(Dismissal dismissal)
{
    QBoxLayout* layout = row({{m_text, 1}});
    if (dismissal == Dismissal::ByButton)
        layout->addWidget(button("Dismiss", [this] { inform({}); }, "link"), 0, Qt::AlignTop);
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    setLayout(padded(layout, 10, 8));
    hide();
}

bool Notice::attempt(const std::function<void()>& action)
{
    try {
        action();
        return true;
    } catch (const Error& error) {
        warn(error.message());
        return false;
    }
}

void Notice::display(const QString& text, const char* role)
{
    constexpr qsizetype longest = 1500;
    m_text->setText(text.size() > longest ? text.left(longest) + "…" : text);
    setRole(this, role);
    setHidden(text.isEmpty());
    // A window does not grow by itself for wrapped text.
    if (QWidget* dialog = window(); dialog->isModal())
        QTimer::singleShot(0, dialog, [dialog] {
            dialog->resize(dialog->width(), std::max(dialog->height(), dialog->heightForWidth(dialog->width())));
        });
}

ProgressStrip::ProgressStrip(const Job& job)
{
    constexpr int steps = 1000;
    QLabel* stage = caption({}, "muted");
    auto* bar = new QProgressBar;
    bar->setTextVisible(false);
    setLayout(column({stage, bar}, 4));
    hide();
    connect(&job, &Job::progressed, this, [=, this](const Progress& progress) {
        stage->setText(describe(progress));
        bar->setMaximum(progress.total ? steps : 0);
        bar->setValue(progress.total ? int(progress.done * steps / progress.total) : 0);
        show();
    });
    connect(&job, &Job::runningChanged, this, &QWidget::hide);
}

} // namespace winnow::ui
