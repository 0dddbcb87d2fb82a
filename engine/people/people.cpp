#include "engine/people/people.h"

#include "engine/people/personal_name.h"

#include <QMap>
#include <QSet>
#include <algorithm>

namespace winnow {
namespace {

bool covers(const RoleMark& mark, QDate day)
{
    return (!mark.first.isValid() || mark.first <= day) && (!mark.last.isValid() || day <= mark.last);
}

/// Adds a mark, and drops those that it wholly replaces.
void addMark(QList<RoleMark>& marks, const RoleMark& mark)
{
    marks.removeIf([&](const RoleMark& old) {
        return (!mark.first.isValid() || (old.first.isValid() && mark.first <= old.first)) &&
               (!mark.last.isValid() || (old.last.isValid() && old.last <= mark.last));
    });
    if (mark.role || !marks.isEmpty())
        marks << mark;
}

std::optional<PrivilegeRole> roleOn(const QList<RoleMark>& marks, QDate day)
{
    for (auto mark = marks.crbegin(); mark != marks.crend(); ++mark)
        if (day.isValid() ? covers(*mark, day) : mark->role.has_value())
            return mark->role;
    return std::nullopt;
}

QString nameOf(const Person& person, const Correspondence& mail)
{
    for (const FormNumber form : person.forms)
        if (const auto name = personalNameOf(mail.forms[size_t(form)].name))
            return name->shown;
    return mail.forms[size_t(person.forms[0])].written();
}

} // namespace

People::People(std::shared_ptr<const Correspondence> correspondence, PeopleMarks marks, QTimeZone zone)
    : m_mail(std::move(correspondence)), m_marks(std::move(marks)), m_zone(zone)
{
    // An address that no form has by itself stands for the commonest form that has it.
    const auto& forms = m_mail->forms;
    for (FormNumber form = 0; form < std::ssize(forms); ++form)
        if (const QString& address = forms[size_t(form)].address; !address.isEmpty())
            if (m_mail->uses[size_t(form)] >= m_mail->uses[size_t(m_forms.value(address, form))])
                m_forms[address] = form;
    for (FormNumber form = 0; form < std::ssize(forms); ++form)
        m_forms[forms[size_t(form)].written().toLower()] = form;
    gather();
    placeMarks();
    count();
}

std::optional<FormNumber> People::formOf(const QString& subject) const
{
    const auto found = m_forms.constFind(subject.toLower());
    return found == m_forms.cend() ? std::nullopt : std::optional(*found);
}

void People::gather()
{
    const auto& forms = m_mail->forms;
    std::vector<int> labels = m_mail->merged;
    int fresh = int(labels.size());
    for (const NameEdit& edit : std::as_const(m_marks.edits)) {
        const auto form = formOf(edit.form);
        if (const auto other = formOf(edit.other); form && other)
            std::ranges::replace(labels, int(labels[size_t(*other)]), int(labels[size_t(*form)]));
        else if (form && edit.other.isEmpty())
            labels[size_t(*form)] = fresh++;
    }

    std::vector<PersonNumber> numbers(size_t(fresh), -1);
    for (FormNumber form = 0; const int label : labels) {
        PersonNumber& number = numbers[size_t(label)];
        if (number < 0) {
            number = PersonNumber(m_people.size());
            m_people.emplace_back();
        }
        m_people[size_t(number)].forms.push_back(form++);
        m_personOf.push_back(number);
    }
    for (Person& person : m_people) {
        std::ranges::sort(person.forms, {}, [&](size_t form) {
            return std::tuple(forms[form].address.isEmpty(), forms[form].name.isEmpty(), -m_mail->uses[form], form);
        });
        person.name = nameOf(person, *m_mail);
        person.address = forms[size_t(person.forms[0])].address;
    }
}

void People::placeMarks()
{
    QMap<QString, QList<RoleMark>> domains;
    for (const NameForm& form : m_mail->forms)
        if (!form.address.isEmpty())
            domains[form.domain()];
    for (const RoleMark& mark : std::as_const(m_marks.roles)) {
        m_hasDates = m_hasDates || mark.first.isValid() || mark.last.isValid();
        if (mark.subject.startsWith('@'))
            addMark(domains[mark.subject.sliced(1).toLower()], mark);
        else if (const auto person = holderOf(mark.subject))
            addMark(m_people[size_t(*person)].marks, mark);
    }

    QHash<QString, int> places;
    for (const auto& [name, marks] : domains.asKeyValueRange()) {
        places[name] = int(m_domains.size());
        m_domains.push_back({.name = name, .marks = marks});
    }
    for (const MailDomain& domain : m_domains) {
        int above = -1;
        for (QString name = domain.name; above < 0 && name.contains('.');)
            above = places.value(name = name.section('.', 1), -1);
        m_domainAbove.push_back(above);
    }
    for (FormNumber form = 0; const NameForm& one : m_mail->forms) {
        const QString& address = one.address.isEmpty() ? m_people[size_t(personOf(form))].address : one.address;
        m_domainOf.push_back(places.value(NameForm{.address = address}.domain(), -1));
        ++form;
    }
}

void People::count()
{
    std::vector<DocumentNumber> personSeen(m_people.size(), -1);
    std::vector<DocumentNumber> domainSeen(m_domains.size(), -1);
    for (DocumentNumber document = 0; document < m_mail->size(); ++document)
        for (const MessagePart& part : m_mail->parts(document))
            for (const Appearance one : m_mail->appearances(part)) {
                const auto person = size_t(personOf(one.form()));
                m_people[person].documents += std::exchange(personSeen[person], document) != document;
                for (int domain = m_domainOf[size_t(one.form())]; domain >= 0; domain = m_domainAbove[size_t(domain)])
                    m_domains[size_t(domain)].documents +=
                        std::exchange(domainSeen[size_t(domain)], document) != document;
            }
    std::ranges::fill(domainSeen, -1);
    for (PersonNumber person = 0; person < std::ssize(m_people); ++person)
        for (const FormNumber form : m_people[size_t(person)].forms)
            for (int domain = m_domainOf[size_t(form)]; domain >= 0; domain = m_domainAbove[size_t(domain)])
                m_domains[size_t(domain)].people += std::exchange(domainSeen[size_t(domain)], person) != person;
}

std::optional<PersonNumber> People::holderOf(const QString& subject) const
{
    auto form = formOf(subject);
    if (!form && subject.endsWith('>')) // The form has gone with a purge, but its address may not have.
        form = formOf(subject.section('<', -1).chopped(1));
    return form ? std::optional(personOf(*form)) : std::nullopt;
}

QString People::subjectOf(PersonNumber person) const
{
    return m_mail->forms[size_t(m_people[size_t(person)].forms[0])].written();
}

bool People::isWithin(FormNumber form, const QString& domain) const
{
    const int place = m_domainOf[size_t(form)];
    return place >= 0 && ('.' + m_domains[size_t(place)].name).endsWith('.' + domain);
}

const MailDomain* People::markedDomainOf(FormNumber form) const
{
    for (int domain = m_domainOf[size_t(form)]; domain >= 0; domain = m_domainAbove[size_t(domain)])
        if (!m_domains[size_t(domain)].marks.isEmpty())
            return &m_domains[size_t(domain)];
    return nullptr;
}

std::optional<PrivilegeRole> People::role(FormNumber form, QDate day) const
{
    std::optional<PrivilegeRole> ofDomain;
    for (int domain = m_domainOf[size_t(form)]; domain >= 0 && !ofDomain; domain = m_domainAbove[size_t(domain)])
        ofDomain = roleOn(m_domains[size_t(domain)].marks, day);
    const auto own = roleOn(m_people[size_t(personOf(form))].marks, day);
    return !own || (own == PrivilegeRole::Conferring && ofDomain == PrivilegeRole::Breaking) ? ofDomain : own;
}

QDate People::dayOf(const MessagePart& part, const MessagePart& own) const
{
    if (&part != &own && part.time != MessagePart::noTime)
        return QDateTime::fromSecsSinceEpoch(part.time, Qt::UTC).date();
    return own.time == MessagePart::noTime ? QDate() : QDateTime::fromSecsSinceEpoch(own.time, m_zone).date();
}

Participants People::participants(DocumentNumber document) const
{
    Participants all;
    const auto parts = document < m_mail->size() ? m_mail->parts(document) : std::span<const MessagePart>();
    for (const MessagePart& part : parts) {
        Envelope envelope{dayOf(part, parts[0])};
        QSet<std::pair<PersonNumber, int>> seen;
        for (const Appearance one : m_mail->appearances(part)) {
            const Person& person = m_people[size_t(personOf(one.form()))];
            const QString& address = m_mail->forms[size_t(one.form())].address;
            const Participant participant{personOf(one.form()), person.name,
                                          address.isEmpty() ? person.address : address, one.field(),
                                          role(one.form(), envelope.day)};
            // Someone who is on it at two addresses, with different roles, is listed at both.
            const int kind = int(one.field()) * 8 + (participant.role ? int(*participant.role) : 7);
            if (const std::pair key(participant.person, kind); !seen.contains(key)) {
                seen << key;
                envelope.people << participant;
            }
        }
        if (&part == parts.data())
            all.own = envelope;
        else if (!envelope.people.isEmpty())
            all.embedded << envelope;
    }
    return all;
}

void People::visitRoles(DocumentNumber document, const std::function<void(PrivilegeRole, Field, bool)>& visit) const
{
    if (m_marks.roles.isEmpty() || document >= m_mail->size())
        return;
    const auto parts = m_mail->parts(document);
    for (const MessagePart& part : parts) {
        const QDate day = m_hasDates && part.appearances > 0 ? dayOf(part, parts[0]) : QDate();
        for (const Appearance one : m_mail->appearances(part))
            if (const auto found = role(one.form(), day))
                visit(*found, one.field(), &part != parts.data());
    }
}

} // namespace winnow
