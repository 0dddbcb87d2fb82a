#include "engine/workbench/scoring.h"

#include "engine/intake/digest.h"
#include "engine/occurrence/fusion.h"
#include "engine/occurrence/packing.h"
#include "engine/occurrence/profile.h"
#include "engine/search/parser.h"
#include "engine/text/file.h"
#include "engine/text/parallel.h"
#include "engine/workbench/filters.h"
#include "engine/workbench/kept.h"
#include "engine/workbench/role_marks.h"
#include "engine/workbench/seal.h"
#include "engine/workbench/seeding.h"

#include <set>

namespace winnow {

struct ScoringGround {
    std::weak_ptr<const Snapshot> snapshot; ///< The collection means nothing once this has gone.
    QStringList terms;
    PeopleMarks peopleMarks;
    Uncoded collection;
};

namespace {

/// Changes with the way that vectors or networks are learned, so that old ones are never used.
const QByteArray method = "1";

/// By document: where any of the terms occurs, in order.
using TermSpans = std::vector<std::vector<Span>>;

TermSpans findTerms(const MatterState& state, const QStringList& terms, const std::stop_token& stop)
{
    const Matcher matcher(state.snapshot->index(), parseTerms(terms, searchFields(state)), stop);
    const std::vector<Hits> hits = countHits(matcher, state.snapshot->documents(), stop);

    TermSpans found(size_t(state.snapshot->size()));
    Scan scan(matcher, stop);
    for (DocumentNumber document = 0; std::vector<Span> & spans : found) {
        for (size_t term = 0, loads = 0; term < hits.size(); ++term) {
            if (!hits[term].error.isEmpty() || !hits[term].documents.testBit(document))
                continue;
            if (loads++ == 0)
                scan.load(document);
            std::ranges::copy(scan.occurrences(term), std::back_inserter(spans));
        }
        normalize(spans);
        spans.shrink_to_fit();
        ++document;
    }
    return found;
}

/// Those kept in derived/, until the collection has grown by a quarter.
WordVectors wordVectorsOf(const MatterState& state, const std::stop_token& stop)
{
    const QString name = "word-vectors";
    const Index& index = *state.snapshot->index();
    WordVectors vectors;
    if (std::vector<int> size; unpack(keptDerived(state.snapshot->folder(), name, method).toStdString(), vectors.rows,
                                      vectors.embedding, vectors.rarity, size) &&
                               index.size() <= size.at(0) + size.at(0) / 4) {
        vectors.documents = size.at(0);
        return vectors;
    }
    std::vector<Tokens> documents;
    for (DocumentNumber document = 0; document < index.size(); ++document)
        documents.push_back(index.tokens(document));
    vectors = learnWordVectors(documents, index.vocabulary(), stop);
    keepDerived(state.snapshot->folder(), name, method,
                QByteArray::fromStdString(
                    pack(vectors.rows, vectors.embedding, vectors.rarity, std::vector{vectors.documents})));
    return vectors;
}

std::vector<float> topicScalesOf(const Snapshot& snapshot, const WordVectors& vectors, const std::stop_token& stop)
{
    std::vector<float> scales;
    const auto make = [&] {
        scales.resize(size_t(snapshot.size()));
        forEachOnAllCores(scales.size(), [&](size_t document) {
            throwIfStopped(stop);
            scales[document] = topicScaleOf(snapshot.index()->tokens(DocumentNumber(document)), vectors);
        });
    };
    const QByteArray key = method + QString(" %1 %2").arg(vectors.documents).arg(snapshot.size()).toUtf8();
    keptOrMade(snapshot.folder(), "topic-scales", key, make, scales);
    return scales;
}

Uncoded uncodedOf(const MatterState& state, const QStringList& terms, const std::stop_token& stop)
{
    const Snapshot& snapshot = *state.snapshot;
    TermSpans occurrences = findTerms(state, terms, stop);
    WordVectors vectors = wordVectorsOf(state, stop);
    std::vector<float> scales = topicScalesOf(snapshot, vectors, stop);
    return {*snapshot.index(),  snapshot.features(), snapshot.families(),
            std::move(vectors), std::move(scales),   std::move(occurrences)};
}

/// That of the state's own scores, if it still holds.
std::shared_ptr<const ScoringGround> groundFor(const MatterState& state, const QString& field,
                                               const std::stop_token& stop)
{
    const QStringList terms = termsOf(state, field);
    if (const auto before = state.scores.value(field);
        before && before->ground && before->ground->snapshot.lock() == state.snapshot &&
        before->ground->terms == terms && before->ground->peopleMarks == state.peopleMarks)
        return before->ground;
    Uncoded collection = uncodedOf(state, terms, stop);
    if (field == privilegeField)
        collection.signs = roleSignsOf(state, stop);
    return std::make_shared<ScoringGround>(
        ScoringGround{state.snapshot, terms, state.peopleMarks, std::move(collection)});
}

/// Each mark becomes a lesson of its own, and a document's label no longer speaks for an occurrence marked otherwise.
void addMarks(std::vector<CodedOccurrences>& lessons, std::span<const MarkedOccurrence> marks, const Index& index)
{
    for (const MarkedOccurrence& mark : marks) {
        const Tokens tokens = mark.document < index.size() ? index.tokens(mark.document) : Tokens();
        if (mark.span.first < 0 || mark.span.first > mark.span.last || mark.span.last >= std::ssize(tokens))
            continue;
        for (CodedOccurrences& lesson : lessons)
            if (lesson.tokens.data() == tokens.data() && lesson.positive != mark.positive &&
                lesson.occurrences.size() > 1)
                std::erase(lesson.occurrences, mark.span);
        lessons.push_back({tokens, {mark.span}, mark.positive, reviewersMark});
    }
}

/// Differs whenever the network's training would.
QByteArray keyOf(std::span<const CodedOccurrences> lessons, const Uncoded& collection)
{
    std::vector<qint64> facts{collection.vectors.documents};
    for (const auto& [tokens, occurrences, positive, heldOutFrom] : lessons) {
        const qint64 start = tokens.data() - collection.index.tokens(0).data();
        facts.insert(facts.end(), {start, positive, heldOutFrom, std::ssize(occurrences)});
        for (const Span occurrence : occurrences)
            facts.insert(facts.end(), {occurrence.first, occurrence.last});
    }
    return digestOfAll({method, QByteArray::fromStdString(pack(facts))});
}

/// Says which coding, which lessons and which size of collection a model's scores come from.
QString nameOf(const FieldScores& scores, std::span<const Label> labels, const QByteArray& key, int documents)
{
    QByteArray coding = QByteArray::number(documents) + ':';
    for (const auto [document, positive] : labels)
        coding += QByteArray::number(document) + (positive ? '+' : '-');
    return QString("model %1 (%2 positive, %3 negative)")
        .arg(digestOfAll({key, coding}).toHex().left(6), grouped(scores.positive), grouped(scores.negative));
}

/// The labels of documents that have words: nothing can be learned from the rest.
std::vector<Label> withWords(std::vector<Label> labels, const MatterState& state)
{
    std::erase_if(labels, [&](const Label& label) { return state.snapshot->index()->tokens(label.document).empty(); });
    return labels;
}

/// Until a field has enough coding, a portable model scores its occurrences, and documents by those alone.
void scoreFromSeed(FieldScores& scores, const MatterState& state, const std::stop_token& stop)
{
    scores.model = seededOccurrenceModel(state, scores.field);
    if (!scores.model)
        return;
    scores.name = "a portable model (from another matter)";
    for (DocumentNumber document = 0;
         const std::vector<Span>& spans : findTerms(state, termsOf(state, scores.field), stop)) {
        const Tokens tokens = state.snapshot->index()->tokens(document++);
        scores.scores.push_back(spans.empty() ? -1 : logistic(windowsLogOdds(*scores.model, tokens, spans)));
    }
}

} // namespace

QStringList termsOf(const MatterState& state, const QString& field)
{
    const auto isUsable = [fields = searchFields(state)](const Term& term) {
        try {
            return term.enabled && !usesWorkProduct(parseQuery(term.text, fields));
        } catch (const QueryError&) {
            return false;
        }
    };
    QStringList terms = field == privilegeField ? privilegeTerms : QStringList();
    for (const TermList& list : state.lists)
        for (const Term& term : list.terms)
            if (list.field == field && isUsable(term))
                terms << term.text;
    terms.removeDuplicates();
    return terms;
}

std::shared_ptr<const FieldScores> learnScores(const MatterState& state, const QString& field,
                                               std::span<const MarkedOccurrence> marks, const std::stop_token& stop)
{
    const std::vector<Label> labels = withWords(state.labels(field), state);
    auto learned = std::make_shared<FieldScores>(FieldScores{field});
    learned->positive = int(std::ranges::count(labels, true, &Label::positive));
    learned->negative = int(labels.size()) - learned->positive;
    if (std::min(learned->positive, learned->negative) < examplesNeeded) {
        scoreFromSeed(*learned, state, stop);
        return learned;
    }

    learned->ground = groundFor(state, field, stop);
    const Uncoded& collection = learned->ground->collection;
    std::vector<CodedOccurrences> lessons = lessonsOf(collection, labels);
    addMarks(lessons, marks, collection.index);
    const QByteArray key = keyOf(lessons, collection);
    const QString file = safeFileName(field) + ".model";
    learned->model = OccurrenceModel::load(keptDerived(state.snapshot->folder(), file, key));
    if (!learned->model) {
        learned->model = trainOccurrenceModel(lessons, collection.vectors, stop);
        keepDerived(state.snapshot->folder(), file, key, learned->model->save());
    }
    learned->scores = fusedScores(collection, labels, *learned->model, stop);
    learned->name = nameOf(*learned, labels,
                           collection.signs.empty() ? key : key + QByteArray::fromStdString(pack(collection.signs)),
                           collection.index.size());
    return learned;
}

QString whatIsNeeded(const FieldScores& scores, const CodingField& field)
{
    const QString kind = field.name == privilegeField ? "privileged" : field.label.toLower();
    QStringList needs;
    if (scores.positive < examplesNeeded)
        needs << QString("%1 more as %2").arg(examplesNeeded - scores.positive).arg(kind);
    if (scores.negative < examplesNeeded)
        needs << QString("%1 more as not %2").arg(examplesNeeded - scores.negative).arg(kind);
    return needs.isEmpty() ? QString() : QString("Not scored yet. Code %1.").arg(needs.join(" and "));
}

std::vector<HeldOut> crossValidate(const MatterState& state, const QStringList& terms, std::span<const Label> labels,
                                   std::span<const int> folds, const std::stop_token& stop)
{
    Uncoded collection = uncodedOf(state, terms, stop);
    collection.signs = roleSignsOf(state, stop);
    std::vector<HeldOut> results(labels.size());
    for (const int fold : std::set(folds.begin(), folds.end())) {
        std::vector<Label> others;
        for (size_t i = 0; i < labels.size(); ++i)
            if (folds[i] != fold)
                others.push_back(labels[i]);
        others = withWords(std::move(others), state);
        if (std::ranges::all_of(others, &Label::positive) || std::ranges::none_of(others, &Label::positive))
            throw InputError(QString("The folds other than %1 need documents of both kinds.").arg(fold));
        const OccurrenceModel model = trainOccurrenceModel(lessonsOf(collection, others), collection.vectors, stop);
        const std::vector<float> scores = fusedScores(collection, others, model, stop);
        for (size_t i = 0; i < labels.size(); ++i) {
            if (folds[i] != fold)
                continue;
            const DocumentNumber document = labels[i].document;
            results[i] = {.document = document, .combined = scores[size_t(document)]};
            if (const std::vector<Span>& spans = collection.occurrences[size_t(document)]; !spans.empty())
                results[i].windows = logistic(windowsLogOdds(model, collection.index.tokens(document), spans));
        }
    }
    return results;
}

} // namespace winnow
