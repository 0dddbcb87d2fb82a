#pragma once

#include "engine/store/database.h"

#include <QDateTime>

namespace winnow {

/// An entry in a matter's audit trail: something done to the matter as a whole, as a decision is to one document.
struct AuditEvent {
    QDateTime time;
    QString reviewer;
    QString kind;   ///< One lower-case word: "purge".
    QString detail; ///< A sentence or two for people.
};

/// Adds to the audit trail, in which nothing is ever changed.
void logEvent(const Database& work, const QString& reviewer, const QString& kind, const QString& detail);

/// Oldest first.
QList<AuditEvent> events(const Database& work);

} // namespace winnow
