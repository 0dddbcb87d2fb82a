#include "engine/store/roles.h"

#include "engine/text/error.h"

#include <QDateTime>

namespace winnow {

QString roleName(PrivilegeRole role)
{
    return std::array{"conferring", "preserving", "neutral", "breaking"}[size_t(role)];
}

QString roleBadge(PrivilegeRole role)
{
    return std::array{"attorney", "agent", "neutral", "third party"}[size_t(role)];
}

std::optional<PrivilegeRole> roleNamed(const QString& name)
{
    const QString plain = name.toLower().replace('-', ' ').replace('_', ' ').simplified();
    for (const PrivilegeRole role : allRoles)
        if (plain == roleName(role) || plain == roleBadge(role))
            return role;
    return std::nullopt;
}

PeopleMarks storedPeopleMarks(const Database& work)
{
    PeopleMarks marks;
    for (Statement row = work.run("SELECT subject, role, first_day, last_day FROM role_marks ORDER BY id"); row.next();)
        marks.roles.push_back({row.text(0), roleNamed(row.text(1)), QDate::fromString(row.text(2), Qt::ISODate),
                               QDate::fromString(row.text(3), Qt::ISODate)});
    for (Statement row = work.run("SELECT form, other FROM name_edits ORDER BY id"); row.next();)
        marks.edits.push_back({row.text(0), row.text(1)});
    return marks;
}

void storePeopleMarks(Database& work, const PeopleMarks& marks, const QString& reviewer)
{
    const qint64 now = QDateTime::currentMSecsSinceEpoch();
    Transaction transaction(work);
    for (const auto& [subject, role, first, last] : marks.roles) {
        if (first.isValid() && last.isValid() && last < first)
            throw InputError(QString("The role of %1 ends on %2, before it starts on %3.")
                                 .arg(subject, last.toString(Qt::ISODate), first.toString(Qt::ISODate)));
        work.run(
            "INSERT INTO role_marks (reviewer, time, subject, role, first_day, last_day) VALUES (?, ?, ?, ?, ?, ?)",
            reviewer, now, subject, role ? roleName(*role) : QString(), first.toString(Qt::ISODate),
            last.toString(Qt::ISODate));
    }
    for (const auto& [form, other] : marks.edits)
        work.run("INSERT INTO name_edits (reviewer, time, form, other) VALUES (?, ?, ?, ?)", reviewer, now, form,
                 other);
    transaction.commit();
}

} // namespace winnow
