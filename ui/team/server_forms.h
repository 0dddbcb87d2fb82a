#pragma once

#include "engine/store/server.h"
#include "ui/widgets/dialogs.h"

/// The dialogs that reach a server. Each stays open, with its progress, until its work is done or cancelled.
namespace winnow::ui {

enum class Shared : bool { Matter, Directory };

void askToPublish(QWidget* parent, const QString& place, const std::function<void()>& published);
/// Passes on the place of the new copy.
void askToJoin(QWidget* parent, Shared what, const TextCallback& joined);
void askToBringBack(QWidget* parent, const QString& place, const TextCallback& written);
void askForPassword(QWidget* parent, const ServerAddress& address, const std::function<void()>& done);
void askForNewPassword(QWidget* parent, const ServerAddress& address, const std::function<void()>& done);

} // namespace winnow::ui
