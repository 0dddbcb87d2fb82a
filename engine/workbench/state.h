#pragma once

#include "engine/repetition/boilerplate.h"
#include "engine/review/ranking.h"
#include "engine/store/marks.h"
#include "engine/store/queues.h"
#include "engine/store/roles.h"
#include "engine/store/samples.h"
#include "engine/store/searches.h"
#include "engine/store/seeds.h"
#include "engine/store/term_lists.h"
#include "engine/store/validations.h"
#include "engine/workbench/snapshot.h"

namespace winnow {

struct FieldScores;
class People;

/// A score as people see and search it: 0 to 100.
inline int shownScore(float score)
{
    return qRound(double(score) * 100);
}

/// None for a document that has no score.
inline std::optional<int> shownScore(std::span<const float> scores, DocumentNumber document)
{
    const float score = document < std::ssize(scores) ? scores[size_t(document)] : -1;
    return score < 0 ? std::nullopt : std::optional(shownScore(score));
}

/// The terms that the viewer picks out.
struct Highlights {
    QList<Term> terms; ///< Those that it colours, each with its query in the matcher.
    std::shared_ptr<const Matcher> matcher;
    QMap<QString, std::shared_ptr<const Matcher>> scored; ///< Those that it scores, for each field that has any.
};

/// Everything that background work needs to know about a matter, as a value that is cheap to copy.
struct MatterState {
    std::shared_ptr<const Snapshot> snapshot;
    QTimeZone zone;
    QList<CodingField> fields;
    Coding coding;
    QList<SavedSearch> searches;
    QList<TermList> lists;
    QList<Sample> samples;
    QList<OccurrenceMark> marks;
    QList<ReviewQueue> queues;
    QList<Seed> seeds;
    QList<Validation> validations;
    PeopleMarks peopleMarks;

    // What is learned. Each is null, or missing, until it has been worked out.
    QHash<QString, std::shared_ptr<const Ranking>> rankings;   ///< By model: a field, or "field:choice".
    QHash<QString, std::shared_ptr<const FieldScores>> scores; ///< By coding field.
    std::shared_ptr<const Highlights> highlights;
    std::shared_ptr<const Boilerplate> boilerplate;
    std::shared_ptr<const People> people; ///< Once it is there, Snapshot::structure() does not wait.

    /// The matter as it stands, with nothing learned yet.
    static MatterState of(const Matter& matter, std::shared_ptr<const Snapshot> snapshot)
    {
        const Work& work = matter.work();
        return {std::move(snapshot),
                matter.settings().zone,
                work.fields(),
                work.coding(),
                savedSearches(work.database()),
                termLists(work.database()),
                winnow::samples(work.database()),
                occurrenceMarks(work.database()),
                reviewQueues(work.database()),
                storedSeeds(work.database()),
                storedValidations(work.database()),
                storedPeopleMarks(work.database())};
    }

    /// The field must be one of the matter's.
    const CodingField& field(const QString& name) const { return *std::ranges::find(fields, name, &CodingField::name); }

    /// What may train a field's models. Documents that another process has imported since the snapshot must wait.
    std::vector<Label> labels(const QString& name) const
    {
        std::vector<Label> all = coding.labels(field(name));
        std::erase_if(all, [this](const Label& label) { return label.document >= snapshot->size(); });
        return all;
    }
};

} // namespace winnow
