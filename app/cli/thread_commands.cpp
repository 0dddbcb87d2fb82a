#include "app/cli/people_commands.h"
#include "engine/repetition/differences.h"
#include "engine/workbench/results.h"
#include "engine/workbench/structure.h"

#include <QJsonArray>

namespace winnow::cli {
namespace {

void threads(const QStringList& arguments, const QCommandLineParser&)
{
    const Matter matter(arguments[0]);
    const auto structure = stateOf(matter).snapshot->structure(progressMonitor());
    const Threads& threads = structure->threads;
    const std::vector<QString> ids = idsOf(matter);
    printRow({"id", "thread", "inclusive", "held_by"});
    for (const auto thread : threads.groups.all())
        for (const DocumentNumber one : thread)
            printRow({ids[size_t(one)], ids[size_t(thread[0])], threads.isInclusive(one) ? "yes" : "no",
                      threads.isInclusive(one) ? QString() : ids[size_t(threads.inclusiveFor(one))]});
}

void similar(const QStringList& arguments, const QCommandLineParser&)
{
    const Matter matter(arguments[0]);
    const auto structure = stateOf(matter).snapshot->structure(progressMonitor());
    const std::vector<QString> ids = idsOf(matter);
    printRow({"id", "group", "likeness"});
    for (const auto group : structure->duplicates.groups.all())
        for (const DocumentNumber one : group)
            printRow({ids[size_t(one)], ids[size_t(group[0])],
                      QString::number(structure->duplicates.likeness[size_t(one)])});
}

void differences(const QStringList& arguments, const QCommandLineParser&)
{
    const Matter matter(arguments[0]);
    const auto textOf = [&](const QString& id) {
        return comparedText(matter.collection().document(matter.numberOf(id)));
    };
    QString marked;
    for (const auto& [kind, text] : differencesBetween(textOf(arguments[1]), textOf(arguments[2]))) {
        const QString words = text.trimmed();
        marked +=
            kind == TextChange::Kind::Same
                ? text
                : QString(kind == TextChange::Kind::Added ? "{+%1+}" : "[-%1-]").arg(words) + text.sliced(words.size());
    }
    printLine(marked);
}

void repeats(const QStringList& arguments, const QCommandLineParser&)
{
    const Matter matter(arguments[0]);
    const MatterState state = stateOf(matter);
    const DocumentSet sources =
        setOf(findDocuments(state, arguments[1], Order::Imported).documents, state.snapshot->size());
    const std::vector<SharedPassage> found = repeatersOf(state, sources, state.snapshot->documents() & ~sources);
    const std::vector<QString> ids = idsOf(matter);
    printRow({"id", "source", "words", "passage"});
    for (const auto& [number, source, span, sharing] : found) {
        QString passage;
        if (span.first <= span.last) {
            const Document document = matter.collection().document(number);
            const TextRange range = locate(document, {&span, 1}).front();
            passage = document.text.sliced(range.begin, range.end - range.begin).simplified().left(200);
        }
        printRow({ids[size_t(number)], ids[size_t(source)], QString::number(span.last + 1 - span.first), passage});
    }
}

QJsonArray jsonOf(const Envelope& envelope)
{
    QJsonArray people;
    for (const Participant& one : envelope.people)
        people << QJsonObject{{"field", std::array{"from", "to", "cc", "bcc"}[size_t(one.field) - size_t(Field::From)]},
                              {"name", one.name},
                              {"address", one.address},
                              {"role", one.role ? roleName(*one.role) : QString()}};
    return people;
}

} // namespace

void addStructure(QJsonObject& object, const Matter& matter, const Document& shown)
{
    const auto structure = keptStructure(matter);
    if (!structure)
        return tell(
            "Threads and people are left out, since they have yet to be found. The threads command finds them.");
    const auto& [mail, threads, duplicates] = *structure;
    const DocumentNumber document = shown.number;
    const auto idOf = [&](DocumentNumber one) {
        return matter.collection().document(one, Collection::Text::Without).id;
    };
    const DocumentNumber top = shown.family;
    object["thread"] = idOf(threads.groups.head(document));
    object["thread_size"] = int(threads.groups.of(document).size());
    object["inclusive"] = threads.isInclusive(top);
    object["held_by"] = threads.isInclusive(top) ? QString() : idOf(threads.inclusiveFor(top));
    object["similar_group"] = idOf(duplicates.groups.head(document));
    object["near_duplicates"] = int(duplicates.groups.of(document).size()) - 1;

    const Participants participants = peopleOf(MatterState::of(matter, nullptr), structure)->participants(document);
    QJsonArray embedded;
    for (const Envelope& envelope : participants.embedded)
        embedded << QJsonObject{{"date", envelope.day.toString(Qt::ISODate)}, {"people", jsonOf(envelope)}};
    if (object.contains("text")) { // Only JSON has room for these.
        object["people"] = jsonOf(participants.own);
        object["embedded"] = embedded;
    }
    for (const auto& [key, role] :
         {std::pair{"attorneys", PrivilegeRole::Conferring}, {"third_parties", PrivilegeRole::Breaking}}) {
        QJsonArray names;
        for (const Participant& one : participants.with(role))
            names << one.name;
        object[key] = names;
    }
}

QList<Command> threadCommands()
{
    return {
        {"threads", "MATTER", "List each thread's messages in order, and which are inclusive, as CSV.", {}, threads},
        {"similar", "MATTER", "List the groups of near-duplicates as CSV.", {}, similar},
        {"differences",
         "MATTER ID OTHER",
         "Print OTHER with [-what only ID has-] and {+what only OTHER has+}.",
         {},
         differences},
        {"repeats",
         "MATTER QUERY",
         "List the other documents that quote or nearly duplicate a hit, as CSV.",
         {},
         repeats},
    };
}

} // namespace winnow::cli
