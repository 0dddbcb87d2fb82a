#include "app/cli/command.h"
#include "engine/review/simulation.h"
#include "engine/workbench/experiment.h"
#include "engine/workbench/queues.h"
#include "engine/workbench/rankings.h"
#include "engine/workbench/serving.h"
#include "engine/workbench/team_desk.h"

namespace winnow::cli {
namespace {

std::vector<DocumentNumber> leaseFamilies(Matter& matter, MatterState& state, const ReviewQueue& queue,
                                          std::vector<DocumentNumber> order, int most)
{
    const Families& families = state.snapshot->families();
    const auto isOpen = [&](DocumentNumber document) { return !isDone(state, queue, document); };
    const std::vector<DocumentNumber> held = exchangeWork(
        matter.work().database(), LeaseRequest{"command line", {}, familiesToAskFor({families, order, isOpen}), most});
    matter.work().follow();
    state.coding = matter.work().coding();
    std::erase_if(order, [&](DocumentNumber one) {
        return !std::ranges::binary_search(held, families.top(one)) || !isOpen(one);
    });
    return order;
}

void queue(const QStringList& arguments, const QCommandLineParser& options)
{
    const auto count = size_t(numberOf(options, "limit", 1, 1e9));
    Matter matter(arguments[0]);
    MatterState state = stateOf(matter);
    const ReviewQueue queue = queueNamed(state, options.value("queue"));
    const auto ranking = state.rankings[queue.model] = learnRanking(state, queue.model);
    QueueRound round = QueueRound{queue}.ordered(state, {});
    if (!round.error.isEmpty())
        throw InputError(round.error);
    if (!round.isOrdered)
        tell(QString("Nothing is ranked until a document is coded %1; this is the order of import.")
                 .arg(wordFor(state, queue.model)));
    if (queue.id == mainQueue && round.withoutText > 0)
        tell(QString("The queue “%1” has %2 that no ranking can find.")
                 .arg(queueNamed(state, noTextQueue).name, counted(round.withoutText, "document")));
    if (options.isSet("lease"))
        round.order = leaseFamilies(matter, state, queue, round.order, int(count));
    const std::vector<QString> ids = idsOf(matter);
    printRow({"id", "score"});
    for (const DocumentNumber document :
         std::span(round.order)
             .first(options.isSet("lease") ? round.order.size() : std::min(count, round.order.size())))
        printRow(
            {ids[size_t(document)], validationOf(state, queue) ? "" : textOf(shownScore(ranking->scores, document))});
}

void listQueues(const QStringList& arguments, const QCommandLineParser&)
{
    printRow({"name", "search", "field", "model", "order"});
    for (const ReviewQueue& queue : queuesOf(MatterState::of(Matter(arguments[0]), nullptr)))
        printRow({queue.name, queue.query, queue.field, queue.model, queueOrderNames[int(queue.order)]});
}

QString savedQuery(const MatterState& state, const QString& name)
{
    for (const SavedSearch& search : state.searches)
        if (search.name.compare(name, Qt::CaseInsensitive) == 0)
            return search.query;
    throw InputError(QString("There is no saved search named “%1”.").arg(name));
}

void saveQueue(const QStringList& arguments, const QCommandLineParser& options)
{
    Matter matter(arguments[0]);
    const MatterState state = stateOf(matter);
    ReviewQueue queue{.name = arguments[1], .field = matter.work().field(options.value("field")).name};
    queue.model = state.field(queue.field).isLearnable() ? queue.field : responsiveField;
    for (const ReviewQueue& known : state.queues)
        if (known.name.compare(arguments[1].simplified(), Qt::CaseInsensitive) == 0) {
            if (options.isSet("field") && known.field != queue.field)
                throw InputError("A queue's field cannot change. Make another queue.");
            queue = known;
        }
    if (options.isSet("search") || options.isSet("query"))
        queue.query = options.isSet("search") ? savedQuery(state, options.value("search")) : options.value("query");
    if (options.isSet("model"))
        queue.model = options.value("model").toLower();
    if (options.isSet("order"))
        queue.order = QueueOrder(choiceOf(options, "order", queueOrderNames));
    checkQueue(state, queue);
    storeQueue(matter.work().database(), queue);
}

void dropQueue(const QStringList& arguments, const QCommandLineParser&)
{
    Matter matter(arguments[0]);
    MatterState state = MatterState::of(matter, nullptr);
    state.validations.clear();
    removeQueue(matter.work().database(), queueNamed(state, arguments[1]).id);
}

void codeServed(const QStringList& arguments, const QCommandLineParser& options)
{
    Matter matter(arguments[0]);
    const MatterState state = MatterState::of(matter, nullptr);
    const ReviewQueue queue = queueNamed(state, arguments[1]);
    QList<Decision> decisions;
    for (const QString& id : arguments.mid(3))
        decisions.push_back({matter.numberOf(id), queue.field, arguments[2], Origin::Hand, queue.id});
    checkBlind(state, queue, decisions);
    matter.work().record(decisions, reviewerOf(options));
}

void explain(const QStringList& arguments, const QCommandLineParser& options)
{
    const Matter matter(arguments[0]);
    const DocumentNumber document = matter.numberOf(arguments[1]);
    const MatterState state = stateOf(matter);
    const RankingTarget target = rankingTarget(state, options.value("model"));
    const auto ranking = learnRanking(state, target.model);
    const auto score = shownScore(ranking->scores, document);
    if (!score)
        throw InputError("Nothing is ranked until a document is coded " + target.word + '.');
    tell(QString("Its score is %1.").arg(*score));
    printRow({"word", "push"});
    for (const auto& [word, push] : reasonsFor(*state.snapshot, *ranking, document))
        printRow({word, QString::number(push, 'f', 3)});
}

void simulateReview(const QStringList& arguments, const QCommandLineParser& options)
{
    if (!options.isSet("truth"))
        throw InputError("--truth FILE is needed.");
    const Matter matter(arguments[0]);
    Simulation simulation{readLabels(matter, options.value("truth")),
                          {},
                          int(numberOf(options, "batch", 1, 1e9)),
                          numberOf(options, "until", 0, 1)};
    for (const QString& id : options.values("seed"))
        simulation.first.push_back(matter.numberOf(id));
    const MatterState state = stateOf(matter);
    printIds(matter, simulate(simulation, state.snapshot->features(), state.snapshot->families()));
}

} // namespace

QList<Command> queueCommands()
{
    return {
        {"queue",
         "MATTER",
         "Print the head of a queue as CSV.",
         {{"limit", "How many", "N", "20"},
          {"queue", "Its name", "NAME", mainQueue},
          {"lease", "In a team: lease that many families in place of your last, and print only them"}},
         queue},
        {"queues list", "MATTER", "Print the queues as CSV.", {}, listQueues},
        {"queues save",
         "MATTER NAME",
         "Add a queue, or change what the options name.",
         {{"search", "The saved search whose hits, with their families, it serves", "NAME"},
          {"query", "A search to use instead", "QUERY"},
          {"field", "A document is done once this is coded", "FIELD", responsiveField},
          {"model", "What to rank for: a field, or FIELD:CHOICE", "MODEL"},
          {"order", "best, uncertain, random or date", "ORDER"}},
         saveQueue},
        {"queues remove", "MATTER NAME", "Remove a queue. Its decisions stay.", {}, dropQueue},
        {"queues code",
         "MATTER NAME CHOICE ID...",
         "Code documents that a queue served, so that they count toward its progress or validation.",
         {reviewerOption},
         codeServed},
        {"explain",
         "MATTER ID",
         "Print the words that most raise and lower a document's score in a ranking, as CSV.",
         {{"model", "A field, or FIELD:CHOICE", "MODEL", responsiveField}},
         explain},
        {"simulate",
         "MATTER",
         "Run the queue against known answers and print the ids in review order. Stores nothing.",
         {{"truth", "CSV with the columns id and label (1 or 0)", "FILE"},
          {"seed", "A document to code first; may be repeated", "ID"},
          {"batch", "Documents coded between rounds of training", "N", "1"},
          {"until", "The recall at which to stop", "RECALL", "1"}},
         simulateReview},
    };
}

} // namespace winnow::cli
