#pragma once

#include <QWidget>

namespace winnow::ui {

/// Asks, by itself, whether privilege calls may be removed. Enter and Esc both keep them, so habit cannot.
void confirmPrivilegeRemoval(QWidget* parent, const QString& question,
                             const std::function<void(bool remove)>& answered);

} // namespace winnow::ui
