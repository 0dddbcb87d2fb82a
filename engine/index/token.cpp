#include "engine/index/token.h"

#include "engine/text/error.h"

#include <algorithm>

namespace winnow {

Span spanOf(Tokens tokens, Field field)
{
    const auto run = std::ranges::equal_range(tokens, field, {}, &Token::field);
    return {int(run.begin() - tokens.begin()), int(run.end() - tokens.begin()) - 1};
}

std::vector<TextRange> locate(const Document& document, std::span<const Span> spans)
{
    std::vector<int> wanted;
    for (const Span& span : spans)
        wanted.insert(wanted.end(), {span.first, span.last});
    std::ranges::sort(wanted);
    wanted.erase(std::ranges::unique(wanted).begin(), wanted.end());

    std::vector<TextRange> words;
    for (int position = 0; const Field field : allFields)
        for (Tokenizer tokenizer(textOf(document, field)); words.size() < wanted.size() && tokenizer.next();)
            if (position++ == wanted[words.size()])
                words.push_back({field, tokenizer.begin(), tokenizer.end()});
    if (words.size() < wanted.size())
        throw Error(QString("The index does not agree with document %1. Delete the matter's “derived” folder to "
                            "rebuild it.")
                        .arg(document.id));

    const auto wordAt = [&](int position) {
        return words[size_t(std::ranges::lower_bound(wanted, position) - wanted.begin())];
    };
    std::vector<TextRange> ranges;
    ranges.reserve(spans.size());
    for (const Span& span : spans)
        ranges.emplace_back(wordAt(span.first)).end = wordAt(span.last).end;
    return ranges;
}

Span spanWithin(const Document& document, const TextRange& range)
{
    Span span{0, -1};
    for (const Field field : std::span(allFields).first(size_t(range.field) + 1))
        for (Tokenizer words(textOf(document, field));
             words.next() && (field != range.field || words.end() <= range.end);) {
            span.first += field != range.field || words.begin() < range.begin ? 1 : 0;
            ++span.last;
        }
    return span;
}

} // namespace winnow
