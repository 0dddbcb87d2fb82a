#include "engine/search/query.h"

namespace winnow {
namespace {

QString operatorOf(const Proximity& proximity)
{
    const QString negation = proximity.negated ? "NOT " : "";
    if (proximity.unit == Proximity::Unit::Words)
        return negation + (proximity.ordered ? "PRE/" : "W/") + QString::number(proximity.distance);
    return negation + (proximity.unit == Proximity::Unit::Sentence ? "/s" : "/p");
}

QString leafOf(const Query& query, const QString& text)
{
    const auto isPlain = [](QChar c) {
        return c.isLetterOrNumber() || c.isMark() || QStringView(u"*?=%~_.-@").contains(c);
    };
    const bool bare = !text.isEmpty() && std::ranges::all_of(text, isPlain) &&
                      !QStringList{"and", "or", "not", "w", "near", "pre"}.contains(text.toLower());
    return (query.field ? query.field->name + ':' : QString()) + (bare ? text : '"' + text + '"');
}

/// A phrase's words as they are searched for. A few letters fold to what reads as two words, as "ŀ" does to "l·", and
/// then the phrase is given as it was typed.
QString spellingOf(const Query& phrase)
{
    QStringList words;
    for (const Pattern& word : phrase.words) {
        words << QString::fromStdString(word.text());
        if (Tokenizer again(words.last(), patternMarks); !again.next() || again.word() != word.text())
            return phrase.value;
    }
    return words.join(' ');
}

} // namespace

QList<SearchField> textFields()
{
    return {{"subject", "The subject line", {}, Field::Subject},
            {"from", "The sender", {}, Field::From},
            {"to", "The To line", {}, Field::To},
            {"cc", "The Cc line", {}, Field::Cc},
            {"bcc", "The Bcc line", {}, Field::Bcc},
            {"filename", "The name of the file or attachment", {}, Field::FileName},
            {"body", "The text, without the header", {}, Field::Body}};
}

QString describe(const Query& query)
{
    QStringList parts;
    for (const Query& operand : query.operands) {
        const bool bare =
            operand.operands.empty() || (operand.kind == Query::Kind::Not && query.kind == Query::Kind::And);
        parts << (bare ? describe(operand) : '(' + describe(operand) + ')');
    }
    switch (query.kind) {
    case Query::Kind::Phrase:
        return leafOf(query, spellingOf(query));
    case Query::Kind::Filter:
        return leafOf(query, query.value);
    case Query::Kind::Not:
        return "NOT " + parts.first();
    case Query::Kind::Near:
        return parts.join(' ' + operatorOf(query.proximity) + ' ');
    default:
        return parts.join(query.kind == Query::Kind::And ? " AND " : " OR ");
    }
}

QString locatedMessage(const QueryError& error, const QString& text)
{
    const QString part = text.mid(error.begin, std::min<qsizetype>(error.end - error.begin, 40));
    return part.isEmpty()
               ? error.message()
               : QString("At character %1, “%2”: %3").arg(QString::number(error.begin + 1), part, error.message());
}

bool usesWorkProduct(const Query& query)
{
    return (query.field && query.field->isWorkProduct) || std::ranges::any_of(query.operands, usesWorkProduct);
}

} // namespace winnow
