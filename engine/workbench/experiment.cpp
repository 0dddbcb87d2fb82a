#include "engine/workbench/experiment.h"

#include "engine/repetition/boilerplate.h"
#include "engine/search/parser.h"
#include "engine/terms/list_file.h"
#include "engine/text/yes_no.h"
#include "engine/workbench/filters.h"

#include <QSet>

namespace winnow {
namespace {

std::vector<Query> queriesOf(const MatterState& state, const QStringList& terms)
{
    std::vector<Query> queries;
    for (const QList<SearchField> fields = searchFields(state); const QString& term : terms) {
        try {
            queries.push_back(parseQuery(term, fields));
        } catch (const QueryError& error) {
            throw InputError(locatedMessage(error, term));
        }
        if (usesWorkProduct(queries.back()))
            throw InputError(QString("The term %1 depends on coding or scores.").arg(term));
    }
    return queries;
}

/// The tokens with the word ids of another matter. Words that it lacks get an id that it does not use.
std::vector<Token> translated(Tokens tokens, const Vocabulary& from, const Vocabulary& to)
{
    std::vector<Token> result;
    result.reserve(tokens.size());
    for (const Token token : tokens)
        result.emplace_back(to.find(from[token.word()]).value_or(WordId(to.size())), token.field(),
                            token.breakBefore());
    return result;
}

/// The labelled documents that hold a term, and their labels.
std::pair<std::vector<StudiedDocument>, std::vector<Label>> hitsOf(const LabelledMatter& matter,
                                                                   const QStringList& terms, const Monitor& monitor)
{
    const Matcher matcher(matter.state.snapshot->index(), queriesOf(matter.state, terms), monitor.stop);
    for (size_t term = 0; term < matcher.roots().size(); ++term)
        matcher.root(term); // Throws if it cannot be run.
    Scan scan(matcher, monitor.stop);
    std::vector<StudiedDocument> documents;
    std::vector<Label> labels;
    for (qint64 done = 0; const Label label : matter.labels) {
        throwIfStopped(monitor.stop);
        monitor.report({"Finding occurrences", done++, std::ssize(matter.labels)});
        StudiedDocument document{matcher.index().tokens(label.document), label.positive};
        scan.load(label.document);
        for (size_t term = 0; term < matcher.roots().size(); ++term)
            document.occurrences.push_back(scan.occurrences(term));
        if (!std::ranges::all_of(document.occurrences, &Spans::empty)) {
            documents.push_back(std::move(document));
            labels.push_back(label);
        }
    }
    return {std::move(documents), std::move(labels)};
}

} // namespace

std::vector<int> foldsOf(const Snapshot& snapshot, std::span<const Label> labels)
{
    const Collection collection = snapshot.collection();
    std::vector<FoldMember> members;
    for (const auto [document, positive] : labels) {
        const DocumentNumber top = snapshot.families().top(document);
        const Metadata about = collection.document(top, Collection::Text::Without).metadata;
        members.push_back({snapshot.index()->tokens(document), positive, top, about.subject,
                           about.messageId + ' ' + about.references});
    }
    return foldsOf(members);
}

bool labelIn(const QString& path, const TableRow& row, int column)
{
    if (const std::optional<bool> label = yesOrNo(row.cells[column]))
        return *label;
    throw InputError(QString("%1: the label in row %2, “%3”, is not 1 or 0.")
                         .arg(path, QString::number(row.number), row.cells[column].left(40)));
}

std::vector<Label> readLabels(const Matter& matter, const QString& path, const QString& column)
{
    const Table table = readTable(path, {"id", column});
    const int id = table.column({"id"});
    const int label = table.column({column});
    if (id < 0 || label < 0)
        throw InputError(QString("%1 needs the columns id and %2.").arg(path, column));
    std::vector<Label> labels;
    QSet<DocumentNumber> seen;
    for (const TableRow& row : table.rows) {
        labels.push_back({matter.numberOf(row.cells[id]), labelIn(path, row, label)});
        if (seen.contains(labels.back().document))
            throw InputError(QString("%1: row %2 repeats an id.").arg(path, QString::number(row.number)));
        seen << labels.back().document;
    }
    return labels;
}

QString samplingCaveat(const MatterState& state, std::span<const Label> labels)
{
    QSet<DocumentNumber> documents;
    for (const Label& label : labels)
        documents << label.document;
    if (documents.size() == state.snapshot->count())
        return {};
    for (const Sample& sample : state.samples)
        if (documents == QSet(sample.documents.begin(), sample.documents.end()))
            return QString("The coded documents are random sample %1 (%2), so the figures speak for what it was drawn "
                           "from.")
                .arg(QString::number(sample.id), sample.name);
    return "The coded documents are not a random sample, so the figures may not hold for the rest of the matter.";
}

QStringList readSoundTerms(const MatterState& state, const QString& path)
{
    QStringList terms;
    for (const Term& term : readListFile(path).terms)
        terms << term.text;
    queriesOf(state, terms);
    return terms;
}

Study studyOf(std::span<const LabelledMatter> matters, const QStringList& terms, const Monitor& monitor)
{
    const Snapshot& home = *matters.front().state.snapshot;
    auto [documents, labels] = hitsOf(matters.front(), terms, monitor);
    const Boilerplate boilerplate(*home.index(), monitor.stop);
    for (size_t i = 0; const int fold : foldsOf(home, labels)) {
        StudiedDocument& document = documents[i++];
        document.fold = fold;
        document.boilerplate = boilerplate.passages(document.tokens);
    }

    Study study{terms, {matters.front().name}, std::move(documents), {home.index()}};
    for (const LabelledMatter& other : matters.subspan(1)) {
        for (auto hits = hitsOf(other, terms, monitor); StudiedDocument & document : hits.first) {
            const auto tokens = std::make_shared<const std::vector<Token>>(
                translated(document.tokens, other.state.snapshot->index()->vocabulary(), home.index()->vocabulary()));
            document.tokens = *tokens;
            document.matter = int(study.matters.size());
            study.documents.push_back(std::move(document));
            study.owners.push_back(tokens);
        }
        study.matters << other.name;
    }
    return study;
}

} // namespace winnow
