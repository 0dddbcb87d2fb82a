#include "ui/shell/commands.h"

#include "ui/widgets/dialogs.h"
#include "ui/widgets/keys.h"
#include "ui/widgets/notice.h"
#include "ui/widgets/text_table.h"
#include "ui/widgets/theme.h"

#include <QFormLayout>
#include <QKeyEvent>
#include <QPointer>
#include <QScreen>
#include <QScrollArea>
#include <QTimer>

namespace winnow::ui {
namespace {

/// The search box, which works the list under it and, when asked to, takes the next key as a command's new one.
class CommandSearch : public QLineEdit {
public:
    explicit CommandSearch(QWidget* window) : m_window(window)
    {
        for (QAction* each : actionsInView(*window))
            m_all << each;
        setAccessibleName("Command");
        setPlaceholderText("Type a few letters of a command");
        m_table->setFocusPolicy(Qt::NoFocus);
        m_table->setMinimumSize(560, 340);
        const auto restore = [this] {
            restoreStandardKeys(*m_window);
            report("Every command has its standard keys again.");
        };
        QLayout* links = row({button(
                                  withKey("F2", "Change its key"), [this] { awaitKey(); }, "link"),
                              Stretch(), button("Restore all standard keys", restore, "link")});
        m_dialog =
            openForm(window, "Commands", column({this, {m_table, 1}, m_notice, links}), "Run", [this] { run(); });
        connect(this, &QLineEdit::textChanged, this, [this] { list(0); });
        connect(m_table, &TextTable::rowOpened, this, [this] { run(), m_dialog->accept(); });
        list(0);
        setFocus();
    }

protected:
    bool event(QEvent* event) override
    {
        if (event->type() != QEvent::KeyPress)
            return QLineEdit::event(event);
        const auto* press = static_cast<QKeyEvent*>(event);
        const int row = m_table->currentIndex().row();
        if (m_isAwaitingKey)
            takeKey(*press);
        else if (press->key() == Qt::Key_Down || press->key() == Qt::Key_Up)
            m_table->selectRow(row + (press->key() == Qt::Key_Down ? 1 : -1));
        else if (press->key() == Qt::Key_F2)
            awaitKey();
        else
            return QLineEdit::event(event);
        return true;
    }

private:
    QAction* current() const { return m_listed.value(m_table->currentIndex().row()); }

    void list(int selected)
    {
        const QStringList words = text().split(' ', Qt::SkipEmptyParts);
        m_listed = m_all;
        m_listed.removeIf([&](const QAction* each) {
            return !each || !std::ranges::all_of(words, [&](const QString& word) {
                return each->iconText().contains(word, Qt::CaseInsensitive);
            });
        });
        std::ranges::stable_partition(m_listed, [this](const QAction* each) {
            return each->iconText().startsWith(text().trimmed(), Qt::CaseInsensitive);
        });
        QList<QStringList> rows;
        for (const QAction* each : std::as_const(m_listed))
            rows << QStringList{each->iconText(), keysText(*each)};
        m_table->setRows(rows);
        m_table->selectRow(selected);
        m_notice->inform(rows.isEmpty() ? "No command here has those letters." : "");
    }

    void run()
    {
        if (!current())
            throw InputError("No command here has those letters.");
        QTimer::singleShot(0, current(), &QAction::trigger); // Once this dialog has given the focus back.
    }

    void awaitKey()
    {
        m_isAwaitingKey = current() != nullptr;
        if (m_isAwaitingKey)
            m_notice->inform(QString("Press the new key for “%1”. Backspace restores its standard keys; Esc cancels.")
                                 .arg(current()->iconText()));
        setFocus();
    }

