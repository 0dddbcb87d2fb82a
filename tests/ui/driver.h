#pragma once

#include "tests/support/scratch.h"
#include "ui/shell/main_window.h"
#include "ui/widgets/theme.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QSettings>
#include <QTest>

namespace winnow::test {

/// The real window, worked by keys as a user would. Its settings and data stay in a scratch folder.
class Driver {
public:
    explicit Driver(const Scratch& home)
    {
        QCoreApplication::setOrganizationName("winnow");
        QSettings::setDefaultFormat(QSettings::IniFormat);
        QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, home.path("settings"));
        qputenv("XDG_DATA_HOME", home.path("data").toLocal8Bit());
        ui::applyTheme(false);
        m_window = std::make_unique<ui::MainWindow>();
        m_window->resize(1366, 740);
        m_window->show();
    }

    ui::MainWindow& window() const { return *m_window; }
    Workbench& workbench() const { return m_window->view()->workbench(); }
    const MatterState& state() const { return workbench().state(); }

    /// The document on screen; null if there is none.
    const Reading* reading() const { return m_window->view() ? m_window->view()->review().reading() : nullptr; }
    DocumentNumber shown() const { return reading() ? reading()->document.number : -1; }

    /// Presses keys, such as "Ctrl+2; Down; Return", in whichever window or dialog is in front.
    void press(const QString& keys) const
    {
        for (const QKeySequence& key : QKeySequence::listFromString(keys))
            QTest::keySequence(front(), key);
    }

    void type(const QString& text) const
    {
        front();
        QTest::keyClicks(QApplication::focusWidget(), text);
        QTest::qWait(1); // Offscreen, a completer's popup takes the focus in an event that is still to come.
    }

    /// The visible widget that a screen reader would call `name`; null if there is none.
    template <typename Widget>
    Widget* find(const QString& name) const
    {
        for (Widget* widget : m_window->findChildren<Widget*>())
            if (widget->accessibleName() == name && widget->isVisible())
                return widget;
        return nullptr;
    }

    /// Whether any visible label has this in it.
    bool says(const QString& text) const
    {
        return std::ranges::any_of(m_window->findChildren<QLabel*>(), [&](const QLabel* label) {
            return label->isVisible() && label->text().contains(text);
        });
    }

    QString cell(const QString& table, int row, int column) const
    {
        const auto* view = find<QTableView>(table);
        return view ? view->model()->index(row, column).data().toString() : QString();
    }

    /// Checks every table's model, from now on, against Qt's rules for models.
    void watchModels() const
    {
        for (QTableView* view : m_window->findChildren<QTableView*>())
            new QAbstractItemModelTester(view->model(), view);
    }

private:
    QWindow* front() const
    {
        QWidget* widget = QApplication::activeModalWidget() ? QApplication::activeModalWidget() : m_window.get();
        widget->activateWindow();
        if (!QTest::qWaitForWindowActive(widget))
            throw Error("The window never became active.");
        return widget->windowHandle();
    }

    std::unique_ptr<ui::MainWindow> m_window;
};

} // namespace winnow::test

/// Waits for what a background job will bring about, however busy the machine is.
#define WAIT_FOR(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, 60'000)
