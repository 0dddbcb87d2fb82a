#pragma once

#include "engine/store/collection.h"

#include <random>
#include <string>

namespace winnow::test {

/// Draws that are the same with every standard library, as those of its distributions are not.
class Dice {
public:
    explicit Dice(quint64 seed) : m_engine(seed) {}

    size_t below(size_t count) { return m_engine() % count; }
    bool percent(size_t chance) { return below(100) < chance; }
    const auto& among(const auto& values) { return values[below(std::size(values))]; }
    /// From a Zipf law with no last rank. Half of the draws are below three times `scale`.
    quint64 rank(double scale)
    {
        const double uniform = double(below(1 << 24) + 1) / (1 << 24);
        return quint64(std::min(1e18, scale * (1 / (uniform * uniform) - 1)));
    }

private:
    std::mt19937_64 m_engine;
};

/// A word that can be pronounced, and another for each rank.
std::string coinedWord(quint64 rank);

/// What real mail is made of, and new prose in its manner.
class MailModel {
public:
    /// What its sender wrote in one email.
    struct Topic {
        std::string subject;
        size_t begin = 0;
        size_t end = 0;
    };

    explicit MailModel(const Collection& source);

    /// About `length` words. Sentences start in the topic's email, and at any word may go on from another place in the
    /// source that has the same word. Rare words give way to coined ones.
    std::string prose(const Topic& topic, size_t length, Dice& dice) const;

    std::vector<Topic> topics;
    std::vector<size_t> replyLengths;
    /// Each as often as it is in a sender's address.
    std::vector<std::string> firstNames;
    std::vector<std::string> domains;

private:
    struct Word {
        std::string spelling; ///< With its punctuation, and the space or line breaks after it.
        std::vector<quint32> places;
    };

    size_t sentenceAfter(size_t place) const;

    std::vector<Word> m_words;
    std::vector<quint32> m_text;
};

} // namespace winnow::test
