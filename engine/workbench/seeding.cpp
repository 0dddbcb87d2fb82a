#include "engine/workbench/seeding.h"

#include "engine/review/portable.h"
#include "engine/search/parser.h"
#include "engine/store/schema.h"
#include "engine/terms/list_file.h"
#include "engine/text/file.h"
#include "engine/text/stem.h"
#include "engine/text/table.h"
#include "engine/workbench/experiment.h"
#include "engine/workbench/filters.h"
#include "engine/workbench/rankings.h"
#include "engine/workbench/results.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace winnow {
namespace {

constexpr size_t standIns = 20;
/// How many coded documents the examples of one class of a seed count as.
constexpr double seedWeight = 3;
/// A lexicon's best hits stand in for positives.
constexpr size_t lexiconHits = 30;
/// More drop-ins of a class than this add time and nothing else.
constexpr size_t mostDropIns = 1000;

NewSeed seedOf(SeedKind kind, const QString& about, const QByteArray& content)
{
    return {{.kind = kind, .about = about}, content};
}

struct DropIn {
    QString subject;
    QString text;
    bool positive = false;
};

/// The places of up to mostDropIns of each class, evenly spread.
std::vector<size_t> spreadOver(const auto& labelled)
{
    std::array<std::vector<size_t>, 2> classes;
    for (size_t place = 0; const auto& one : labelled)
        classes[one.positive].push_back(place++);
    std::vector<size_t> places;
    for (const std::vector<size_t>& members : classes)
        for (size_t taken = 0, count = std::min(members.size(), mostDropIns); taken < count; ++taken)
            places.push_back(members[taken * members.size() / count]);
    return places;
}

NewSeed seedOf(const std::vector<DropIn>& documents)
{
    constexpr qsizetype mostCharacters = 50'000;
    QJsonArray kept;
    int positives = 0;
    for (const size_t place : spreadOver(documents)) {
        const DropIn& one = documents[place];
        kept << QJsonObject{
            {"subject", one.subject}, {"text", one.text.left(mostCharacters)}, {"positive", one.positive}};
        positives += one.positive ? 1 : 0;
    }
    if (positives == 0)
        throw InputError("None of the drop-in documents is a positive example, so they would seed nothing.");
    return seedOf(SeedKind::DropIns,
                  QString("%1, %2 of them positive").arg(counted(kept.size(), "document"), grouped(positives)),
                  QJsonDocument(kept).toJson(QJsonDocument::Compact));
}

std::vector<DropIn> dropInsOfTable(const QString& path)
{
    const Table table = readTable(path, {"text", "label", "subject"});
    const int text = table.column({"text"});
    const int label = table.column({"label"});
    const int subject = table.column({"subject"});
    if (text < 0 || label < 0)
        throw InputError(QString("%1 needs the columns text and label.").arg(path));
    std::vector<DropIn> documents;
    for (const TableRow& row : table.rows)
        documents.push_back({row.cells.value(subject), row.cells[text], labelIn(path, row, label)});
    return documents;
}

SparseVector vectorOf(const Features& features, const QString& subject, const QString& text)
{
    return features.vector(Document{.metadata = {.subject = subject}, .text = text});
}

NewSeed lexiconOfFile(const MatterState& state, const QString& path)
{
    QStringList terms;
    for (const QList<SearchField> fields = searchFields(state); const Term& term : readListFile(path).terms) {
        try {
            if (usesWorkProduct(parseQuery(term.text, fields)))
                throw InputError(QString("The term %1 depends on coding or scores.").arg(term.text));
        } catch (const QueryError& error) {
            throw InputError(locatedMessage(error, term.text));
        }
        terms << term.text;
    }
    return lexiconSeed(terms);
}

NewSeed dropInSeed(const QString& path, const QString& model, const Monitor& monitor)
{
    if (!QFileInfo(path).isDir())
        return seedOf(dropInsOfTable(path));
    const Matter earlier(path);
    const MatterState state = MatterState::of(earlier, std::make_shared<Snapshot>(earlier.folder(), monitor));
    return dropInsFrom(*state.snapshot, labelsFor(state, rankingTarget(state, model).model));
}

NewSeed portableSeed(const QString& path)
{
    const PortableModel model = readPortableModel(path);
    return seedOf(model.network ? SeedKind::OccurrenceModel : SeedKind::RankingModel,
                  QString("%1, with %2").arg(QFileInfo(path).fileName(), counted(std::ssize(model.words), "word")),
                  bytesOf(model));
}

const Seed* seedInUse(const MatterState& state, const QString& model, SeedKind kind)
{
    const auto found = std::find_if(state.seeds.crbegin(), state.seeds.crend(), [&](const Seed& seed) {
        return !seed.removed && seed.model == model && seed.kind == kind;
    });
    return found == state.seeds.crend() ? nullptr : &*found;
}

QByteArray contentOf(const MatterState& state, const Seed& seed)
{
    return seedContent(Database(state.snapshot->folder().work(), workSchema()), seed.id);
}

} // namespace

