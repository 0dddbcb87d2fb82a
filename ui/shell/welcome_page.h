#pragma once

#include "ui/widgets/notice.h"

namespace winnow::ui {

/// What the window shows while no matter is open.
class WelcomePage : public QWidget {
    Q_OBJECT

public:
    /// `making` is the job that prepares the sample.
    WelcomePage(const QStringList& recent, const Job& making);

Q_SIGNALS:
    void newWanted();
    void openWanted();
    void joinWanted();
    void sampleWanted();
    void expertiseWanted();
    void recentWanted(const QString& path);
};

} // namespace winnow::ui
