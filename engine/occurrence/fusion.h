#pragma once

#include "engine/index/families.h"
#include "engine/learn/features.h"
#include "engine/occurrence/training.h"
#include "engine/store/coding.h"

namespace winnow {

/// All that is known of a collection without its coding.
struct Uncoded {
    const Index& index;
    const Features& features;
    const Families& families;
    WordVectors vectors;
    std::vector<float> topicScales;             ///< By document, from topicScaleOf().
    std::vector<std::vector<Span>> occurrences; ///< By document: where any of the terms occurs.
    std::vector<std::uint16_t> signs;           ///< By document, for profileOf(); or empty.
};

/// What the occurrence model learns from: the coded documents that have a term. While either class has too few of
/// those, the others join them, with words from all through their text standing in for occurrences.
std::vector<CodedOccurrences> lessonsOf(const Uncoded& collection, std::span<const Label> labels);

/// A document's log-odds from the windows of its occurrences, of which it must have some: the sum of the odds of its
/// best few, a repeated window counting once. With a member, by that member alone.
float windowsLogOdds(const OccurrenceModel& model, Tokens tokens, std::span<const Span> occurrences,
                     std::optional<Member> member = {});

/// Every document's probability of being positive, from its windows, its whole text and who is on it.
/// `model` is the one trained on the lessons of `labels`, which have both classes.
std::vector<float> fusedScores(const Uncoded& collection, std::span<const Label> labels, const OccurrenceModel& model,
                               const std::stop_token& stop = {});

} // namespace winnow
