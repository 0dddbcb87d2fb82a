#include "engine/search/parser.h"

#include "engine/search/lexer.h"

namespace winnow {
namespace {

using Is = Lexeme::Kind;
using Kind = Query::Kind;

[[noreturn]] void refuse(const QString& why, const auto& where)
{
    throw QueryError(why, where.begin, where.end);
}

int heightOf(const Query& query)
{
    int height = 0;
    for (const Query& operand : query.operands)
        height = std::max(height, heightOf(operand) + 1);
    return height;
}

/// Joins operands with AND or OR, taking in those that are joined the same way themselves.
Query joined(Kind kind, std::vector<Query> operands)
{
    if (operands.size() == 1)
        return std::move(operands.front());
    Query query{.kind = kind, .begin = operands.front().begin, .end = operands.back().end};
    for (Query& operand : operands) {
        if (operand.kind == kind)
            std::ranges::move(operand.operands, std::back_inserter(query.operands));
        else
            query.operands.push_back(std::move(operand));
    }
    return query;
}

/// Proximity needs things that have a place in the text.
void checkPositional(const Query& query, bool mayBeGroup)
{
    if (query.kind == Kind::Filter)
        refuse(QString("%1: is not part of the text, so nothing can be near it.").arg(query.field->name), query);
    if (query.kind == Kind::Not)
        refuse("NOT cannot stand inside proximity. To exclude nearby words, write: a NOT W/5 b.", query);
    if (query.kind == Kind::And && !mayBeGroup)
        refuse("An AND group can be only one whole side of a proximity, and not the left side of NOT W/N.", query);
    if (query.kind != Kind::Near)
        for (const Query& operand : query.operands)
            checkPositional(operand, false);
}

/// From loosest to tightest: AND, OR, NOT, proximity, phrase.
class Parser {
public:
    Parser(const QString& text, const QList<SearchField>& fields) : m_text(text), m_lexemes(lex(text, fields)) {}

    Query whole()
    {
        if (peek().kind == Is::End)
            refuse("The search is empty.", peek());
        Query query = conjunction();
        if (peek().kind != Is::End)
            refuse("This parenthesis was never opened.", peek());
        return query;
    }

private:
    const Lexeme& peek() const { return m_lexemes[m_next]; }
    const Lexeme& previous() const { return m_lexemes[m_next - 1]; }

    bool take(Is kind)
    {
        const bool found = peek().kind == kind;
        m_next += found ? 1 : 0;
        return found;
    }

    static void checkDepth(int depth, const auto& where)
    {
        if (depth > queryDepthLimit)
            refuse(QString("A search can be nested at most %1 deep.").arg(queryDepthLimit), where);
    }

    Query conjunction()
    {
        std::vector<Query> operands;
        operands.push_back(disjunction());
        while (peek().kind != Is::End && peek().kind != Is::Close) {
            // AND goes without saying in "a NOT b", and beside a field.
            const bool implied = peek().kind == Is::Not || peek().kind == Is::Field || m_fieldEnd == m_next;
            if (!take(Is::And) && !implied)
                refuse("AND, OR or a distance such as W/5 is needed before this.", peek());
            operands.push_back(disjunction());
        }
        return joined(Kind::And, std::move(operands));
    }

    Query disjunction()
    {
        std::vector<Query> operands;
        std::vector<bool> bare; // Whether each is a NOT or a proximity with no parentheses around it.
        do {
            const bool negated = peek().kind == Is::Not;
            operands.push_back(negation());
            bare.push_back(negated || m_nearEnd == m_next);
        } while (take(Is::Or));

        for (size_t i = 0; i < operands.size() && operands.size() > 1; ++i)
            if (bare[i] && (operands[i].kind == Kind::Near || i + 1 < operands.size()))
                refuseAmbiguous(operands, i);
        return joined(Kind::Or, std::move(operands));
    }

