// Any text is either refused with a QueryError that points into it, or has a reading that reads back as the same query.

#include "engine/search/parser.h"

using namespace winnow;

namespace {

bool isSame(const Query& a, const Query& b)
{
    const auto traits = [](const Query& query) {
        const Proximity& near = query.proximity;
        return std::tuple(query.kind, query.field ? query.field->name : "", query.selection ? query.value : "",
                          near.unit, near.distance, near.ordered, near.negated);
    };
    return traits(a) == traits(b) && std::ranges::equal(a.words, b.words, {}, &Pattern::text, &Pattern::text) &&
           std::ranges::equal(a.operands, b.operands, isSame);
}

void check(const QString& text)
{
    static const QList<SearchField> fields =
        textFields() << SearchField{"id", {}, {}, {}, [](const QString&) { return [] { return DocumentSet(); }; }};
    Query query;
    try {
        query = parseQuery(text, fields);
    } catch (const QueryError& error) {
        if (error.begin < 0 || error.begin > error.end || error.end > text.size())
            qFatal("The error is outside the text: %s", qUtf8Printable(text));
        return;
    }
    const QString reading = describe(query);
    if (reading.size() > queryLengthLimit)
        return;
    if (const Query again = parseQuery(reading, fields); !isSame(query, again) || describe(again) != reading)
        qFatal("%s is read as %s, which reads otherwise", qUtf8Printable(text), qUtf8Printable(reading));
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size)
{
    check(QString::fromUtf8(data, qsizetype(size)));
    // As UTF-16, random bytes reach every script, and unpaired surrogates.
    QString units(qsizetype(size / 2), u' ');
    std::copy_n(data, size / 2 * 2, reinterpret_cast<char*>(units.data()));
    check(units);
    return 0;
}
