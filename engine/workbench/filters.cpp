#include "engine/workbench/filters.h"

#include "engine/workbench/learning.h"
#include "engine/workbench/ranges.h"

#include <QRegularExpression>

namespace winnow {
namespace {

using Filter = std::function<Selection(const QString&)>;
using State = std::shared_ptr<const MatterState>;
using Values = std::function<void(const Collection&, const Collection::ValueVisitor&)>;

DocumentSet where(const MatterState& state, const auto& holds)
{
    DocumentSet documents(state.snapshot->size());
    for (DocumentNumber document = 0; document < documents.size(); ++document)
        documents.setBit(document, holds(document));
    return documents;
}

Values valuesOf(Attribute attribute)
{
    return [attribute](const Collection& collection, const auto& visit) { collection.values(attribute, visit); };
}

Selection withValue(const State& state, const Values& values, const std::function<bool(const QString&)>& holds)
{
    return [=] {
        DocumentSet documents(state->snapshot->size());
        values(state->snapshot->collection(), [&](DocumentNumber document, const QString& value) {
            if (document < documents.size() && holds(value))
                documents.setBit(document);
        });
        return documents;
    };
}

/// Matches a phrase anywhere in a value, as a search of the text would.
Filter phraseFilter(const State& state, const Values& values)
{
    return [=](const QString& text) {
        const std::vector<Pattern> phrase = patternsOf(text);
        if (phrase.empty())
            throw InputError("There is no word here to search for.");
        return withValue(state, values, [phrase](const QString& value) { return occursIn(phrase, value); });
    };
}

/// Matches whole ids, so that A-1 does not find.
Filter idFilter(const State& state)
{
    return [=](const QString& text) {
        const QString wild = QRegularExpression::escape(text).replace("\\*", ".*").replace("\\?", ".");
        const QRegularExpression form(QRegularExpression::anchoredPattern(wild),
                                      QRegularExpression::CaseInsensitiveOption);
        if (text.isEmpty() || text.count('*') > 3 || !form.isValid())
            throw InputError("Give an id, with at most three * in it.");
        return withValue(state, valuesOf(Attribute::Id), [form](const QString& id) { return id.contains(form); });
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
        if (!values.contains(wanted))
            throw InputError(QString("%1: takes one of %2.").arg(field.name, values.join(", ")));
        return [=] {
            DocumentSet documents(state->snapshot->size(), wanted == "none");
            for (const Decision& decision : state->coding.standing(field.name))
                if (decision.document < documents.size())
                    documents.setBit(decision.document, wanted == "any" || wanted == decision.choice);
            return documents;
        };
    };
    return {field.name, field.label + " coding; “none” is blank", values, {}, filter, true};
}

template <typename Learn>
Filter scoreFilter(const State& state, Learn learn, const QString& whyNone)
{
    return [=](const QString& text) {
        return [=, range = scoreRange(text)] {
            const auto learned = learn(*state, {});
            if (learned->scores.empty())
                throw InputError(whyNone);
            return where(*state, [&](DocumentNumber document) {
                const auto score = shownScore(learned->scores, document);
                return score && range.contains(*score);
            });
        };
    };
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

QString filterOn(const QString& field, const QString& value)
{
    return field + ":\"" + QString(value).replace(QRegularExpression("[\"“”„‟«»″＂]"), field == "id" ? "?" : " ") + '"';
}

QList<SearchField> searchFields(const MatterState& matter)
{
    const auto state = std::make_shared<const MatterState>(matter);
    QList<SearchField> fields = textFields();
    fields << SearchField{"custodian", "Who held a copy", {}, {}, phraseFilter(state, valuesOf(Attribute::Custodian))}
           << SearchField{"date",
                          "A day, month or year, or a range such as 2001-03..2001-06",
                          {"none"},
                          {},
                          dateFilter(state)}
           << SearchField{"type",
                          "The kind of file",
                          {"email", "text", "html", "other"},
                          {},
                          phraseFilter(state, valuesOf(Attribute::Type))}
           << SearchField{"id", "A document's id", {}, {}, idFilter(state)}
           << SearchField{"exception",
                          "Why it could not be read, or * for any reason",
                          {},
                          {},
                          phraseFilter(state, valuesOf(Attribute::Exception))};
    for (const CodingField& field : state->fields)
        fields << codingField(state, field);
    fields << SearchField{"score",
                          "Likely responsive, such as 80..100",
                          {},
                          {},
                          scoreFilter(state, rankingOf, "There are no scores until a document is coded responsive."),
                          true}
           << SearchField{"privilege_score",
                          "Its best occurrence of a privilege term, such as 80..100",
                          {},
                          {},
                          scoreFilter(state, privilegeOf, "There is not enough privilege coding for scores yet."),
                          true};
    for (const QString& column : state->snapshot ? state->snapshot->propertyNames() : QStringList()) {
        const auto values = [column](const Collection& from, const auto& visit) { from.propertyValues(column, visit); };
        fields << SearchField{fieldNameOf(column, fields),
                              QString("The imported column “%1”").arg(column),
                              {},
                              {},
                              phraseFilter(state, values)};
    }
    return fields;
}

} // namespace winnow