NewSeed newSeed(const MatterState& state, const Seed& given, const QString& source, const Monitor& monitor)
{
    if (source.trimmed().isEmpty() && given.kind != SeedKind::Random && given.kind != SeedKind::Description)
        throw InputError("Say where the seed comes from.");
    NewSeed made =
        given.kind == SeedKind::Description ? descriptionSeed(source)
        : given.kind == SeedKind::Lexicon   ? lexiconOfFile(state, source)
        : given.kind == SeedKind::Random
            ? seedOf(SeedKind::Random, QString("Until %1 documents are positive").arg(positivesFromRandomSeeding), {})
        : given.kind == SeedKind::DropIns ? dropInSeed(source, given.model, monitor)
                                          : portableSeed(source);
    made.seed = {0,
                 given.model,
                 made.seed.kind,
                 made.seed.about,
                 made.seed.isFromAnotherMatter() ? given.consent : QString(),
                 given.reviewer};
    if (made.seed.kind == SeedKind::OccurrenceModel && given.model.contains(':'))
        throw InputError("An occurrence model is for a whole field, such as privilege.");
    if (made.seed.kind != SeedKind::Random && made.seed.kind != SeedKind::OccurrenceModel &&
        state.snapshot->count() > 0 &&
        std::ranges::none_of(examplesOf(made, state, monitor.stop), &WeightedExample::positive))
        throw InputError("Nothing in this collection matches it, so it would seed nothing.");
    if (made.seed.kind == SeedKind::DropIns &&
        !Database(state.snapshot->folder().work(), workSchema()).server().isEmpty())
        made.content = standInsFor(made, state, monitor.stop);
    return made;
}

NewSeed descriptionSeed(const QString& text)
{
    if (wordsOf(text).empty())
        throw InputError("Describe what is sought in a sentence or more.");
    return seedOf(SeedKind::Description, text.simplified(), text.toUtf8());
}

NewSeed lexiconSeed(const QStringList& terms)
{
    return seedOf(SeedKind::Lexicon, counted(terms.size(), "term") + ": " + terms.join(", ").left(200),
                  ('(' + terms.join(") OR (") + ')').toUtf8());
}

NewSeed dropInsFrom(const Snapshot& snapshot, std::span<const Label> labels)
{
    std::vector<DropIn> documents;
    for (const Collection collection = snapshot.collection(); const size_t place : spreadOver(labels)) {
        const Document document = collection.document(labels[place].document);
        documents.push_back({document.metadata.subject, document.text, labels[place].positive});
    }
    return seedOf(documents);
}

QByteArray standInsFor(const NewSeed& dropIns, const MatterState& state, const std::stop_token& stop)
{
    const auto examples = std::make_shared<const std::vector<WeightedExample>>(examplesOf(dropIns, state, stop));
    const std::vector<float> scores =
        rankDocuments(state.snapshot->features(), {{}, state.snapshot->documents(), examples}, nullptr, stop).scores;
    std::vector<DocumentNumber> best =
        scores.empty() ? std::vector<DocumentNumber>() : membersOf(state.snapshot->documents());
    std::ranges::stable_sort(best, std::greater(), [&](size_t document) { return scores[document]; });
    QJsonArray numbers;
    for (const DocumentNumber document : std::span(best).first(std::min<size_t>(best.size(), standIns)))
        numbers << document;
    return QJsonDocument(numbers).toJson(QJsonDocument::Compact);
}

