#pragma once

#include "engine/evaluation/curve.h"
#include "engine/workbench/term_run.h"

namespace winnow {

/// An occurrence of a term and its score.
struct ScoredSpan {
    float score = 0;
    DocumentNumber document = 0;
    Span span;
};

/// No more than this many occurrences are listed by score.
inline constexpr size_t listedByScore = 100'000;

/// The line's occurrences, likeliest first.
std::vector<ScoredSpan> occurrencesByScore(const ReportLine& line, const OccurrenceModel& model,
                                           const std::stop_token& stop = {});

std::vector<ContextLine> inContext(const Snapshot& snapshot, std::span<const ScoredSpan> occurrences);

/// Each coded document's score from models that saw neither it nor its family, thread or duplicates.
/// Throws InputError if there is too little coding.
std::vector<HeldOut> heldOutScores(const MatterState& state, const QString& field, const std::stop_token& stop = {});

/// What reviewing only a line's best-scoring documents would do.
class ScoreCut {
public:
    /// A line needs this many coded positives before its curve means anything.
    static constexpr int positivesNeeded = 10;

    /// The documents to review for some recall.
    struct Choice {
        CurvePoint point;
        QString query; ///< Finds them.
        int toReview = 0;
        int saved = 0;
    };

    /// Throws InputError, saying what is needed, if the line has too little coding.
    ScoreCut(const ReportLine& line, const FieldScores& scores, std::span<const HeldOut> heldOut);

    /// Of the line's coded documents. Its last point is the term alone.
    const std::vector<CurvePoint>& curve() const { return m_curve; }
    /// Says which documents the curve comes from, and whether they were a random sample.
    const QString& basis() const { return m_basis; }

    Choice at(double recall) const;

private:
    QString m_query;
    QString m_field;
    QString m_basis;
    std::vector<CurvePoint> m_curve;
    std::vector<float> m_scores; ///< Of all of the line's documents, lowest first.
};

} // namespace winnow
