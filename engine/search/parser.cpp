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

/// An operand of OR, with the outer edges of what an OR that bound more tightly would take from it.
struct Alternative {
    Query query;
    bool negated = false; ///< Whether it starts with NOT.
    bool chained = false; ///< Whether it is a proximity with no parentheses around it.
    qsizetype firstEnd = 0;
    qsizetype lastBegin = 0;
};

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
        checkDepth(heightOf(query), query);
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
        const bool followsOperand = m_next > 0 && (previous().kind == Is::Text || previous().kind == Is::Close);
        std::vector<Alternative> alternatives;
        do
            alternatives.push_back(negation());
        while (take(Is::Or));

        for (size_t i = 1; i < alternatives.size(); ++i)
            if (const Alternative &left = alternatives[i - 1], &right = alternatives[i];
                left.negated || (!right.negated && (left.chained || right.chained)))
                refuseAmbiguous(alternatives, followsOperand);
        std::vector<Query> operands;
        for (Alternative& one : alternatives)
            operands.push_back(std::move(one.query));
        return joined(Kind::Or, std::move(operands));
    }

    /// "a OR b W/5 c" and "NOT a OR b" are written by people who mean either grouping.
    [[noreturn]] void refuseAmbiguous(const std::vector<Alternative>& alternatives, bool followsOperand) const
    {
        using Groups = std::vector<std::pair<qsizetype, qsizetype>>;
        const qsizetype begin = alternatives.front().query.begin;
        const auto grouped = [&](const Groups& groups) {
            QString text = m_text.left(begin) + (followsOperand && groups.front().first == begin ? "AND " : "");
            qsizetype copied = begin;
            for (const auto& [from, to] : groups) {
                text += m_text.sliced(copied, from - copied) + '(' + m_text.sliced(from, to - from) + ')';
                copied = to;
            }
            return text + m_text.sliced(copied);
        };
        Groups orFirst;
        Groups orLast;
        bool isOpen = false; // Whether the latest of orFirst ends with the whole of the previous alternative.
        for (size_t i = 0; i < alternatives.size(); ++i) {
            const Alternative& one = alternatives[i];
            if (one.negated || one.chained)
                orLast.emplace_back(one.query.begin, one.query.end);
            const bool joins = i > 0 && (!one.negated || alternatives[i - 1].negated);
            if (joins && !isOpen)
                orFirst.emplace_back(alternatives[i - 1].lastBegin, 0);
            if (joins)
                orFirst.back().second = one.negated ? one.query.end : one.firstEnd;
            isOpen = joins && (one.negated || !one.chained);
        }
        const QStringList readings{grouped(orFirst), grouped(orLast)};
        throw QueryError(
            QString("This can be read in two ways. Write either “%1” or “%2”.").arg(readings[0], readings[1]), begin,
            alternatives.back().query.end, readings);
    }

    Alternative negation()
    {
        if (!take(Is::Not))
            return proximity();
        Query query{.kind = Kind::Not, .begin = previous().begin};
        checkDepth(++m_negations, previous());
        Alternative whole = negation();
        --m_negations;
        query.end = previous().end;
        query.operands.push_back(std::move(whole.query));
        whole.query = std::move(query);
        whole.negated = true;
        return whole;
    }

    Alternative proximity()
    {
        Alternative whole{.query = primary()};
        Query& left = whole.query;
        whole.firstEnd = left.end;
        whole.lastBegin = left.begin;
        while (take(Is::Near)) {
            Query near{.kind = Kind::Near, .proximity = previous().proximity, .begin = left.begin};
            Query right = primary();
            checkPositional(left, !near.proximity.negated);
            checkPositional(right, left.kind != Kind::And);
            whole.chained = true;
            whole.lastBegin = right.begin;
            near.end = right.end;
            near.operands.push_back(std::move(left));
            near.operands.push_back(std::move(right));
            checkDepth(heightOf(near), near);
            left = std::move(near);
        }
        return whole;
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
        qsizetype brackets = 0;
        while ((!single || parts.isEmpty()) && take(Is::Text)) {
            const QString& text = parts.emplace_back(previous().text);
            brackets += previous().quoted ? 0 : text.count('[') + text.count('{') - text.count(']') - text.count('}');
        }
        query.end = previous().end;
        if (brackets != 0)
            refuse("Only round parentheses make a group.", query);
        query.value = parts.join(' ').trimmed();
        query.field = m_field ? std::optional(*m_field) : std::nullopt;
        try {
            if (m_field && m_field->filter) {
                query.kind = Kind::Filter;
                query.selection = m_field->filter(query.value);
            } else if ((query.words = patternsOf(query.value)).empty()) {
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
    int m_depth = 0;       ///< Of parentheses.
    int m_negations = 0;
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
