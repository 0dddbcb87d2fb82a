#pragma once

#include "engine/workbench/results.h"

namespace winnow {

/// Documents whose coding deserves a second look. One leaves the queue when its call is confirmed or changed there.
struct QualityQueue {
    enum class Kind : std::uint8_t { Flagged, Conflicts, Incomplete, Occurrences, Disputed, Inconsistent, Sample };

    Kind kind = Kind::Flagged;
    QString id; ///< What the command line calls it: "disputed:privilege". Decisions record it after "quality:".
    QString name;
    QStringList fields;    ///< Those that a confirmation is about.
    Kin kin = Kin::Family; ///< Of an Inconsistent queue.
    QString reviewer;      ///< Of a Sample, like the next.
    int percent = 5;

    QString recordedAs() const { return "quality:" + id; }
    /// Such a queue takes seconds to work out.
    bool needsModel() const { return kind == Kind::Occurrences || kind == Kind::Disputed; }
};

/// A sample has at least this many documents, or all that the reviewer has coded.
constexpr int smallestQualitySample = 20;

/// Every queue but the reviewers' samples, the most urgent first.
QList<QualityQueue> qualityQueues(const QList<CodingField>& fields);
QualityQueue reviewerSample(const QList<CodingField>& fields, const QString& reviewer);
/// By its id, or as decisions record it. Throws InputError, naming those that there are.
QualityQueue qualityQueue(const QList<CodingField>& fields, const QString& id);

struct QualityFinding {
    DocumentNumber document = 0;
    QString reason; ///< A sentence for whoever checks it.
};

struct QualityFindings {
    std::vector<QualityFinding> documents; ///< The likeliest mistake first, and a group's documents together.
    QString obstacle;                      ///< If the queue cannot be made yet, what it needs. That is not "none".
};

QualityFindings findingsOf(const MatterState& state, const QualityQueue& queue, const std::stop_token& stop = {});

/// Lists a queue for review. If it needs a model, `known` saves working it out again.
Finder qualityFinder(const QualityQueue& queue, std::optional<QualityFindings> known = {});

/// What to save for a check of a document in a queue: the `corrections`, and a confirmation of each other call that
/// the queue is about. For a flagged document, that takes the flag off.
QList<Decision> checkedIn(const Coding& coding, const QualityQueue& queue, DocumentNumber document,
                          QList<Decision> corrections = {});

} // namespace winnow
