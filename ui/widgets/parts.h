#pragma once

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <variant>

/// Small makers of widgets and layouts, so that each page reads as its structure.
namespace winnow::ui {

/// Gives a widget one of the theme's looks.
void setRole(QWidget* widget, const char* role);

/// A wrapping label. Like every label here it shows plain text, never markup.
QLabel* label(const QString& text = {}, const char* role = "");
/// A label that stays on one line.
QLabel* caption(const QString& text = {}, const char* role = "");
QLabel* heading(const QString& text);
QLabel* title(const QString& text, double scale = 1.2);

QPushButton* button(const QString& text, const std::function<void()>& pressed, const char* role = "");
/// `name` is what a screen reader calls it.
QLineEdit* lineEdit(const QString& name, const QString& placeholder = {});
/// An action whose keys work while `owner` is in view.
QAction* action(QWidget* owner, const QString& text, const QList<QKeySequence>& keys, const std::function<void()>& run);

/// Users' text for a button, menu or tab, which would take "&" for a mnemonic.
QString withoutMnemonic(QString text);
/// Users' text for a tooltip, which would take it for markup.
QString plainTip(const QString& text);

struct Stretch {};

/// Something to lay out, and its share of the spare room.
struct Part {
    Part(QWidget* widget, int stretch = 0) : item(widget), stretch(stretch) {}
    Part(QLayout* layout, int stretch = 0) : item(layout), stretch(stretch) {}
    Part(Stretch) : item(Stretch()), stretch(1) {}

    std::variant<QWidget*, QLayout*, Stretch> item;
    int stretch;
};

QBoxLayout* row(std::initializer_list<Part> parts, int spacing = 8);
QBoxLayout* column(std::initializer_list<Part> parts, int spacing = 8);
QLayout* padded(QLayout* layout, int horizontal, int vertical);
QWidget* holding(QLayout* layout);
QFrame* card(QLayout* layout);

} // namespace winnow::ui
