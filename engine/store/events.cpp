#include "engine/store/events.h"

namespace winnow {

void logEvent(const Database& work, const QString& reviewer, const QString& kind, const QString& detail)
{
    work.run("INSERT INTO events (time, reviewer, kind, detail) VALUES (?, ?, ?, ?)",
             QDateTime::currentMSecsSinceEpoch(), reviewer, kind, detail);
}

QList<AuditEvent> events(const Database& work)
{
    QList<AuditEvent> all;
    for (Statement row = work.run("SELECT time, reviewer, kind, detail FROM events ORDER BY id"); row.next();)
        all.push_back(
            {QDateTime::fromMSecsSinceEpoch(row.wideNumber(0), Qt::UTC), row.text(1), row.text(2), row.text(3)});
    return all;
}

} // namespace winnow
