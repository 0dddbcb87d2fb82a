#include "engine/workbench/structure_fields.h"

#include "engine/people/by_name.h"
#include "engine/workbench/structure.h"

namespace winnow {
namespace {

using SharedState = std::shared_ptr<const MatterState>;
using Filter = decltype(SearchField::filter);

Filter inclusiveFilter(const SharedState& state)
{
    return [=](const QString& text) {
        if (text.toLower() != "yes" && text.toLower() != "no")
            throw InputError("inclusive: takes yes or no.");
        return [state, wanted = text.toLower() == "yes"] {
            const Snapshot& snapshot = *state->snapshot;
            const Threads& threads = snapshot.structure()->threads;
            DocumentSet documents(snapshot.size());
            for (DocumentNumber document = 0; document < snapshot.size(); ++document)
                documents.setBit(document, threads.isInclusive(snapshot.families().top(document)) == wanted);
            return documents;
        };
    };
}

template <typename Part>
Filter groupFilter(const SharedState& state, Part Structure::* part)
{
    return [=](const QString& id) {
        return [=] {
            const Snapshot& snapshot = *state->snapshot;
            const QList<DocumentNumber> named = snapshot.ids().values(id.toLower());
            if (named.isEmpty())
                throw InputError(QString("No document has the id “%1”.").arg(id));
            DocumentSet documents(snapshot.size());
            for (const DocumentNumber document : named)
                documents |= setOf(((*snapshot.structure()).*part).groups.of(document), snapshot.size());
            return documents;
        };
    };
}

Filter personFilter(const SharedState& state)
{
    return [=](const QString& name) {
        return [=] {
            const auto people = peopleOf(*state);
            const std::vector<PersonNumber> meant = PeopleByName(*people).anyOf(name);
            if (meant.empty())
                throw InputError(QString("No header in this matter names “%1”.").arg(name));
            return documentsNaming(
                *people, [&](FormNumber form) { return std::ranges::count(meant, people->personOf(form)) > 0; });
        };
    };
}

Filter domainFilter(const SharedState& state)
{
    return [=](const QString& text) {
        const QString name = domainSubject(text).mid(1);
        if (name.isEmpty())
            throw InputError("domain: takes what follows the @ of an address, such as example.com.");
        return [=] {
            const auto people = peopleOf(*state);
            return documentsNaming(*people, [&](FormNumber form) { return people->isWithin(form, name); });
        };
    };
}

Filter roleFilter(const SharedState& state, bool (*counts)(Field field, bool isQuoted))
{
    return [=](const QString& text) {
        const auto wanted = roleNamed(text);
        if (!wanted)
            throw InputError(
                "A role is attorney, agent, neutral or third_party; or conferring, preserving or breaking.");
        return [=] {
            if (state->peopleMarks.roles.isEmpty())
                throw InputError(
                    "No one has a role yet. Mark people or import an attorney list, under Matter, People.");
            const auto people = peopleOf(*state);
            DocumentSet documents(state->snapshot->size());
            for (DocumentNumber document = 0; document < documents.size(); ++document)
                people->visitRoles(document, [&](PrivilegeRole role, Field field, bool isQuoted) {
                    if (role == wanted && counts(field, isQuoted))
                        documents.setBit(document);
                });
            return documents;
        };
    };
}

} // namespace

DocumentSet documentsNaming(const People& people, const std::function<bool(FormNumber)>& holds)
{
    const Correspondence& mail = people.correspondence();
    std::vector<bool> wanted;
    for (FormNumber form = 0; form < std::ssize(mail.forms); ++form)
        wanted.push_back(holds(form));
    DocumentSet documents(mail.size());
    for (DocumentNumber document = 0; document < mail.size(); ++document)
        for (const MessagePart& part : mail.parts(document))
            if (std::ranges::any_of(mail.appearances(part), [&](Appearance one) { return wanted[size_t(one.form())]; }))
                documents.setBit(document);
    return documents;
}

QList<SearchField> structureFields(const SharedState& state)
{
    const QStringList roles{"attorney", "agent", "neutral", "third_party"};
    return {
        {"inclusive", "“no” is mail that a later message holds whole", {"yes", "no"}, {}, inclusiveFilter(state)},
        {"thread", "The thread of the document with this id", {}, {}, groupFilter(state, &Structure::threads)},
        {"similar",
         "The document with this id and its near-duplicates",
         {},
         {},
         groupFilter(state, &Structure::duplicates)},
        {"person", "Someone in any header, quoted ones too, by any of their names", {}, {}, personFilter(state)},
        {"domain", "Someone at this domain in any header, quoted ones too", {}, {}, domainFilter(state)},
        {"role",
         "Someone with this role in any header, quoted ones too",
         roles,
         {},
         roleFilter(state, [](Field, bool) { return true; }),
         true},
        {"from_role",
         "The sender's role",
         roles,
         {},
         roleFilter(state, [](Field field, bool isQuoted) { return !isQuoted && field == Field::From; }),
         true},
        {"to_role",
         "The role of a recipient in To, Cc or Bcc",
         roles,
         {},
         roleFilter(state, [](Field field, bool isQuoted) { return !isQuoted && field != Field::From; }),
         true},
    };
}

} // namespace winnow