QString labelOf(SeedKind kind)
{
    return QStringList{"Description",       "Lexicon",          "Random order",
                       "Drop-in documents", "Portable ranking", "Portable occurrence model"}[int(kind)];
}

std::vector<WeightedExample> examplesOf(const NewSeed& seed, const MatterState& state, const std::stop_token& stop)
{
    const Features& features = state.snapshot->features();
    std::vector<WeightedExample> examples;
    if (seed.seed.kind == SeedKind::Description) {
        examples.push_back({vectorOf(features, {}, QString::fromUtf8(seed.content)), true});
    } else if (seed.seed.kind == SeedKind::Lexicon) {
        for (const DocumentNumber hit :
             findDocuments(state, QString::fromUtf8(seed.content), Order::Relevance, stop).documents)
            if (examples.size() < lexiconHits)
                examples.push_back({features.vector(hit), true});
    } else if (seed.seed.kind == SeedKind::DropIns) {
        for (const QJsonArray documents = QJsonDocument::fromJson(seed.content).array();
             const QJsonValue one : documents)
            if (one.isObject())
                examples.push_back(
                    {vectorOf(features, one["subject"].toString(), one["text"].toString()), one["positive"].toBool()});
            else if (const int standIn = one.toInt(); standIn < state.snapshot->size())
                examples.push_back({features.vector(standIn), true});
    } else if (seed.seed.kind == SeedKind::RankingModel && !seed.content.isEmpty()) {
        examples = examplesOf(portableModelOf(seed.content));
    }

    std::erase_if(examples, [](const WeightedExample& example) { return example.vector.empty(); });
    const auto positives = std::ranges::count(examples, true, &WeightedExample::positive);
    for (WeightedExample& example : examples)
        example.cost = seedWeight / double(example.positive ? positives : std::ssize(examples) - positives);
    return examples;
}

std::shared_ptr<const std::vector<WeightedExample>> seedExamples(const MatterState& state, const QString& model,
                                                                 const std::stop_token& stop)
{
    std::vector<WeightedExample> all;
    for (const Seed& seed : state.seeds)
        if (!seed.removed && seed.model == model)
            std::ranges::move(examplesOf({seed, contentOf(state, seed)}, state, stop), std::back_inserter(all));
    return all.empty() ? nullptr : std::make_shared<const std::vector<WeightedExample>>(std::move(all));
}

std::optional<OccurrenceModel> seededOccurrenceModel(const MatterState& state, const QString& field)
{
    const Seed* seed = seedInUse(state, field, SeedKind::OccurrenceModel);
    const QByteArray content = seed ? contentOf(state, *seed) : QByteArray();
    if (content.isEmpty())
        return std::nullopt;
    PortableModel portable = portableModelOf(content);
    std::unordered_map<std::string, Row> stems;
    for (Row row = blankRow; const PortableWord& word : portable.words)
        stems.try_emplace(stemOf(word.word.toStdString()), ++row);
    const Vocabulary& vocabulary = state.snapshot->index()->vocabulary();
    WordRows rows(vocabulary.size(), blankRow);
    for (WordId word = 0; word < rows.size(); ++word)
        if (const auto known = stems.find(stemOf(vocabulary[word])); known != stems.end())
            rows[word] = known->second;
    return OccurrenceModel::fold(std::move(rows), std::move(*portable.network));
}

std::optional<quint32> randomSeedOf(const MatterState& state, const QString& model)
{
    const Seed* seed = seedInUse(state, model, SeedKind::Random);
    if (!seed || std::ranges::count(labelsFor(state, model), true, &Label::positive) >= positivesFromRandomSeeding)
        return std::nullopt;
    return quint32(seed->time.toMSecsSinceEpoch());
}

} // namespace winnow