    void takeKey(const QKeyEvent& press)
    {
        if (QList<int>{Qt::Key_Shift, Qt::Key_Control, Qt::Key_Alt, Qt::Key_Meta, Qt::Key_AltGr, Qt::Key_unknown}
                .contains(press.key()))
            return;
        m_isAwaitingKey = false;
        if (press.key() == Qt::Key_Escape || !current())
            return report({});
        Qt::KeyboardModifiers held = press.modifiers() & ~Qt::KeypadModifier;
        if (const QChar typed = press.text().isEmpty() ? QChar() : press.text()[0]; typed.isPunct() || typed.isSymbol())
            held &= ~Qt::ShiftModifier; // It is part of the character, as in "?".
        const QList<QKeySequence> keys = press.key() == Qt::Key_Backspace
                                             ? standardKeys(*current())
                                             : QList<QKeySequence>{QKeyCombination(held, Qt::Key(press.key()))};
        QString outcome = QString("“%1” has its new key.").arg(current()->iconText());
        for (const QAction* loser : rebindKeys(*m_window, current(), keys))
            outcome += QString(" It was taken from “%1”.").arg(loser->iconText());
        report(outcome);
    }

    void report(const QString& outcome)
    {
        list(m_table->currentIndex().row());
        m_notice->inform(outcome);
    }

    QWidget* m_window;
    QDialog* m_dialog = nullptr;
    QList<QPointer<QAction>> m_all;
    QList<QPointer<QAction>> m_listed;
    TextTable* m_table = new TextTable("Commands", {"Command", "Keys"}, 0);
    Notice* m_notice = new Notice;
    bool m_isAwaitingKey = false;
};

/// The keys in view, under their headings. Coding is what a reviewer has come to look up, so it is first.
QList<std::pair<QString, QList<QAction*>>> groupsOfKeys(const QWidget& window)
{
    QList<QAction*> listed = actionsInView(window);
    listed.removeIf([](const QAction* each) { return each->shortcut().isEmpty(); });
    const auto first =
        std::ranges::find_if(listed, [](const QAction* each) { return each->objectName().startsWith("coding/"); });
    const auto last =
        std::find_if(first, listed.end(), [&](const QAction* each) { return each->parent() != (*first)->parent(); });
    const QList<QAction*> coding(first, last);
    listed.erase(first, last);
    const auto global = std::ranges::find_if(listed, [&](const QAction* each) { return worksAnywhere(window, *each); });
    return {{"Coding and notes", coding},
            {coding.isEmpty() ? "On this page" : "Reading and searching", {listed.begin(), global}},
            {"Anywhere", {global, listed.end()}}};
}

} // namespace

void showKeys(QWidget* window)
{
    QList<std::pair<QLabel*, QLabel*>> lines;
    for (const auto& [name, actions] : groupsOfKeys(*window)) {
        if (!actions.isEmpty())
            lines.emplaceBack(heading(name), nullptr);
        for (const QAction* each : actions)
            lines.emplaceBack(title(keysText(*each).section(" or ", 0, 1), 1), caption(each->iconText()));
    }
    const qsizetype columns = 1 + std::min<qsizetype>(2, lines.size() / 24);
    QBoxLayout* sides = row({}, 24);
    QFormLayout* side = nullptr;
    for (qsizetype place = 0; const auto& [keys, command] : std::as_const(lines)) {
        // A heading goes with the line after it.
        if ((place++ + (command ? 0 : 1)) * columns / lines.size() == sides->count()) {
            sides->addLayout(side = new QFormLayout);
            side->setVerticalSpacing(4);
        }
        if (!command && side->rowCount() > 0)
            keys->setContentsMargins(0, 8, 0, 0);
        command ? side->addRow(keys, command) : side->addRow(keys);
    }
    auto* scrolling = new QScrollArea;
    scrolling->setWidget(holding(sides));
    scrolling->setMinimumSize(
        (scrolling->widget()->sizeHint() + QSize(16, 8)).boundedTo(window->screen()->availableSize() - QSize(80, 160)));
    openForm(window, "Keys", column({scrolling}), "Change a key…",
             [window] { QTimer::singleShot(0, window, [window] { searchCommands(window); }); });
}

void searchCommands(QWidget* window)
{
    new CommandSearch(window);
}

} // namespace winnow::ui
