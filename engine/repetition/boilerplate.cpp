#include "engine/repetition/boilerplate.h"

#include "engine/repetition/sightings.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace winnow {
namespace {

using Sightings = std::span<Sighting>;
using MailBySender = std::unordered_map<Fingerprint, size_t>;

/// The fewest unrelated messages that make a habit, and the least share of a sender's mail.
constexpr int habitNeeded = 3;
constexpr double habitShare = 0.25;
/// Stock phrases recur too, but seldom for this many words on end.
constexpr int shortestPassage = 15;

/// The runs of sightings that agree in `key`.
std::vector<Sightings> runsOf(Sightings sightings, auto key)
{
    std::vector<Sightings> runs;
    for (auto first = sightings.begin(), end = first; first != sightings.end(); first = end) {
        end = std::find_if(first, sightings.end(), [&](const Sighting& one) { return one.*key != (*first).*key; });
        runs.emplace_back(first, end);
    }
    return runs;
}

/// Whether they have at least `count` different openings, and as many subjects.
bool areUnrelated(Sightings sightings, size_t count)
{
    return std::ranges::all_of(std::array{&Sighting::opening, &Sighting::subject}, [&](auto key) {
        std::vector<Fingerprint> seen;
        for (size_t i = 0; i < sightings.size() && seen.size() < count; ++i)
            if (std::ranges::count(seen, sightings[i].*key) == 0)
                seen.push_back(sightings[i].*key);
        return seen.size() == count;
    });
}

/// A footer piles up in a thread, under one message after another. What is passed on is there once.
bool pilesUp(Sightings sightings)
{
    std::vector<Sighting> again;
    for (const Sightings inDocument : runsOf(sightings, &Sighting::document))
        if (inDocument.front().opening != inDocument.back().opening)
            again.push_back(inDocument.back());
    return areUnrelated(again, habitNeeded);
}

/// Someone puts it under much of their mail.
bool isHabit(std::span<const Sightings> bySender, const MailBySender& mail)
{
    return std::ranges::any_of(bySender, [&](Sightings sent) {
        return double(sent.size()) >= habitShare * double(mail.at(sent[0].sender)) && areUnrelated(sent, habitNeeded);
    });
}

/// Someone sent it just once, as a message in itself, so the others may have pasted it in.
bool hasOriginal(std::span<const Sightings> bySender)
{
    return std::ranges::any_of(bySender, [](Sightings sent) {
        return !areUnrelated(sent, 2) &&
               std::ranges::any_of(sent, [](const Sighting& one) { return one.isWholeMessage && !one.isQuoted; });
    });
}

bool closesUnrelatedQuotations(Sightings sightings)
{
    std::vector<Sighting> quoted;
    std::ranges::copy_if(sightings, std::back_inserter(quoted), &Sighting::isQuoted);
    return areUnrelated(quoted, unrelatedNeeded);
}

bool isBoilerplate(Sightings sightings, const MailBySender& mail)
{
    if (!areUnrelated(sightings, unrelatedNeeded))
        return false;
    if (pilesUp(sightings))
        return true;
    std::ranges::sort(sightings, {}, &Sighting::sender);
    const std::vector<Sightings> bySender = runsOf(sightings, &Sighting::sender);
    return isHabit(bySender, mail) && (!hasOriginal(bySender) || closesUnrelatedQuotations(sightings));
}

} // namespace

Boilerplate::Boilerplate(const Index& index, const std::stop_token& stop)
{
    MailBySender mail;
    for (DocumentNumber document = 0; document < index.size(); ++document)
        ++mail[senderOf(index.tokens(document))];

    std::vector<Sighting> all = sightingsIn(index, stop);
    for (const Sightings sightings : runsOf(all, &Sighting::sentence)) {
        throwIfStopped(stop);
        if (isBoilerplate(sightings, mail))
            m_sentences.insert(sightings[0].sentence);
    }
}

std::vector<Span> Boilerplate::passages(Tokens tokens) const
{
    std::vector<Span> passages;
    for (const Span sentence : sentencesOf(tokens)) {
        if (!m_sentences.contains(fingerprintOf(tokensIn(tokens, sentence))))
            continue;
        if (!passages.empty() && passages.back().last + 1 == sentence.first)
            passages.back().last = sentence.last;
        else
            passages.push_back(sentence);
    }
    std::erase_if(passages, [](Span passage) { return passage.last - passage.first + 1 < shortestPassage; });
    return passages;
}

std::vector<Span> Boilerplate::remainder(Tokens tokens) const
{
    std::vector<Span> rest{spanOf(tokens, Field::Body)};
    for (const Span passage : passages(tokens))
        rest.push_back({passage.last + 1, std::exchange(rest.back().last, passage.first - 1)});
    std::erase_if(rest, [](Span span) { return span.last < span.first; });
    return rest;
}

} // namespace winnow
