#pragma once

#include "engine/search/query.h"

namespace winnow {

struct Lexeme {
    enum class Kind : std::uint8_t { Text, Field, Open, Close, And, Or, Not, Near, End };

    Kind kind = Kind::End;
    qsizetype begin = 0;
    qsizetype end = 0;
    QString text; ///< Without its quotes.
    const SearchField* field = nullptr;
    Proximity proximity;
    bool quoted = false;
};

/// Splits a query at spaces, quotes and parentheses. The last lexeme is End. Throws QueryError.
std::vector<Lexeme> lex(const QString& query, const QList<SearchField>& fields);

} // namespace winnow
