#include "engine/review/validation.h"

#include <QSet>
#include <ranges>

namespace winnow {
namespace {

/// The most positives that can be missed at this recall.
int missedAt(const RecallFrame& frame, double recall)
{
    return int(std::min<double>(frame.found * (1 - recall) / recall + 1e-9, frame.unfound));
}

} // namespace

RecallFrame RecallFrame::of(const Validation& validation)
{
    return {validation.count(Stratum::Found),
            validation.count(Stratum::Unreviewed) + validation.count(Stratum::CodedNegative) +
                validation.count(Stratum::Culled),
            validation.id};
}

SampleSize sampleSizeFor(const RecallFrame& frame, double target, double expected)
{
    constexpr double power = 0.8;
    const int allowed = missedAt(frame, target);
    if (allowed == frame.unfound) // The target holds even if every one of them is positive.
        return {std::min(frame.unfound, 30), std::min(frame.unfound, 30)};
    const int likely = std::min(missedAt(frame, expected), allowed);
    SampleSize size;
    for (;; ++size.tolerated) {
        const auto sizes = std::views::iota(size.documents, frame.unfound);
        size.documents += int(std::ranges::partition_point(sizes,
                                                           [&](int drawn) {
                                                               return chanceOfAtMost(size.tolerated, drawn, allowed + 1,
                                                                                     frame.unfound) > frame.tail();
                                                           }) -
                              sizes.begin());
        if (chanceOfAtMost(size.tolerated, size.documents, likely, frame.unfound) >= power)
            return size;
    }
}

RecallEstimate estimateRecall(const RecallFrame& frame, const SampleTally& sample)
{
    const int against = sample.positive + sample.skipped;
    const Interval missed{exactInterval(sample.positive, sample.drawn, frame.unfound, frame.tail()).low,
                          exactInterval(against, sample.drawn, frame.unfound, frame.tail()).high};
    const double likeliest = sample.drawn > 0 ? double(against) * frame.unfound / sample.drawn : frame.unfound;
    const auto rising = [&](const auto& share) {
        return ShareEstimate{share(likeliest), share(missed.low), share(missed.high)};
    };
    ShareEstimate recall = rising([&](double count) { return frame.found / std::max(frame.found + count, 1.0); });
    std::swap(recall.low, recall.high);
    return {missed, rising([&](double count) { return count / std::max(frame.unfound, 1); }), recall,
            rising([&](double count) { return (frame.found + count) / std::max(frame.found + frame.unfound, 1); })};
}

QString blindAnswer(const Coding& coding, const Validation& validation, DocumentNumber document)
{
    const QString queue = validation.queue();
    QSet<QString> undone;
    QList<Decision> history = coding.history(document);
    std::ranges::stable_sort(history, wasMadeBefore);
    for (const Decision& entry : history | std::views::reverse) {
        if (validation.closed.isValid() && entry.time > validation.closed)
            continue;
        if (entry.origin == Origin::Undo)
            undone << entry.undoes;
        else if (entry.queue == queue && entry.field == validation.field && entry.origin == Origin::Hand &&
                 !undone.contains(entry.uuid))
            return entry.choice;
    }
    return {};
}

} // namespace winnow
