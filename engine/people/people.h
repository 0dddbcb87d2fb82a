#pragma once

#include "engine/people/correspondence.h"
#include "engine/store/roles.h"

#include <QHash>
#include <QTimeZone>

namespace winnow {

/// A place in People::all(). It changes with imports and edits, so never store it.
using PersonNumber = int;

struct Person {
    QString name;                  ///< Normalised: "Mark E. Haedicke"; the address, if no header gives a name.
    QString address;               ///< The commonest; may be empty.
    std::vector<FormNumber> forms; ///< The principal one first.
    int documents = 0;             ///< Whose headers name them, quoted ones included.
    QList<RoleMark> marks;         ///< Their own that still count, oldest first.
};

struct MailDomain {
    QString name;   ///< "enron.com"
    int people = 0; ///< These counts take in the domains within it.
    int documents = 0;
    QList<RoleMark> marks;
};

/// Someone on a message.
struct Participant {
    PersonNumber person = 0;
    QString name;                      ///< The person's normalised name.
    QString address;                   ///< The one used here, or else the person's; may be empty.
    Field field = Field::From;         ///< From, To, Cc or Bcc.
    std::optional<PrivilegeRole> role; ///< On the day of the message; none if unmarked.
};

/// Who is on one message.
struct Envelope {
    QDate day;                 ///< In the matter's time zone, or as quoted. Invalid if unknown.
    QList<Participant> people; ///< In the order of the header, each once in a field.

    QList<Participant> in(Field field) const;
};

/// Who is on a document. An attachment has no one of its own unless it is an email: ask about its parent too.
struct Participants {
    Envelope own;
    QList<Envelope> embedded; ///< The quoted messages that name anyone, in the order of the text.

    /// Everyone in either who has the role, each once.
    QList<Participant> with(PrivilegeRole role) const;
};

/// The people of a matter as the lead has corrected and marked them. It never changes, so any thread may use it.
class People {
public:
    People(std::shared_ptr<const Correspondence> correspondence, PeopleMarks marks, QTimeZone zone);

    const Correspondence& correspondence() const { return *m_mail; }
    const PeopleMarks& marks() const { return m_marks; }
    const std::vector<Person>& all() const { return m_people; }
    /// By name. A domain that is marked is listed even if no header has it.
    const std::vector<MailDomain>& domains() const { return m_domains; }
    PersonNumber personOf(FormNumber form) const { return m_personOf[size_t(form)]; }

    /// Whoever has this form or address.
    std::optional<PersonNumber> holderOf(const QString& subject) const;
    /// What to store a person's role under, so that it stays with them.
    QString subjectOf(PersonNumber person) const;

    /// Whether the form's address, or else its person's, is in the domain or in one within it.
    bool isWithin(FormNumber form, const QString& domain) const;
    /// The narrowest such domain that has marks; null if none has.
    const MailDomain* markedDomainOf(FormNumber form) const;

    /// The person's own role, or else their domain's; but a breaking domain overrides a conferring person. With an
    /// invalid day, each one's latest role counts, whatever its dates.
    std::optional<PrivilegeRole> role(FormNumber form, QDate day) const;
    /// Takes time only for the document's own headers.
    Participants participants(DocumentNumber document) const;
    /// Visits each appearance in the document that has a role; `isQuoted` says whether it is in a quoted header.
    void visitRoles(DocumentNumber document,
                    const std::function<void(PrivilegeRole role, Field field, bool isQuoted)>& visit) const;

private:
    std::optional<FormNumber> formOf(const QString& subject) const;
    void gather();
    void placeMarks();
    void count();
    QDate dayOf(const MessagePart& part, const MessagePart& own) const;

    std::shared_ptr<const Correspondence> m_mail;
    PeopleMarks m_marks;
    QTimeZone m_zone;
    QHash<QString, FormNumber> m_forms; ///< By how it is written and by address, in lower case.
    std::vector<Person> m_people;
    std::vector<MailDomain> m_domains;
    std::vector<PersonNumber> m_personOf;
    std::vector<int> m_domainOf;    ///< By form: its own domain or else its person's; -1 for none.
    std::vector<int> m_domainAbove; ///< By domain: the nearest that it lies within; -1 for none.
    bool m_hasDates = false;        ///< Whether any role is for a limited time.
};

/// "attorney from 2001-03-01; third party until 2000-12-31"; empty for no marks.
QString describe(const QList<RoleMark>& marks);

/// "Conrad Stavros, a third party, is on this document. ..."; empty if no one on it breaks privilege.
QString thirdPartyWarning(const Participants& participants);

} // namespace winnow
