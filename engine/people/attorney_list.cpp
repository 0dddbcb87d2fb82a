#include "engine/people/attorney_list.h"

#include "engine/people/by_name.h"
#include "engine/people/merging.h"
#include "engine/text/file.h"
#include "engine/text/lines.h"
#include "engine/text/yes_no.h"

namespace winnow {
namespace {

using Fate = ListedPerson::Outcome;

const QStringList nameColumns{"name", "full name", "attorney name", "person", "counsel name"};
const QStringList givenColumns{"first name", "given name", "first"};
const QStringList surnameColumns{"last name", "surname", "family name", "last"};
const QStringList addressColumns{"email", "email address", "emails", "email addresses", "mail"};
const QStringList flagColumns{"attorney", "is attorney", "lawyer", "is lawyer", "counsel", "attorneys"};
const QStringList startColumns{"from", "start", "start date", "first day", "since"};
const QStringList endColumns{"until", "to", "end", "end date", "last day"};
const QStringList allColumns = nameColumns + givenColumns + surnameColumns + addressColumns + flagColumns +
                               startColumns + endColumns + QStringList{"role", "domain"};

struct Entry {
    int row = 0;
    QString name;
    QStringList addresses;
    RoleMark mark; ///< Its subject is set only for a domain.
};

/// A list with no header has one person to a line.
Table plainList(const QString& path)
{
    Table table{{"name"}, readRows(path, allColumns)};
    if (table.rows.empty() || std::ranges::any_of(table.rows, [](const TableRow& row) { return row.cells.size() > 1; }))
        refuseFile(path, "it needs a column headed “name” or “email”, or else one name on each line");
    return table;
}

/// None for a row that says that its person is no attorney.
std::optional<PrivilegeRole> roleIn(const QString& path, int row, const QString& role, std::optional<QString> flag)
{
    if (const auto named = roleNamed(role))
        return named;
    const std::optional<bool> answer = yesOrNo(flag.value_or(QString()));
    if (answer.value_or(flag == "*"))
        return PrivilegeRole::Conferring;
    if (flag && !answer && !flag->isEmpty() && flag != "-")
        refuseFile(path, QString("row %1 says “%2” where the attorney column takes yes or no").arg(row).arg(*flag));
    if (!flag && !role.isEmpty())
        refuseFile(path, QString("row %1 has the role “%2”, which is not conferring, preserving, neutral or breaking")
                             .arg(row)
                             .arg(role));
    return std::nullopt;
}

void addDates(std::vector<Entry>& entries, const QStringList& written, const QString& path, DateOrder order)
{
    const std::vector<QDateTime> dates = readDates(written, QTimeZone::utc(), order);
    for (qsizetype i = 0; i < written.size(); ++i) {
        Entry& entry = entries[size_t(i / 2)];
        (i % 2 ? entry.mark.last : entry.mark.first) = dates[size_t(i)].date();
        if (!dates[size_t(i)].isValid() && !QStringList{"", "present", "current", "-"}.contains(written[i].toLower()))
            refuseFile(path, QString("row %1 has “%2” where a date belongs").arg(entry.row).arg(written[i]));
    }
}

std::vector<Entry> entriesOf(const QString& path, DateOrder order, int& passedOver)
{
    Table table = readTable(path, allColumns);
    if (table.header.isEmpty())
        table = plainList(path);
    int name = table.column(nameColumns);
    int flag = table.column(flagColumns);
    const int surname = table.column(surnameColumns);
    const int role = table.column({"role"});
    if (name < 0 && surname < 0 && flag >= 0 &&
        std::ranges::any_of(table.rows, [&](const TableRow& row) { return row.cells[flag].contains(' '); }))
        name = std::exchange(flag, -1);
    if (name < 0 && surname < 0 && table.column(addressColumns) < 0 && table.column({"domain"}) < 0)
        refuseFile(path, "it needs a column headed “name” or “email”");

    std::vector<Entry> entries;
    QStringList dates;
    for (const TableRow& row : table.rows) {
        const auto cell = [&](const QStringList& names) { return row.cells.value(table.column(names)).simplified(); };
        Entry entry{row.number, name >= 0 ? row.cells[name].simplified()
                                          : (cell(givenColumns) + ' ' + cell(surnameColumns)).trimmed()};
        for (const NameForm& form : nameFormsIn(QString(cell(addressColumns) + ';' + entry.name)))
            if (!form.address.isEmpty()) {
                entry.addresses << form.address;
                entry.name = entry.name.contains(form.address, Qt::CaseInsensitive) ? form.name : entry.name;
            }
        if (entry.addresses.isEmpty())
            entry.mark.subject =
                domainSubject(entry.name.isEmpty() ? cell({"domain"}) + cell(addressColumns) : entry.name);
        if (entry.name.isEmpty() && entry.addresses.isEmpty() && entry.mark.subject.isEmpty())
            continue;
        entry.mark.role = role < 0 && flag < 0 ? PrivilegeRole::Conferring
                                               : roleIn(path, row.number, row.cells.value(role),
                                                        flag < 0 ? std::nullopt : std::optional(row.cells[flag]));
        passedOver += entry.mark.role ? 0 : 1;
        if (entry.mark.role) {
            entries.push_back(entry);
            dates << cell(startColumns) << cell(endColumns);
        }
    }
    addDates(entries, dates, path, order);
    return entries;
}

QString domainOf(const People& people, PersonNumber person)
{
    return NameForm{.address = people.all()[size_t(person)].address}.domain();
}

/// Of people with one name: the only one, the only one with an address, or the only one in an organisation of `homes`.
std::optional<PersonNumber> chosenFrom(std::vector<PersonNumber> some, const People& people, const QStringList& homes)
{
    if (some.size() > 1)
        std::erase_if(some, [&](PersonNumber one) { return domainOf(people, one).isEmpty(); });
    if (some.size() > 1)
        std::erase_if(some, [&](PersonNumber one) {
            return std::ranges::none_of(homes,
                                        [&](auto& home) { return areOneOrganisation(home, domainOf(people, one)); });
        });
    return some.size() == 1 ? std::optional(some[0]) : std::nullopt;
}

} // namespace

QString outcomeName(Fate outcome)
{
    return std::array{"marked", "waiting", "unknown", "ambiguous"}[size_t(outcome)];
}

AttorneyList readAttorneyList(const QString& path, const People& people, DateOrder order)
{
    AttorneyList list;
    const std::vector<Entry> entries = entriesOf(path, order, list.passedOver);
    const PeopleByName byName(people);
    const auto fitting = [&](const Entry& entry, NameFit least) {
        const auto name = personalNameOf(entry.name);
        std::vector<PersonNumber> found = name ? byName.fitting(*name, least) : std::vector<PersonNumber>();
        // Someone who mostly goes by this very name comes before one who only sometimes does.
        const auto isOccasional = [&](PersonNumber one) {
            const auto usual = personalNameOf(people.all()[size_t(one)].name);
            return !usual || domainOf(people, one).isEmpty() || fitOf(*name, *usual) != NameFit::Same;
        };
        if (least == NameFit::Same && !std::ranges::all_of(found, isOccasional))
            std::erase_if(found, isOccasional);
        return found;
    };
    QStringList homes; // Where the people who are in no doubt work.
    for (const Entry& entry : entries)
        if (const auto person = chosenFrom(fitting(entry, NameFit::Same), people, {});
            person && !homes.contains(domainOf(people, *person)))
            homes << domainOf(people, *person);

    for (const Entry& entry : entries) {
        std::vector<PersonNumber> others = fitting(entry, NameFit::Loose);
        ListedPerson listed{entry.row, entry.name.isEmpty() ? entry.addresses.value(0, entry.mark.subject) : entry.name,
                            !entry.addresses.isEmpty() ? Fate::Waiting
                            : others.empty()           ? Fate::Unknown
                                                       : Fate::Ambiguous};
        QStringList subjects = entry.addresses;
        if (!entry.mark.subject.isEmpty()) {
            subjects << entry.mark.subject;
            listed.outcome = Fate::Marked;
        } else if (subjects.isEmpty()) {
            const std::vector<PersonNumber> same = fitting(entry, NameFit::Same);
            if (const auto person = chosenFrom(same.empty() ? others : same, people, homes))
                subjects << people.subjectOf(*person);
        }
        for (const QString& subject : std::as_const(subjects)) {
            list.marks << entry.mark;
            list.marks.last().subject = subject;
            if (const auto person = people.holderOf(subject)) {
                listed.outcome = Fate::Marked;
                std::erase(others, *person);
            }
        }
        listed.marked = subjects.join("; ");
        listed.others = listOf(people, others);
        list.people << listed;
    }
    return list;
}

QString describe(const AttorneyList& list)
{
    QStringList counts;
    for (const Fate outcome : {Fate::Marked, Fate::Waiting, Fate::Unknown, Fate::Ambiguous})
        if (const auto count = std::ranges::count(list.people, outcome, &ListedPerson::outcome);
            count || outcome == Fate::Marked)
            counts << grouped(count) + ' ' + outcomeName(outcome);
    if (list.passedOver > 0)
        counts << grouped(list.passedOver) + " listed with no role";
    const auto doubtful = std::ranges::count_if(
        list.people, [](const ListedPerson& one) { return one.outcome == Fate::Marked && !one.others.isEmpty(); });
    return counts.join(", ") + '.' +
           (doubtful ? QString(" Check the like names left unmarked beside %1 of them.").arg(grouped(doubtful)) : "");
}

} // namespace winnow
