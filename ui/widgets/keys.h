#pragma once

#include <QAction>

/// Every action's keys, which a user can change. Their choices are kept by the action's id, which is its object name.
namespace winnow::ui {

/// "ReviewPage/save-and-next": the same in every run, for as long as the wording is.
QString actionId(const QObject& owner, const QString& text);

/// Gives the action its id, and the user's keys for that id or else `standard`.
void bindKeys(QAction* action, const QString& id, const QList<QKeySequence>& standard);

/// Whether it belongs to the whole window, and not to one page.
bool worksAnywhere(const QWidget& window, const QAction& action);
/// The bound actions that can be used just now: the menus', and those whose owner is in view.
QList<QAction*> actionsInView(const QWidget& window);

/// Keeps `keys` for the action. Any other that could be in view with it gives them up; those others are returned.
QList<QAction*> rebindKeys(const QWidget& window, QAction* action, const QList<QKeySequence>& keys);
QList<QKeySequence> standardKeys(const QAction& action);
void restoreStandardKeys(const QWidget& window);

/// "Ctrl+Z or U"
QString keysText(const QAction& action);
/// The first of them, for a button or a hint; empty if it has none.
QString keyText(const QAction& action);

/// A button's text with its key before it, which is drawn as a key cap. With no key, it is just the text.
QString withKey(const QString& key, const QString& text);
/// What stands between the two. Its width is the room for the cap.
inline constexpr QStringView keyGap = u"\u2003 ";

} // namespace winnow::ui
