#include "engine/workbench/filters.h"

#include "engine/search/parser.h"
#include "engine/workbench/learning.h"
#include "engine/workbench/passage_search.h"
#include "engine/workbench/produced_fields.h"
#include "engine/workbench/ranges.h"
#include "engine/workbench/rankings.h"
#include "engine/workbench/structure_fields.h"

#include <QRegularExpression>

namespace winnow {
namespace {

using Filter = std::function<Selection(const QString&)>;
using State = std::shared_ptr<const MatterState>;

DocumentSet where(const MatterState& state, const auto& holds)
{
    DocumentSet documents(state.snapshot->size());
    for (DocumentNumber document = 0; document < documents.size(); ++document)
        documents.setBit(document, holds(document));
    return documents;
}

/// Matches a phrase anywhere in a value, as a search of the text would.
std::function<bool(const QString&)> phraseTest(const QString& text)
{
    const std::vector<Pattern> phrase = patternsOf(text);
    if (phrase.empty())
        throw InputError("There is no word here to search for.");
    return [phrase](const QString& value) { return occursIn(phrase, value); };
}

Filter attributeFilter(const State& state, Attribute attribute)
{
    return [=](const QString& text) {
        return [=, holds = phraseTest(text)] {
            DocumentSet documents(state->snapshot->size());
            for (const DocumentGroup& group : state->snapshot->groups(attribute))
                if (holds(group.name))
                    documents |= setOf(group.documents, documents.size());
            return documents;
        };
    };
}

Filter columnFilter(const State& state, const QStringList& columns)
{
    return [=](const QString& text) {
        return [=, holds = phraseTest(text)] {
            DocumentSet documents(state->snapshot->size());
            for (const Collection collection = state->snapshot->collection(); const QString& column : columns)
                collection.propertyValues(column, [&](DocumentNumber document, const QString& value) {
                    if (document < documents.size() && holds(value))
                        documents.setBit(document);
                });
            return documents;
        };
    };
}

/// Matches whole ids, so that A-1 does not find.
Filter idFilter(const State& state)
{
    return [=](const QString& text) {
        if (text.isEmpty() || text.size() > 1000 || text.count('*') > 3)
            throw InputError("Give one id, with at most three * in it.");
        return [state, id = text.toLower()] {
            const QMultiHash<QString, DocumentNumber>& ids = state->snapshot->ids();
            QList<DocumentNumber> found = ids.values(id);
            if (id.contains('*') || id.contains('?')) {
                const QRegularExpression form(QRegularExpression::anchoredPattern(
                    QRegularExpression::escape(id).replace("\\*", ".*").replace("\\?", ".")));
                for (const auto& [other, document] : ids.asKeyValueRange())
                    if (other.contains(form))
                        found << document;
            }
            return setOf(found, state->snapshot->size());
        };
    };
}

Filter dateFilter(const State& state)
{
    return [=](const QString& text) {
        const auto range = text.toLower() == "none" ? std::nullopt : std::optional(dateRange(text, state->zone));
        return [=] {
            return where(*state, [&range, &dates = state->snapshot->familyDates()](size_t document) {
                return range ? dates[document] && range->contains(*dates[document]) : !dates[document];
            });
        };
    };
}

SearchField codingField(const State& state, const CodingField& field)
{
    const QStringList values = field.choiceNames() << "any" << "none";
    const auto filter = [=](const QString& text) {
        const QString wanted = text.toLower();
        const bool isWords = !values.contains(wanted);
        if (isWords && field.kind != FieldKind::Text)
            throw InputError(QString("%1: takes one of %2.").arg(field.name, values.join(", ")));
        const auto has = [wanted](const QString& value) {
            return wanted == "any" || (wanted != "none" && choicesIn(value).contains(wanted));
        };
        return [=, holds = isWords ? phraseTest(text) : has] {
            return where(*state, [&](DocumentNumber document) {
                const Decision* decision = state->coding.latest(document, field.name);
                return decision && !decision->choice.isEmpty() ? holds(decision->choice) : wanted == "none";
            });
        };
    };
    return {field.name, field.label + " coding; “none” is blank", values, {}, filter, true};
}

template <typename Learn>
Filter scoreFilter(const State& state, Learn learn, const QString& whyNone)
{
    return [=](const QString& text) {
        return [=, range = scoreRange(text)] {
            const auto learned = learn(*state);
            if (learned->scores.empty())
                throw InputError(whyNone);
            return where(*state, [&range, &scores = learned->scores](size_t document) {
                return document < scores.size() && range.contains(scoreUnits(scores[document]));
            });
        };
    };
}

Filter hasFilter(const State& state)
{
    return [=](const QString& text) {
        if (text.toLower() != "words")
            throw InputError("has: takes the value words.");
        return [state] { return state->snapshot->features().withWords(); };
    };
}

Filter sampleFilter(const State& state)
{
    return [=](const QString& text) {
        const auto sample = std::ranges::find(state->samples, text.toInt(), &Sample::id);
        if (sample == state->samples.end())
            throw InputError(QString("There is no sample %1.").arg(text));
        return [state, drawn = sample->documents] { return setOf(drawn, state->snapshot->size()); };
    };
}

/// An imported column may hold an earlier review's coding or notes under any name, so only plain metadata is not.
bool isPlainMetadata(const QString& column)
{
    static const QRegularExpression metadata(
        "bates|attach|date|time|path|folder|file|md5|sha|hash|author|title|size|page|extension|source|volume");
    return column.contains(metadata) && !soundsLikeWorkProduct(column);
}

/// "Bates Range" is searched as bates_range:, and a column whose name is taken, such as "Score", as imported_score:.
QString fieldNameOf(const QString& column, const QList<SearchField>& taken)
{
    QStringList words;
    for (const std::string& word : wordsOf(column))
        words << QString::fromStdString(word);
    QString name = words.join('_');
    while (name.isEmpty() || name[0].isDigit() || std::ranges::count(taken, name, &SearchField::name) > 0)
        name.prepend("imported_");
    return name;
}

} // namespace

std::vector<Query> parseTerms(const QStringList& terms, const QList<SearchField>& fields)
{
    std::vector<Query> queries;
    for (const QString& term : terms)
        queries.push_back(parseQuery(term, fields));
    return queries;
}

bool soundsLikeWorkProduct(const QString& name)
{
    static const QRegularExpression words("respon|relevan|priv|cod(e|ing)|tag|issue|hot|note|comment|remark|score|rank|"
                                          "review|sample|work|designat|attorney|withh|redact|confiden",
                                          QRegularExpression::CaseInsensitiveOption);
    return name.contains(words);
}

QList<SearchField> searchFields(const MatterState& matter)
{
    const auto state = std::make_shared<const MatterState>(matter);
    QList<SearchField> fields = textFields();
    fields << SearchField{"custodian", "Who held a copy", {}, {}, attributeFilter(state, Attribute::Custodian)}
           << SearchField{"date",
                          "A day, month or year, or a range such as 2001-03..2001-06",
                          {"none"},
                          {},
                          dateFilter(state)}
           << SearchField{"type",
                          "The kind of file",
                          {"email", "text", "html", "other"},
                          {},
                          attributeFilter(state, Attribute::Type)}
           << SearchField{"id", "A document's id", {}, {}, idFilter(state)}
           << SearchField{"has",
                          "has:words finds those with a word in the subject or body",
                          {"words"},
                          {},
                          hasFilter(state)}
           << SearchField{"exception",
                          "Why it could not be read, or * for any reason",
                          {},
                          {},
                          attributeFilter(state, Attribute::Exception)};
    fields << structureFields(state) << producedFields(state);
    for (const CodingField& field : state->fields)
        fields << codingField(state, field);
    const auto ranking = [](const MatterState& of) { return rankingOf(of, responsiveField); };
    fields << SearchField{"score",
                          "The queue's score, such as 80..100",
                          {},
                          {},
                          scoreFilter(state, ranking, "There are no scores until a document is coded responsive."),
                          true};
    for (const CodingField& field : state->fields) {
        if (!field.isLearnable())
            continue;
        const auto scores = [name = field.name](const MatterState& of) { return scoresOf(of, name); };
        fields << SearchField{
            field.name + "_score",
            "How likely it is to be " + field.positiveWord() + ", such as 80..100",
            {},
            {},
            scoreFilter(state, scores,
                        QString("There is not enough %1 coding for scores yet.").arg(field.label.toLower())),
            true};
    }
    fields << SearchField{"sample", "A random sample, by its number", {}, {}, sampleFilter(state), true}
           << passageNotesField(state);
    QMap<QString, QStringList> columns; // Load files may spell one column in several ways.
    for (const QString& column : state->snapshot ? state->snapshot->propertyNames() : QStringList())
        columns[fieldNameOf(column, fields)] << column;
    for (const auto& [name, spellings] : columns.asKeyValueRange())
        fields << SearchField{name,
                              QString("The imported column “%1”").arg(spellings.first()),
                              {},
                              {},
                              columnFilter(state, spellings),
                              !isPlainMetadata(name)};
    return fields;
}

} // namespace winnow
