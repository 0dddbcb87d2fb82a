#include "ui/widgets/keys.h"

#include <QMenu>
#include <QRegularExpression>
#include <QSettings>

namespace winnow::ui {
namespace {

constexpr auto standardProperty = "standardKeys";

QString settingOf(const QAction& action)
{
    return "keys/" + action.objectName();
}

/// A menu's actions work anywhere in its window.
const QWidget* scopeOf(const QAction& action)
{
    const auto* owner = qobject_cast<const QWidget*>(action.parent());
    while (qobject_cast<const QMenu*>(owner) || (owner && owner->inherits("QMenuBar")))
        owner = owner->parentWidget();
    return owner;
}

QList<QAction*> boundActions(const QWidget& window)
{
    QList<QAction*> bound = window.findChildren<QAction*>();
    bound.removeIf([&](const QAction* each) {
        return !each->property(standardProperty).isValid() || !scopeOf(*each) || scopeOf(*each)->window() != &window;
    });
    return bound;
}

QString textOf(const QKeySequence& key)
{
    return key.toString(QKeySequence::NativeText).replace("Return", "Enter");
}

} // namespace

QString actionId(const QObject& owner, const QString& text)
{
    static const QRegularExpression gaps("[^\\p{L}\\p{N}]+");
    return QString(owner.metaObject()->className()).section("::", -1) + '/' +
           text.toLower().remove('&').split(gaps, Qt::SkipEmptyParts).join('-');
}

void bindKeys(QAction* action, const QString& id, const QList<QKeySequence>& standard)
{
    action->setObjectName(id);
    action->setProperty(standardProperty, QVariant::fromValue(standard));
    const QVariant own = QSettings().value(settingOf(*action));
    QList<QKeySequence> keys = own.isValid() ? QKeySequence::listFromString(own.toString()) : standard;
    keys.removeAll(QKeySequence());
    // Qt gives a key that two actions have to neither, so the one that the user chose keeps it.
    for (QAction* other : action->parent()->findChildren<QAction*>(Qt::FindDirectChildrenOnly)) {
        QList<QKeySequence> others = other == action ? QList<QKeySequence>() : other->shortcuts();
        if (!own.isValid())
            keys.removeIf([&](const QKeySequence& key) {
                return others.contains(key) && QSettings().contains(settingOf(*other));
            });
        else if (others.removeIf([&](const QKeySequence& key) { return keys.contains(key); }) > 0)
            other->setShortcuts(others);
    }
    action->setShortcuts(keys);
}

bool worksAnywhere(const QWidget& window, const QAction& action)
{
    return scopeOf(action) == &window || scopeOf(action)->inherits("winnow::ui::MatterView");
}

QList<QAction*> actionsInView(const QWidget& window)
{
    QList<QAction*> usable = boundActions(window);
    usable.removeIf([](const QAction* each) { return !each->isEnabled() || !scopeOf(*each)->isVisible(); });
    std::ranges::stable_partition(usable, [&](const QAction* each) { return !worksAnywhere(window, *each); });
    return usable;
}

QList<QAction*> rebindKeys(const QWidget& window, QAction* action, const QList<QKeySequence>& keys)
{
    const auto keep = [](QAction* each, const QList<QKeySequence>& its) {
        each->setShortcuts(its);
        QSettings().setValue(settingOf(*each), QKeySequence::listToString(its));
    };
    QList<QAction*> losers;
    const QWidget* scope = scopeOf(*action);
    for (QAction* other : boundActions(window)) {
        const bool meets = scopeOf(*other)->isVisible() || scope->isAncestorOf(scopeOf(*other));
        if (QList<QKeySequence> others = other->shortcuts();
            other != action && meets && others.removeIf([&](const QKeySequence& key) { return keys.contains(key); })) {
            keep(other, others);
            losers << other;
        }
    }
    keep(action, keys);
    return losers;
}

QList<QKeySequence> standardKeys(const QAction& action)
{
    return action.property(standardProperty).value<QList<QKeySequence>>();
}

void restoreStandardKeys(const QWidget& window)
{
    QSettings().remove("keys");
    for (QAction* each : boundActions(window))
        each->setShortcuts(standardKeys(*each));
}

QString keysText(const QAction& action)
{
    QStringList keys;
    std::ranges::transform(action.shortcuts(), std::back_inserter(keys), textOf);
    keys.removeDuplicates();
    return keys.join(" or ");
}

QString keyText(const QAction& action)
{
    return textOf(action.shortcut());
}

QString withKey(const QString& key, const QString& text)
{
    return key.isEmpty() ? text : key + keyGap.toString() + text;
}

} // namespace winnow::ui
