#pragma once

#include <QStringView>
#include <cstdint>
#include <string>
#include <vector>

namespace winnow {

/// What separates a word from the one before it. A new paragraph is also a new sentence.
enum class Break : std::uint8_t { None, Sentence, Paragraph };

/// Splits text into words. Documents, queries and the firm's directory all go through it, so they agree on what a
/// word is: a run of letters, digits and underscores, or one Chinese or Japanese character.
class Tokenizer {
public:
    /// The ASCII characters in `alsoLetters` count as letters, which keeps wildcards inside a query's words.
    /// Both views must outlive the tokenizer.
    explicit Tokenizer(QStringView text, std::string_view alsoLetters = {}) : m_text(text), m_alsoLetters(alsoLetters)
    {
    }

    /// Moves to the next word; false at the end of the text.
    bool next();

    /// The word in UTF-8, without case, accents, ligatures or invisible characters. Never empty.
    const std::string& word() const { return m_word; }
    /// Where the word stands in the text.
    qsizetype begin() const { return m_begin; }
    qsizetype end() const { return m_end; }
    Break breakBefore() const { return m_break; }

private:
    enum class Kind : std::uint8_t { Separator, Letter, Ideograph, Attached };

    Kind kindAt(qsizetype position, qsizetype& following) const;
    Break breakBetween(qsizetype from, qsizetype to) const;

    QStringView m_text;
    std::string_view m_alsoLetters;
    std::string m_word;
    qsizetype m_begin = 0;
    qsizetype m_end = 0;
    Break m_break = Break::Paragraph;
};

/// Every word of `text`, as Tokenizer::word() gives them.
std::vector<std::string> wordsOf(QStringView text);

} // namespace winnow
