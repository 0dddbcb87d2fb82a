#include "engine/workbench/role_marks.h"

#include "engine/expertise/directory.h"
#include "engine/text/dates.h"
#include "engine/workbench/structure.h"

#include <QFileInfo>

namespace winnow {

std::vector<PersonNumber> peopleMatching(const People& people, const QString& typed)
{
    const QStringList words = QString(typed).replace(',', ' ').split(' ', Qt::SkipEmptyParts);
    const auto hasWords = [&](FormNumber number) {
        const NameForm& form = people.correspondence().forms[size_t(number)];
        return std::ranges::all_of(words, [&](const QString& word) {
            return form.name.contains(word, Qt::CaseInsensitive) || form.address.contains(word, Qt::CaseInsensitive);
        });
    };
    std::vector<PersonNumber> found;
    for (PersonNumber person = 0; person < std::ssize(people.all()); ++person)
        if (std::ranges::any_of(people.all()[size_t(person)].forms, hasWords))
            found.push_back(person);
    std::ranges::sort(found, {}, [&](size_t one) { return std::pair(-people.all()[one].documents, one); });
    return found;
}

QString describeRole(const People& people, PersonNumber number)
{
    const Person& person = people.all()[size_t(number)];
    const QString own = describe(person.marks);
    const MailDomain* domain = people.markedDomainOf(person.forms[0]);
    if (domain && own.isEmpty())
        return describe(domain->marks) + " (by domain)";
    const auto has = [](const QList<RoleMark>& marks, PrivilegeRole role) {
        return std::ranges::count(marks, std::optional(role), &RoleMark::role) > 0;
    };
    const bool isOverridden =
        domain && has(domain->marks, PrivilegeRole::Breaking) && has(person.marks, PrivilegeRole::Conferring);
    return isOverridden ? describe(domain->marks) + " (by domain, which overrides " + own + ')' : own;
}

QDate typedDay(const QString& text)
{
    try {
        const QDate day = readDates({text.trimmed()}, QTimeZone::utc(), DateOrder::Unknown)[0].date();
        if (day.isValid() || text.trimmed().isEmpty())
            return day;
    } catch (const AmbiguousDate& error) {
        throw InputError(error.message() + " Write it as in 2001-03-31.");
    }
    throw InputError(QString("“%1” is not a day. Write it as in 2001-03-31.").arg(text));
}

PeopleMarks mergerOf(const People& people, std::span<const PersonNumber> some)
{
    PeopleMarks marks;
    QString role;
    for (const PersonNumber person : some) {
        const QString own = describe(people.all()[size_t(person)].marks);
        if (!role.isEmpty() && !own.isEmpty() && own != role)
            throw InputError(QString("They have different roles: %1, and %2. Clear one first.").arg(role, own));
        role = std::max(role, own);
        if (person != some[0])
            marks.edits.push_back({people.subjectOf(some[0]), people.subjectOf(person)});
    }
    if (marks.edits.isEmpty())
        throw InputError("Merging takes two or more different people.");
    // Whatever either was once marked as must not come back.
    for (const PersonNumber person : some)
        if (!role.isEmpty() && describe(people.all()[size_t(person)].marks) == role && marks.roles.isEmpty())
            marks.roles = QList<RoleMark>{{people.subjectOf(person)}} + people.all()[size_t(person)].marks;
    return marks;
}

PeopleMarks splitOf(const People& people, const QStringList& forms)
{
    const auto holder = people.holderOf(forms.value(0));
    if (!holder)
        throw InputError(QString("No header in this matter has the form “%1”.").arg(forms.value(0)));
    const Person& person = people.all()[size_t(*holder)];
    QStringList staying;
    for (const FormNumber form : person.forms)
        staying << people.correspondence().forms[size_t(form)].written();
    const QString all = staying.join("; ");
    PeopleMarks marks;
    for (const QString& form : forms) {
        if (!staying.removeIf([&](const QString& one) { return one.compare(form, Qt::CaseInsensitive) == 0; }))
            throw InputError(QString("“%1” is not one of the forms of %2, which are: %3.").arg(form, person.name, all));
        marks.edits.push_back({form});
        if (form != forms[0])
            marks.edits.push_back({forms[0], form});
    }
    if (staying.isEmpty())
        throw InputError(QString("That would leave %1 with no name form.").arg(person.name));
    // Roles are stored under one form, which may be among those that leave.
    marks.roles = QList<RoleMark>{{forms[0]}, {staying[0]}} + person.marks;
    for (qsizetype i = 2; i < marks.roles.size(); ++i)
        marks.roles[i].subject = staying[0];
    if (people.marks().roles.isEmpty())
        marks.roles.clear();
    return marks;
}

std::vector<LikelyAttorney> suggestAttorneys(const MatterState& state, const QString& directory,
                                             const std::stop_token& stop)
{
    QStringList firm;
    for (const Attorney& attorney :
         QFileInfo::exists(directory) ? readDirectory(directory).attorneys : QList<Attorney>())
        firm << attorney.name;
    return likelyAttorneys(*peopleOf(state, stop), *state.snapshot->index(), firm, stop);
}

std::vector<std::uint16_t> roleSignsOf(const MatterState& state, const std::stop_token& stop)
{
    if (state.peopleMarks.roles.isEmpty())
        return {};
    // Four bits for each role: as the sender, in To, copied, and in a quoted header.
    constexpr unsigned direct = 0b0011;
    constexpr unsigned onMessage = 0b0111;
    constexpr unsigned confidential = 15U; // A quoted neutral says nothing, so its bit is free.
    const auto shift = [](PrivilegeRole role) { return 4 * std::array{0U, 1U, 3U, 2U}[size_t(role)]; };
    const auto people = peopleOf(state, stop);
    std::vector<std::uint16_t> signs(size_t(state.snapshot->size()));
    for (DocumentNumber document = 0; document < state.snapshot->size(); ++document) {
        throwIfStopped(stop);
        unsigned bits = 0;
        people->visitRoles(document, [&](PrivilegeRole role, Field field, bool isQuoted) {
            if (role != PrivilegeRole::Neutral || !isQuoted)
                bits |= 1U << (shift(role) + (isQuoted ? 3 : field == Field::From ? 0 : field == Field::To ? 1 : 2));
        });
        if ((bits & direct) && !(bits >> shift(PrivilegeRole::Breaking) & onMessage))
            bits |= 1U << confidential;
        const DocumentNumber top = state.snapshot->families().top(document);
        signs[size_t(document)] = std::uint16_t(bits || top >= document ? bits : signs[size_t(top)]);
    }
    return signs;
}

} // namespace winnow
