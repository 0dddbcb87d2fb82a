#include "engine/workbench/seeding.h"

#include "engine/review/portable.h"
#include "engine/text/file.h"
#include "engine/text/table.h"
#include "engine/workbench/experiment.h"
#include "engine/workbench/lookups.h"
#include "engine/workbench/rankings.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace winnow {
namespace {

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

} // namespace

NewSeed newSeed(const MatterState& state, const Seed& given, const QString& source, const Monitor& monitor)
{
    if (source.trimmed().isEmpty() && given.kind != SeedKind::Random && given.kind != SeedKind::Description)
        throw InputError("Say where the seed comes from.");
    NewSeed made =
        given.kind == SeedKind::Description ? descriptionSeed(source)
        : given.kind == SeedKind::Lexicon   ? lexiconSeed(readSoundTerms(state, source))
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
    if (made.seed.kind == SeedKind::DropIns && !workOf(*state.snapshot).server().isEmpty())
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

QString labelOf(SeedKind kind)
{
    return QStringList{"Description",       "Lexicon",          "Random order",
                       "Drop-in documents", "Portable ranking", "Portable occurrence model"}[int(kind)];
}

} // namespace winnow
