#include "engine/people/by_name.h"

#include "engine/text/error.h"

#include <QRegularExpression>

namespace winnow {
namespace {

std::vector<PersonNumber> commonestFirst(std::vector<PersonNumber> some, const People& people)
{
    std::ranges::sort(some, {}, [&](size_t one) { return std::pair(-people.all()[one].documents, one); });
    some.erase(std::ranges::unique(some).begin(), some.end());
    return some;
}

} // namespace

PeopleByName::PeopleByName(const People& people) : m_people(people)
{
    for (PersonNumber number = 0; const Person& person : people.all()) {
        for (const FormNumber form : person.forms) {
            const NameForm& written = people.correspondence().forms[size_t(form)];
            // An address says less than a name, and is used only for want of one.
            const auto name = form == person.forms[0] && written.name.isEmpty() ? nameInAddress(written.address)
                                                                                : personalNameOf(written.name);
            if (name)
                m_bySurname.insert(name->surname, {*name, number});
        }
        ++number;
    }
}

std::vector<PersonNumber> PeopleByName::fitting(const PersonalName& name, NameFit least) const
{
    std::vector<PersonNumber> found;
    for (auto [entry, end] = m_bySurname.equal_range(name.surname); entry != end; ++entry)
        if (fitOf(name, entry->first) >= least && namesakeKey(name) == namesakeKey(entry->first))
            found.push_back(entry->second);
    return commonestFirst(std::move(found), m_people);
}

std::vector<PersonNumber> PeopleByName::anyOf(const QString& typed) const
{
    std::vector<PersonNumber> found;
    if (const auto name = personalNameOf(typed))
        found = fitting(*name, NameFit::Loose);
    else if (const auto last = personalNameOf("A " + typed))
        for (auto [entry, end] = m_bySurname.equal_range(last->surname); entry != end; ++entry)
            found.push_back(entry->second);
    if (const auto holder = m_people.holderOf(typed.simplified()))
        found.push_back(*holder);
    return commonestFirst(std::move(found), m_people);
}

PersonNumber PeopleByName::only(const QString& typed) const
{
    const auto holder = m_people.holderOf(typed.simplified());
    const auto name = personalNameOf(typed);
    std::vector<PersonNumber> found = name ? fitting(*name, NameFit::Same) : std::vector<PersonNumber>();
    // A bare name that several people have is taken only if it is the sole way to point at one of them.
    if (holder && (found.size() < 2 || m_people.all()[size_t(*holder)].address.isEmpty()))
        return *holder;
    if (found.empty())
        found = anyOf(typed);
    if (found.empty())
        throw InputError(QString("No header in this matter names “%1”.").arg(typed));
    if (found.size() > 1)
        throw InputError(
            QString("“%1” could be any of these, so give one in full: %2.").arg(typed, listOf(m_people, found)));
    return found[0];
}

QString listOf(const People& people, std::span<const PersonNumber> some)
{
    constexpr size_t most = 8;
    QStringList subjects;
    for (const PersonNumber one : some.first(std::min(some.size(), most)))
        subjects << people.subjectOf(one);
    return subjects.join("; ") + (some.size() > most ? QString("; and %1 more").arg(some.size() - most) : QString());
}

QString domainSubject(const QString& typed)
{
    static const QRegularExpression form(R"(\A\s*(?:\*?@|www\.)?((?:[\w-]+\.)+[\w-]{2,})\s*\z)",
                                         QRegularExpression::UseUnicodePropertiesOption);
    const QRegularExpressionMatch match = form.match(typed.toLower());
    return match.hasMatch() ? '@' + match.captured(1) : QString();
}

} // namespace winnow
