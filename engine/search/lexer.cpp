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

bool isApostrophe(QChar c)
{
    return QStringView(u"'‘’").contains(c);
}

bool isParenthesis(QChar c)
{
    return QStringView(u"()（）").contains(c);
}

bool isSpace(QChar c)
{
    return c.isSpace() || c == u'\u200B';
}

/// Pasted text carries soft hyphens, direction marks and byte order marks that its author never saw.
bool isInvisible(QChar c)
{
    return c.category() == QChar::Other_Format;
}

/// Where the quotation that starts at `begin` ends, if one does. Single marks that do not pair up around words are
/// apostrophes, as in '90s and attorneys'.
std::optional<qsizetype> quotationEnd(const QString& query, qsizetype begin)
{
    if (isQuote(query[begin])) {
        const auto close = std::find_if(query.begin() + begin + 1, query.end(), isQuote);
        if (close == query.end())
            throw QueryError("This quotation mark is never closed.", begin, query.size());
        return close - query.begin() + 1;
    }
    const auto isInWord = [&](qsizetype at) { return at < query.size() && query[at].isLetterOrNumber(); };
    if (!isApostrophe(query[begin]) || begin + 1 == query.size() || query[begin + 1].isDigit())
        return std::nullopt;
    for (qsizetype at = begin + 1; at < query.size() && !isQuote(query[at]); ++at)
        if (isApostrophe(query[at]) && !(isInWord(at - 1) && isInWord(at + 1)))
            return isInWord(at + 1) ? std::nullopt : std::optional(at + 1);
    return std::nullopt;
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
    static const QRegularExpression form(R"(^([\p{L}_][\w\p{M}]*):(?!//))",
                                         QRegularExpression::UseUnicodePropertiesOption);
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
    word.text.removeIf(isInvisible);
    word.kind = booleans.value(word.text.toLower(), Kind::Text);
    const Lexeme previous = before.empty() ? Lexeme() : before.back();
    const auto proximity = word.text.contains('/') ? readProximity(word, previous.kind == Kind::Not) : std::nullopt;
    if (!proximity)
        return;

    if (word.text.startsWith('/') && !previous.quoted &&
        QStringList{"w", "near", "pre"}.contains(previous.text.toLower()))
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
    const auto isShown = [](QChar c) { return !isSpace(c) && !isInvisible(c); };
    std::vector<Lexeme> lexemes;
    for (qsizetype at = 0; (at = findFrom(at, isShown)) < query.size();) {
        Lexeme lexeme{Kind::Text, at, at + 1, query[at]};
        if (isParenthesis(query[at])) {
            lexeme.kind = query[at] == u'(' || query[at] == u'（' ? Kind::Open : Kind::Close;
        } else if (const auto end = quotationEnd(query, at)) {
            lexeme = {.kind = Kind::Text,
                      .begin = at,
                      .end = *end,
                      .text = query.sliced(at + 1, *end - at - 2),
                      .quoted = true};
        } else {
            lexeme.end = findFrom(at, [](QChar c) { return isSpace(c) || isParenthesis(c) || isQuote(c); });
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
