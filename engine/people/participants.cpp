#include "engine/people/people.h"

#include "engine/text/listing.h"

#include <QSet>

namespace winnow {

QList<Participant> Envelope::in(Field field) const
{
    QList<Participant> found = people;
    found.removeIf([&](const Participant& one) { return one.field != field; });
    return found;
}

QList<Participant> Participants::with(PrivilegeRole role) const
{
    QList<Participant> found;
    QSet<PersonNumber> seen;
    for (const Envelope& envelope : QList{own} + embedded)
        for (const Participant& one : envelope.people)
            if (one.role == role && !seen.contains(one.person)) {
                seen << one.person;
                found << one;
            }
    return found;
}

QString describe(const QList<RoleMark>& marks)
{
    QStringList each;
    for (const auto& [subject, role, first, last] : marks)
        each << (role ? roleBadge(*role) : "no role") +
                    (first.isValid() ? " from " + first.toString(Qt::ISODate) : "") +
                    (last.isValid() ? " until " + last.toString(Qt::ISODate) : "");
    return each.join("; ");
}

QString thirdPartyWarning(const Participants& participants)
{
    constexpr qsizetype mostNamed = 3;
    const QList<Participant> onIt = Participants{participants.own}.with(PrivilegeRole::Breaking);
    const QList<Participant> outsiders = onIt.isEmpty() ? participants.with(PrivilegeRole::Breaking) : onIt;
    if (outsiders.isEmpty())
        return {};
    QStringList names;
    for (const Participant& one : outsiders)
        names << one.name;
    const QString who = someOf(names, mostNamed);
    return onIt.isEmpty()
               ? QString("A quoted message has a third party on it: %1. That part may not be privileged.").arg(who)
               : QString("A third party is on this: %1. That usually waives attorney-client privilege.").arg(who);
}

} // namespace winnow
