#include "ui/widgets/parts.h"

#include "ui/widgets/keys.h"
#include "ui/widgets/theme.h"

#include <QStyle>

namespace winnow::ui {
namespace {

QBoxLayout* box(QBoxLayout::Direction direction, std::initializer_list<Part> parts, int spacing)
{
    auto* layout = new QBoxLayout(direction);
    layout->setContentsMargins({});
    layout->setSpacing(spacing);
    for (const auto& [item, stretch] : parts) {
        if (const auto* widget = std::get_if<QWidget*>(&item))
            layout->addWidget(*widget, stretch);
        else if (const auto* inner = std::get_if<QLayout*>(&item))
            layout->addLayout(*inner, stretch);
        else
            layout->addStretch(stretch);
    }
    return layout;
}

} // namespace

void setRole(QWidget* widget, const char* role)
{
    if (widget->property("role").toString() == role)
        return;
    widget->setProperty("role", role);
    if (widget->testAttribute(Qt::WA_WState_Polished)) {
        widget->style()->unpolish(widget);
        widget->style()->polish(widget);
    }
}

QLabel* caption(const QString& text, const char* role)
{
    auto* made = new QLabel;
    made->setTextFormat(Qt::PlainText);
    made->setText(text);
    setRole(made, role);
    return made;
}

QLabel* label(const QString& text, const char* role)
{
    QLabel* made = caption(text, role);
    made->setWordWrap(true);
    made->setMinimumWidth(1); // A long word must not widen the window.
    return made;
}

QLabel* heading(const QString& text)
{
    QLabel* made = caption(text, "heading");
    made->setFont(scaledFont(0.92, QFont::DemiBold));
    return made;
}

QLabel* title(const QString& text, double scale)
{
    QLabel* made = caption(text);
    made->setFont(scaledFont(scale, QFont::DemiBold));
    return made;
}

QPushButton* button(const QString& text, const std::function<void()>& pressed, const char* role)
{
    auto* made = new QPushButton(text);
    made->setAutoDefault(true); // So that Enter presses it when it has the focus.
    setRole(made, role);
    QObject::connect(made, &QPushButton::clicked, made, pressed);
    return made;
}

QLineEdit* lineEdit(const QString& name, const QString& placeholder)
{
    auto* made = new QLineEdit;
    made->setAccessibleName(name);
    made->setPlaceholderText(placeholder);
    return made;
}

QAction* action(QWidget* owner, const QString& text, const QList<QKeySequence>& keys, const std::function<void()>& run)
{
    auto* made = new QAction(text, owner);
    bindKeys(made, actionId(*owner, text), keys);
    QObject::connect(made, &QAction::triggered, owner, run);
    owner->addAction(made);
    return made;
}

QString withoutMnemonic(QString text)
{
    return text.replace('&', "&&");
}

QString plainTip(const QString& text)
{
    return text.isEmpty() ? text : "<p style='white-space: pre-wrap'>" + text.left(2000).toHtmlEscaped() + "</p>";
}

QBoxLayout* row(std::initializer_list<Part> parts, int spacing)
{
    return box(QBoxLayout::LeftToRight, parts, spacing);
}

QBoxLayout* column(std::initializer_list<Part> parts, int spacing)
{
    return box(QBoxLayout::TopToBottom, parts, spacing);
}

QLayout* padded(QLayout* layout, int horizontal, int vertical)
{
    layout->setContentsMargins(horizontal, vertical, horizontal, vertical);
    return layout;
}

QWidget* holding(QLayout* layout)
{
    auto* widget = new QWidget;
    widget->setLayout(layout);
    return widget;
}

QFrame* card(QLayout* layout)
{
    auto* frame = new QFrame;
    setRole(frame, "card");
    frame->setLayout(layout);
    return frame;
}

} // namespace winnow::ui
