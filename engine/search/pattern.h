#pragma once

#include "engine/index/vocabulary.h"

namespace winnow {

/// The characters that a query's words may hold besides letters.
inline constexpr std::string_view patternMarks = "*?=%~!";
/// A word with any of those marks may have this many characters.
inline constexpr int patternLengthLimit = 100;

/// One word of a query: exact, with wildcards (privi*), stemmed (apply~) or fuzzy (priv%ileged).
class Pattern {
public:
    /// `text` is folded as the tokenizer folds words. Throws InputError if it mixes those forms or is too long.
    explicit Pattern(std::string text);

    const std::string& text() const { return m_text; }
    bool isExact() const { return m_form == Form::Exact; }

    bool matches(std::string_view word) const;
    /// Every word of the vocabulary that it matches, however many.
    std::vector<WordId> expand(const Vocabulary& vocabulary) const;

private:
    enum class Form : std::uint8_t { Exact, Wildcard, Stemmed, Fuzzy };

    std::string m_text;
    Form m_form = Form::Exact;
    std::string m_root;  ///< The stem, or the fuzzy word without its "%".
    std::string m_piece; ///< What every match holds, in the form of Vocabulary::containing().
};

/// The words of a phrase as it was typed. Throws InputError if one is malformed.
std::vector<Pattern> patternsOf(QStringView phrase);

/// Whether the phrase occurs in a short text that is not indexed, such as a custodian's name.
bool occursIn(std::span<const Pattern> phrase, QStringView text);

} // namespace winnow