    /// "a OR b W/5 c" and "NOT a OR b" are written by people who mean either grouping.
    [[noreturn]] void refuseAmbiguous(const std::vector<Query>& operands, size_t culprit) const
    {
        const auto grouped = [this](qsizetype begin, qsizetype end) {
            return QString(m_text).insert(end, ')').insert(begin, '(');
        };
        const Query& inner = operands[culprit];
        const QStringList readings{culprit > 0 && inner.kind == Kind::Near
                                       ? grouped(operands.front().begin, inner.operands.front().end)
                                       : grouped(inner.operands.back().begin, operands.back().end),
                                   grouped(inner.begin, inner.end)};
        throw QueryError(
            QString("This can be read in two ways. Write either “%1” or “%2”.").arg(readings[0], readings[1]),
            operands.front().begin, operands.back().end, readings);
    }

    Query negation()
    {
        if (!take(Is::Not))
            return proximity();
        Query query{.kind = Kind::Not, .begin = previous().begin};
        checkDepth(++m_depth, previous());
        query.operands.push_back(negation());
        --m_depth;
        query.end = previous().end;
        return query;
    }

    Query proximity()
    {
        Query left = primary();
        while (take(Is::Near)) {
            Query near{.kind = Kind::Near, .proximity = previous().proximity, .begin = left.begin};
            Query right = primary();
            checkPositional(left, !near.proximity.negated);
            checkPositional(right, left.kind != Kind::And);
            near.end = right.end;
            near.operands.push_back(std::move(left));
            near.operands.push_back(std::move(right));
            checkDepth(heightOf(near), near);
            left = std::move(near);
            m_nearEnd = m_next;
        }
        return left;
    }

    Query primary()
    {
        if (take(Is::Field))
            return fielded();
        if (take(Is::Open))
            return group();
        if (peek().kind == Is::Text)
            return leaf(false);
        if (m_next > 0)
            refuse(QString("Something to search for is needed after “%1”.").arg(previous().text), previous());
        refuse(QString("Something to search for is needed before “%1”.").arg(peek().text), peek());
    }

    Query group()
    {
        const Lexeme& open = previous();
        checkDepth(++m_depth, open);
        Query query = conjunction();
        --m_depth;
        if (!take(Is::Close))
            refuse("This parenthesis is never closed.", open);
        query.begin = open.begin;
        query.end = previous().end;
        return query;
    }

    Query fielded()
    {
        const Lexeme& name = previous();
        if (m_field)
            refuse(QString("%1: cannot stand inside %2:.").arg(name.field->name, m_field->name), name);
        m_field = name.field;
        Query query = peek().kind == Is::Text ? leaf(true) : primary();
        m_field = nullptr;
        m_fieldEnd = m_next;
        query.begin = name.begin;
        return query;
    }

    /// A phrase or a filter's value: one lexeme after a field's name, otherwise all that stand together.
    Query leaf(bool single)
    {
        Query query{.begin = peek().begin};
        QStringList parts;
        while ((!single || parts.isEmpty()) && take(Is::Text))
            parts << previous().text;
        query.end = previous().end;
        query.field = m_field ? std::optional(*m_field) : std::nullopt;
        try {
            if (m_field && m_field->filter) {
                query.kind = Kind::Filter;
                query.value = parts.join(' ').trimmed();
                query.selection = m_field->filter(query.value);
            } else if ((query.words = patternsOf(parts.join(' '))).empty()) {
                throw InputError("There is no word here to search for. Punctuation is not searchable.");
            }
        } catch (const InputError& error) {
            refuse(error.message(), query);
        }
        return query;
    }

    const QString& m_text;
    std::vector<Lexeme> m_lexemes;
    size_t m_next = 0;
    size_t m_fieldEnd = 0; ///< The lexeme after the latest field's value.
    size_t m_nearEnd = 0;  ///< The lexeme after the latest proximity.
    int m_depth = 0;
    const SearchField* m_field = nullptr;
};

} // namespace

Query parseQuery(const QString& text, const QList<SearchField>& fields)
{
    if (text.size() > queryLengthLimit)
        throw QueryError(QString("A search can have at most %L1 characters.").arg(queryLengthLimit), queryLengthLimit,
                         text.size());
    return Parser(text, fields).whole();
}

} // namespace winnow
