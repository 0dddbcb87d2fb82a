#pragma once

#include <QWidget>
#include <functional>

class QLabel;
class QTabWidget;

namespace winnow {
class FirmDesk;
}

namespace winnow::ui {

class DirectoryPage;
class Notice;

/// The Expertise workspace, in a matter or by itself.
class ExpertisePage : public QWidget {
    Q_OBJECT

public:
    explicit ExpertisePage(FirmDesk& desk);
    /// With no matter, on the directory that the user last chose for that. `author` signs corrections.
    explicit ExpertisePage(const std::function<QString()>& author);
    ~ExpertisePage() override;

    FirmDesk& desk() const { return *m_desk; }
    void showAttorney(const QString& id);

Q_SIGNALS:
    /// Only with no matter.
    void closeWanted();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void arrange();
    void showState();
    void turnTo(QWidget* page);

    FirmDesk* m_desk;
    QTabWidget* m_pages = nullptr;
    DirectoryPage* m_directory = nullptr;
    QLabel* m_summary = nullptr;
    Notice* m_failure = nullptr;
};

} // namespace winnow::ui
