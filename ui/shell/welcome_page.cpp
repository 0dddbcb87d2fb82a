#include "ui/shell/welcome_page.h"

#include <QDir>

namespace winnow::ui {

WelcomePage::WelcomePage(const QStringList& recent, const Job& making)
{
    constexpr int width = 520;
    const auto offer = [](QPushButton* choice, const QString& explanation) {
        choice->setFixedWidth(170);
        return row({choice, {label(explanation, "muted"), 1}}, 16);
    };
    QPushButton* sample =
        button("Try the sample", [this] { Q_EMIT sampleWanted(); }, recent.isEmpty() ? "primary" : "");
    QBoxLayout* layout = column(
        {title("Winnow", 2.6), label("Find what is responsive. Hold back what is privileged."), new QWidget,
         offer(button("New matter…", [this] { Q_EMIT newWanted(); }), "Start from your own email and files."),
         offer(button("Open…", [this] { Q_EMIT openWanted(); }), "Carry on with a matter's folder."),
         offer(button("Join a team…", [this] { Q_EMIT joinWanted(); }), "Review a matter that a lead has published."),
         offer(sample, "A fictional lawsuit, partly coded, to look around in."),
         offer(button("Firm's expertise", [this] { Q_EMIT expertiseWanted(); }),
               "Find who has done it before, with no matter open."),
         new ProgressStrip(making)},
        12);
    setFocusProxy(sample);

    QBoxLayout* links = column({}, 2);
    for (const QString& path : recent) {
        const QString name = fontMetrics().elidedText(QDir(path).dirName(), Qt::ElideRight, width / 2);
        QPushButton* link = button(withoutMnemonic(name), [this, path] { Q_EMIT recentWanted(path); }, "link");
        const QString place =
            fontMetrics().elidedText(QDir::toNativeSeparators(QFileInfo(path).path()), Qt::ElideMiddle, width / 3);
        if (links->isEmpty()) {
            links->addWidget(heading("Recent"));
            setFocusProxy(link);
        }
        links->addLayout(row({link, Stretch(), caption(place, "muted")}));
    }
    layout->addLayout(links);
    QFrame* panel = card(padded(layout, 36, 32));
    panel->setFixedWidth(width + 72);
    setLayout(column({Stretch(), row({Stretch(), panel, Stretch()}), Stretch()}));
}

} // namespace winnow::ui
