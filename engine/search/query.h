#pragma once

#include "engine/index/postings.h"
#include "engine/search/pattern.h"
#include "engine/text/error.h"

#include <functional>

namespace winnow {

/// Finds the documents that a filter such as custodian:kean lets through.
using Selection = std::function<DocumentSet()>;

/// A name that can stand before a colon in a query.
struct SearchField {
    QString name;
    QString help;
    QStringList values;        ///< To offer while typing.
    std::optional<Field> text; ///< The indexed field that it searches; otherwise it is a filter.
    /// Reads a filter's value, quickly and on any thread. Throws InputError if the value is malformed.
    std::function<Selection(const QString& value)> filter;
    bool isWorkProduct = false; ///< Whether it reveals coding or scores.
};

/// The indexed fields. A matter adds its filters to them.
QList<SearchField> textFields();

struct Proximity {
    enum class Unit : std::uint8_t { Words, Sentence, Paragraph };

    Unit unit = Unit::Words;
    int distance = 0;
    bool ordered = false;
    bool negated = false;
};

/// A query as a tree.
struct Query {
    enum class Kind : std::uint8_t { Phrase, Filter, And, Or, Not, Near };

    Kind kind = Kind::Phrase;
    std::vector<Query> operands;
    std::vector<Pattern> words;       ///< Of a phrase.
    std::optional<SearchField> field; ///< Of a filter, or of a phrase that is confined to one.
    QString value;                    ///< Of a filter or a phrase, as it was typed.
    Selection selection;              ///< Of a filter.
    Proximity proximity;
    qsizetype begin = 0; ///< Where it stands in the text that was typed.
    qsizetype end = 0;
};

/// How the query was read, in the search language, with every grouping spelled out. It reads back as the same query.
QString describe(const Query& query);

/// Whether any part of the query depends on coding or scores.
bool usesWorkProduct(const Query& query);

/// A fault in a query's text, and where it is.
class QueryError : public InputError {
public:
    QueryError(const QString& message, qsizetype begin, qsizetype end, QStringList readings = {})
        : InputError(message), begin(begin), end(end), readings(std::move(readings))
    {
    }

    qsizetype begin;
    qsizetype end;
    QStringList readings; ///< If the text is ambiguous, the whole query rewritten each way.
};

/// The error's message and where it is in `text`, for where nothing can be underlined.
QString locatedMessage(const QueryError& error, const QString& text);

} // namespace winnow
