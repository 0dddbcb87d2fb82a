#pragma once

#include "engine/occurrence/model.h"
#include "engine/workbench/snapshot.h"

namespace winnow {

/// How likely each document is to be responsive, from the coding so far.
struct Ranking {
    std::vector<float> scores; ///< By document, from 0 to 1; empty until a document is coded responsive.
};

/// How likely occurrences of the privilege terms are to be privileged, from the coding so far.
struct PrivilegeScores {
    std::optional<OccurrenceModel> model; ///< None until there is enough coding.
    std::vector<float> scores;            ///< By document: its best occurrence, or -1. Empty without a model.
    int privileged = 0;                   ///< The coded documents that hold a term, which are what it learns from.
    int notPrivileged = 0;
};

/// A score as people see and search it: 0 to 100.
inline int shownScore(float score)
{
    return qRound(score * 100);
}

/// None for a document that has no score.
inline std::optional<int> shownScore(std::span<const float> scores, DocumentNumber document)
{
    const float score = document < std::ssize(scores) ? scores[size_t(document)] : -1;
    return score < 0 ? std::nullopt : std::optional(shownScore(score));
}

/// Everything that background work needs to know about a matter, as a value that is cheap to copy.
struct MatterState {
    std::shared_ptr<const Snapshot> snapshot;
    QTimeZone zone;
    QList<CodingField> fields;
    Coding coding;
    std::shared_ptr<const Ranking> ranking; ///< Null until learned, like the next.
    std::shared_ptr<const PrivilegeScores> privilege;

    /// The matter as it stands, with nothing learned yet.
    static MatterState of(const Matter& matter, std::shared_ptr<const Snapshot> snapshot)
    {
        return {std::move(snapshot), matter.settings().zone, matter.work().fields(), matter.work().coding()};
    }
};

} // namespace winnow
