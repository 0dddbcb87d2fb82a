#pragma once

#include "engine/store/coding.h"
#include "engine/store/database.h"

namespace winnow {

/// Throws InputError for decisions that the copy's server would refuse, since they would hold up all after them.
void checkMaySend(const Database& copy, const QList<Decision>& decisions, const QString& reviewer);

/// How many decisions are on this computer alone, as far as it knows.
int unsentDecisions(const Database& copy);

/// Sends them, in order and as one transaction. The server takes each uuid once, so it is safe to be cut short at any
/// moment and to send again. Throws ServerUnreachable.
void sendDecisions(const Database& copy);

} // namespace winnow
