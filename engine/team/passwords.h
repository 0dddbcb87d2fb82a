#pragma once

#include "engine/store/server.h"

namespace winnow {

/// Tries a password and, if it is right, keeps it for that login and server in libpq's password file, which only this
/// user can read. With none, it tries what is already there. Throws ServerUnreachable.
void logIn(const ServerAddress& address, const QString& password);

/// Changes the login's password on the server, and keeps the new one. Throws InputError if it is too short.
void changePassword(const ServerAddress& address, const QString& password);

} // namespace winnow
