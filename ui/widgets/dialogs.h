#pragma once

#include <QDialog>
#include <functional>

/// Dialogs that answer through a callback, so that nothing waits in a nested event loop.
namespace winnow::ui {

using TextCallback = std::function<void(const QString&)>;

void chooseFolder(QWidget* parent, const QString& title, const TextCallback& chosen);
void chooseFile(QWidget* parent, const QString& title, const QString& filter, const TextCallback& chosen);
/// A name with no suffix gets that of the chosen filter.
void chooseNewFile(QWidget* parent, const QString& name, const QString& filter, const TextCallback& chosen);

/// Shows `content` above a Cancel button and one named `verb`, which runs `accept`. If that throws, the dialog stays
/// open and shows why. With no `accept`, there is only a Close button.
QDialog* openForm(QWidget* parent, const QString& title, QLayout* content, const QString& verb = {},
                  const std::function<void()>& accept = {});

/// Asks for a line of text, which cannot be blank.
void askText(QWidget* parent, const QString& title, const QString& question, const QString& text,
             const TextCallback& answered);

} // namespace winnow::ui
