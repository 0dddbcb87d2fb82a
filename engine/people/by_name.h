#pragma once

#include "engine/people/people.h"
#include "engine/people/personal_name.h"

namespace winnow {

/// Finds people by a name as someone would type it. The people must outlive it.
class PeopleByName {
public:
    explicit PeopleByName(const People& people);

    /// Those with a form that fits the name at least so well, with the most documents first.
    std::vector<PersonNumber> fitting(const PersonalName& name, NameFit least) const;
    /// Whoever has the address, or else everyone whom the name may mean. One word is taken as a surname.
    std::vector<PersonNumber> anyOf(const QString& typed) const;
    /// The one person who has this address, form or name. Throws InputError, listing any that it might mean.
    PersonNumber only(const QString& typed) const;

private:
    const People& m_people;
    QMultiHash<QString, std::pair<PersonalName, PersonNumber>> m_bySurname;
};

/// Their subjects, which tell them apart, for a message.
QString listOf(const People& people, std::span<const PersonNumber> some);

/// "@enron.com" for that, "enron.com" or "*@enron.com"; empty if the text is not a domain.
QString domainSubject(const QString& typed);

} // namespace winnow
