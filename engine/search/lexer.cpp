#include "engine/search/lexer.h"

#include <QRegularExpression>

namespace winnow {
namespace {

using Kind = Lexeme::Kind;

constexpr int distanceLimit = 1'000'000;

bool isQuote(QChar c)
{
    return QStringView(u"\"“”„‟«»″＂").contains(c);
}

std::optional<Proximity> readProximity(const Lexeme& word, bool negated)
{
    static const QRegularExpression form(R"(^(?:(?:w|near)?/(?:(\d+)|(s)|p)|(pre)/(\d+))$)");
    static const QRegularExpression attempt("^(w|near|pre)/");
    const QString text = word.text.toLower();
    const QRegularExpressionMatch parts = form.match(text);
    if (!parts.hasMatch() && text.contains(attempt))
        throw QueryError(
            QString("“%1” needs a distance, as in W/5. To search for it as words, put it in quotes.").arg(word.text),
            word.begin, word.end);
    if (!parts.hasMatch())
        return std::nullopt;

    const QString digits = parts.captured(1) + parts.captured(4);
    if (digits.isEmpty())
        return Proximity{parts.hasCaptured(2) ? Proximity::Unit::Sentence : Proximity::Unit::Paragraph, 0, false,
                         negated};
    const double distance = digits.toDouble();
    if (distance > distanceLimit || digits.size() > 20 || (distance < 1 && !negated))
        throw QueryError(QString("A distance runs from 1, for adjacent words, to %L1.").arg(distanceLimit), word.begin,
                         word.end);
    return Proximity{Proximity::Unit::Words, int(distance), parts.hasCaptured(3), negated};
}

/// Turns a word that starts with a field's name and a colon into that field. "Re: lunch" and "10:30" stay words.
void readField(Lexeme& word, const QString& query, const QList<SearchField>& fields)
{
    static const QRegularExpression form(R"(^([\p{L}_][\w]*):(?!//))", QRegularExpression::UseUnicodePropertiesOption);
    const QRegularExpressionMatch parts = form.match(word.text);
    if (!parts.hasMatch())
        return;
    const qsizetype end = word.begin + parts.capturedEnd();
    if (const auto field = std::ranges::find(fields, parts.captured(1).toLower(), &SearchField::name);
        field != fields.end()) {
        word = {Kind::Field, word.begin, end, parts.captured(), &*field};
    } else if (end < query.size() && !query[end].isSpace()) {
        QStringList names;
        std::ranges::transform(fields, std::back_inserter(names), &SearchField::name);
        throw QueryError(QString("There is no field “%1”; to search for it as words, use quotes. The fields are: %2.")
                             .arg(parts.captured(1), names.join(", ")),
                         word.begin, end);
    }
}

void readOperator(Lexeme& word, std::vector<Lexeme>& before)
{
    static const QHash<QString, Kind> booleans{{"and", Kind::And}, {"or", Kind::Or}, {"not", Kind::Not}};
    word.kind = booleans.value(word.text.toLower(), Kind::Text);
    const Lexeme previous = before.empty() ? Lexeme() : before.back();
    const auto proximity = word.text.contains('/') ? readProximity(word, previous.kind == Kind::Not) : std::nullopt;
    if (!proximity)
        return;

    const bool wasBare = previous.end - previous.begin == previous.text.size();
    if (word.text.startsWith('/') && wasBare && QStringList{"w", "near", "pre"}.contains(previous.text.toLower()))
        throw QueryError(QString("Write “%1%2” without the space.").arg(previous.text, word.text), previous.begin,
                         word.end);
    word.kind = Kind::Near;
    word.proximity = *proximity;
    if (proximity->negated) {
        word.begin = previous.begin;
        word.text = previous.text + ' ' + word.text;
        before.pop_back();
    }
}

} // namespace

std::vector<Lexeme> lex(const QString& query, const QList<SearchField>& fields)
{
    const auto findFrom = [&](qsizetype from, auto isEnd) {
        return std::find_if(query.begin() + from, query.end(), isEnd) - query.begin();
    };
    std::vector<Lexeme> lexemes;
    for (qsizetype at = 0; (at = findFrom(at, [](QChar c) { return !c.isSpace(); })) < query.size();) {
        Lexeme lexeme{Kind::Text, at, at + 1, query[at]};
        if (query[at] == u'(' || query[at] == u')') {
            lexeme.kind = query[at] == u'(' ? Kind::Open : Kind::Close;
        } else if (isQuote(query[at])) {
            lexeme.end = findFrom(at + 1, isQuote) + 1;
            if (lexeme.end > query.size())
                throw QueryError("This quotation mark is never closed.", at, query.size());
            lexeme.text = query.sliced(at + 1, lexeme.end - at - 2);
        } else {
            lexeme.end = findFrom(at, [](QChar c) { return c.isSpace() || c == u'(' || c == u')' || isQuote(c); });
            lexeme.text = query.sliced(at, lexeme.end - at);
            const bool isValue = !lexemes.empty() && lexemes.back().kind == Kind::Field && lexemes.back().end == at;
            if (!isValue && lexeme.text.contains(':'))
                readField(lexeme, query, fields);
            if (!isValue && lexeme.kind == Kind::Text)
                readOperator(lexeme, lexemes);
        }
        at = lexeme.end;
        lexemes.push_back(std::move(lexeme));
    }
    lexemes.push_back({Kind::End, query.size(), query.size()});
    return lexemes;
}

} // namespace winnow
