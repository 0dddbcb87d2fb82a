#include "app/cli/people_commands.h"

#include "engine/people/attorney_list.h"
#include "engine/people/by_name.h"
#include "engine/workbench/kinship.h"
#include "engine/workbench/role_marks.h"
#include "engine/workbench/structure.h"

namespace winnow::cli {
namespace {

std::shared_ptr<const People> peopleIn(const Matter& matter)
{
    const MatterState state = stateOf(matter);
    state.snapshot->structure(progressMonitor());
    return peopleOf(state);
}

void list(const QStringList& arguments, const QCommandLineParser& options)
{
    const auto people = peopleIn(Matter(arguments[0]));
    std::vector<PersonNumber> shown = peopleMatching(*people, {});
    if (options.isSet("name"))
        shown = PeopleByName(*people).anyOf(options.value("name"));
    printRow({"name", "address", "documents", "role", "forms"});
    for (const PersonNumber number : shown) {
        const Person& person = people->all()[size_t(number)];
        QStringList forms;
        for (const FormNumber form : person.forms)
            forms << people->correspondence().forms[size_t(form)].written();
        printRow({person.name, person.address, QString::number(person.documents), describeRole(*people, number),
                  forms.join("; ")});
    }
}

void domains(const QStringList& arguments, const QCommandLineParser&)
{
    const auto people = peopleIn(Matter(arguments[0]));
    printRow({"domain", "people", "documents", "role"});
    for (const MailDomain& domain : people->domains())
        printRow(
            {domain.name, QString::number(domain.people), QString::number(domain.documents), describe(domain.marks)});
}

void mark(const QStringList& arguments, const QCommandLineParser& options)
{
    Matter matter(arguments[0]);
    const auto role = roleNamed(arguments[1]);
    if (!role && arguments[1].toLower() != "none")
        throw InputError("A role is conferring, preserving, neutral, breaking or none.");
    const auto people = peopleIn(matter);
    const PeopleByName byName(*people);
    PeopleMarks marks;
    for (const QString& who : arguments.mid(2)) {
        const QString domain = domainSubject(who);
        if (!domain.isEmpty() && !who.contains('@') &&
            std::ranges::count(people->domains(), domain.sliced(1), &MailDomain::name) == 0)
            throw InputError(
                QString("No header has the domain %1. To mark it all the same, write %2.").arg(who, domain));
        marks.roles.push_back({domain.isEmpty() ? people->subjectOf(byName.only(who)) : domain, role,
                               typedDay(options.value("from")), typedDay(options.value("until"))});
    }
    storePeopleMarks(matter.work().database(), marks, reviewerOf(options));
    for (const RoleMark& one : std::as_const(marks.roles))
        tell(one.subject + ": " + describe({one}));
}

void merge(const QStringList& arguments, const QCommandLineParser& options)
{
    Matter matter(arguments[0]);
    const auto people = peopleIn(matter);
    const PeopleByName byName(*people);
    std::vector<PersonNumber> same;
    for (const QString& who : arguments.mid(1))
        same.push_back(byName.only(who));
    storePeopleMarks(matter.work().database(), mergerOf(*people, same), reviewerOf(options));
    tell("Now one person: " + listOf(*people, same));
}

void split(const QStringList& arguments, const QCommandLineParser& options)
{
    Matter matter(arguments[0]);
    storePeopleMarks(matter.work().database(), splitOf(*peopleIn(matter), arguments.mid(1)), reviewerOf(options));
    tell("Now a person of their own: " + arguments.mid(1).join("; "));
}

void import(const QStringList& arguments, const QCommandLineParser& options)
{
    Matter matter(arguments[0]);
    const auto order = DateOrder(choiceOf(options, "dates", {"auto", "month-first", "day-first"}));
    AttorneyList list;
    try {
        list = readAttorneyList(arguments[1], *peopleIn(matter), order);
    } catch (const AmbiguousDate& error) {
        throw InputError(error.message() + " Give --dates month-first or --dates day-first.");
    }
    if (!options.isSet("preview"))
        storePeopleMarks(matter.work().database(), {list.marks}, reviewerOf(options));
    printRow({"listed", "outcome", "marked", "not_marked"});
    for (const ListedPerson& one : std::as_const(list.people))
        printRow({one.listed, outcomeName(one.outcome), one.marked, one.others});
    tell(describe(list) + (options.isSet("preview") ? " Nothing was stored." : ""));
}

void suggest(const QStringList& arguments, const QCommandLineParser&)
{
    const Matter matter(arguments[0]);
    MatterState state = stateOf(matter);
    state.people = peopleOf(state);
    const std::vector<LikelyAttorney> likely = suggestAttorneys(state, matter.directory());
    printRow({"name", "address", "documents", "reason"});
    for (const auto& [number, reason] : likely) {
        const Person& person = state.people->all()[size_t(number)];
        printRow({person.name, person.address, QString::number(person.documents), reason});
    }
}

} // namespace

void warnOfThirdParties(const Matter& matter, const QList<Decision>& decisions)
{
    if (decisions[0].field != privilegeField || !QStringList{"yes", "partly"}.contains(decisions[0].choice))
        return;
    const MatterState state = MatterState::of(matter, nullptr);
    if (state.peopleMarks.roles.isEmpty())
        return;
    const auto structure = keptStructure(matter);
    if (!structure)
        return tell("Saved, but not checked for third parties, since people have yet to be found. To check, search "
                    "for privilege:yes AND role:third_party.");
    const auto people = peopleOf(state, structure);
    for (const Decision& decision : decisions) {
        const Document document = matter.collection().document(decision.document, Collection::Text::Without);
        if (const QString warning = thirdPartyWarning(*people, document); !warning.isEmpty())
            tell(document.id + ": " + warning);
    }
}

QList<Command> peopleCommands()
{
    return {
        {"people list",
         "MATTER",
         "List the people in headers, with their name forms and roles, as CSV.",
         {{"name", "Only those whom this name or address may mean", "TEXT"}},
         list},
        {"people domains", "MATTER", "List the domains and their roles as CSV.", {}, domains},
        {"people mark",
         "MATTER ROLE WHO...",
         "Make people or domains conferring, preserving, neutral, breaking or none.",
         {{"from", "The role's first day", "DATE"}, {"until", "The role's last day", "DATE"}, reviewerOption},
         mark},
        {"people merge", "MATTER WHO WHO...", "Make several people one.", {reviewerOption}, merge},
        {"people split", "MATTER FORM...", "Take name forms from a person, to make another.", {reviewerOption}, split},
        {"people import",
         "MATTER FILE",
         "Give roles from an attorney list, and say what became of each row as CSV.",
         {{"preview", "Store nothing"},
          {"dates", "How it writes 01/02/2024: month-first or day-first", "ORDER", "auto"},
          reviewerOption},
         import},
        {"people suggest",
         "MATTER",
         "List likely attorneys, from signatures and the firm's directory, as CSV.",
         {},
         suggest},
    };
}

} // namespace winnow::cli
