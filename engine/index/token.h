#pragma once

#include "engine/store/document.h"
#include "engine/text/tokenizer.h"

#include <array>
#include <span>

namespace winnow {

/// A word's place in the vocabulary.
using WordId = std::uint32_t;

/// The searched parts of a document, in the order of the token stream.
enum class Field : std::uint8_t { Subject, From, To, Cc, Bcc, FileName, Body };

inline constexpr std::array allFields{Field::Subject, Field::From,     Field::To,  Field::Cc,
                                      Field::Bcc,     Field::FileName, Field::Body};

inline const QString& textOf(const Document& document, Field field)
{
    const Metadata& about = document.metadata;
    return *std::array{
        &about.subject, &about.from, &about.to, &about.cc, &about.bcc, &about.fileName, &document.text}[size_t(field)];
}

/// One word of one document, in four bytes.
class Token {
public:
    static constexpr WordId wordLimit = 1U << 27;

    Token(WordId word, Field field, Break before) : m_bits(word << 5 | unsigned(field) << 2 | unsigned(before)) {}

    WordId word() const { return m_bits >> 5; }
    Field field() const { return Field(m_bits >> 2 & 7); }
    /// The first word of a field always starts a paragraph.
    Break breakBefore() const { return Break(m_bits & 3); }

private:
    std::uint32_t m_bits;
};

/// A document's words, field after field. A position is an index into it.
using Tokens = std::span<const Token>;

/// The positions from `first` to `last`, both included.
struct Span {
    int first = 0;
    int last = 0;

    auto operator<=>(const Span&) const = default;
};

inline Tokens tokensIn(Tokens tokens, Span span)
{
    return tokens.subspan(size_t(span.first), size_t(span.last + 1 - span.first));
}

/// The positions of a field; `last` is before `first` if it has no words.
Span spanOf(Tokens tokens, Field field);

/// Characters of one field, from `begin` to before `end`.
struct TextRange {
    Field field = Field::Body;
    qsizetype begin = 0;
    qsizetype end = 0;

    bool operator==(const TextRange&) const = default;
};

/// Where each span stands in the document's text. Spans never cross fields.
std::vector<TextRange> locate(const Document& document, std::span<const Span> spans);

/// The words that lie within a range; `last` is before `first` if there are none.
Span spanWithin(const Document& document, const TextRange& range);

} // namespace winnow
