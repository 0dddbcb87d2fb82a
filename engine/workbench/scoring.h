#pragma once

#include "engine/occurrence/model.h"
#include "engine/workbench/state.h"

namespace winnow {

struct ScoringGround;

/// How likely documents and occurrences are to be positive in one coding field, from the coding so far.
struct FieldScores {
    QString field;
    std::optional<OccurrenceModel> model; ///< None until there is enough coding.
    /// By document: the probability from its windows, its whole text and who is on it. Empty without a model.
    std::vector<float> scores;
    int positive = 0; ///< The coded documents that it learns from.
    int negative = 0;
    QString name;                                ///< Says which model made the scores. Empty without a model.
    std::shared_ptr<const ScoringGround> ground; ///< What the next round need not work out again.
};

/// A reviewer's call on one occurrence.
struct MarkedOccurrence {
    DocumentNumber document = 0;
    Span span;
    bool positive = false;
};

/// The terms whose occurrences a field's model learns from: the privilege terms for privilege, and those of the
/// field's lists that are enabled, sound and independent of work product.
QStringList termsOf(const MatterState& state, const QString& field);

/// Trains on the field's coding and the marks, and scores every document, whether or not it has a term. The network is
/// kept in derived/, and trained again only when what it learns from has changed.
std::shared_ptr<const FieldScores> learnScores(const MatterState& state, const QString& field,
                                               std::span<const MarkedOccurrence> marks = {},
                                               const std::stop_token& stop = {});

/// Tells the reviewer what coding is still needed before there are scores.
QString whatIsNeeded(const FieldScores& scores, const CodingField& field);

/// A document's scores from models that never saw its label.
struct HeldOut {
    DocumentNumber document = 0;
    float windows = -1; ///< From the windows around the terms alone; -1 if it has none.
    float combined = 0; ///< As in FieldScores.
};

/// Scores each labelled document, in the order of `labels`, by models trained on the other folds. `folds` is by label.
/// Throws InputError if a term is faulty, or if the other folds lack one of the two classes.
std::vector<HeldOut> crossValidate(const MatterState& state, const QStringList& terms, std::span<const Label> labels,
                                   std::span<const int> folds, const std::stop_token& stop = {});

} // namespace winnow
